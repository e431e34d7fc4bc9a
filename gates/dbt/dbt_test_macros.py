"""Finds every macro that can change a test's answer, so that an edit of one counts as a change of the test."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from typing import Any, NamedTuple

# dbt wraps each test in these, and lists them among a test's macros only in some cases. A project may also
# have macros in the place of `ref` and `source`.
AROUND_EVERY_TEST = ("materialization_test", "get_where_subquery", "ref", "source")
STOCK_PACKAGES = ("dbt", "dbt_duckdb", "dbt_postgres")


class Summary(NamedTuple):
    """Of the macros behind a test."""

    digest: str
    # All are dbt's own, with nothing that could override one.
    are_stock: bool


def family_of(name: str) -> str:
    """One name for a macro and for all that can stand in for it, such as `duckdb__name`."""
    return "materialization_test" if name.startswith("materialization_test_") else name.split("__", 1)[-1]


class TestMacros:
    """Macros are followed by name, since dbt's own links miss an override of one that dbt itself calls."""

    def __init__(self, manifest: Any) -> None:
        self.macros = manifest.macros
        self.families: dict[str, list[Any]] = defaultdict(list)
        for macro in manifest.macros.values():
            self.families[family_of(macro.name)].append(macro)
        self.summaries: dict[frozenset[str], Summary] = {}

    def summary(self, test: Any) -> Summary:
        called = frozenset(self.called_by(test))
        if called not in self.summaries:
            macros = self.behind(called.union(AROUND_EVERY_TEST))
            texts = sorted((macro.unique_id, macro.macro_sql) for macro in macros)
            self.summaries[called] = Summary(
                digest=hashlib.sha256(json.dumps(texts).encode()).hexdigest(),
                are_stock=bool(called) and all(macro.package_name in STOCK_PACKAGES for macro in macros),
            )
        return self.summaries[called]

    def called_by(self, node: Any) -> set[str]:
        return {family_of(self.macros[key].name) for key in node.depends_on.macros if key in self.macros}

    def behind(self, start: frozenset[str]) -> list[Any]:
        found = set(start)
        waiting = list(start)
        while waiting:
            for macro in self.families[waiting.pop()]:
                new = self.called_by(macro) - found
                found |= new
                waiting += new
        return [macro for family in found for macro in self.families[family]]
