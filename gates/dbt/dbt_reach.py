"""Finds the tests whose answer a defect can change. When in doubt, a test is run."""

from __future__ import annotations

import json
import re
from typing import Any

from dbt_describe import Described
from dbt_manifest import tests_in

# The arguments by which dbt's own four tests name their columns.
COLUMN_ARGUMENTS = ("column_name", "field")
ONE_RELATION = re.compile(r"[{ ]*(?:ref|source)\([^()]*\)[} ]*")
# Jinja that is still to be filled in may name any column.
JINJA = re.compile(r"\{|var\(")


def may_read_table(test: Any, sql: str, table: str, keys: set[str]) -> bool:
    """A test may also name a table without `ref`, in its own SQL, its filter or an argument."""
    if not keys.isdisjoint(test.depends_on.nodes) or not test.depends_on.nodes:
        return True
    generic = getattr(test, "test_metadata", None)
    arguments = [str(value) for value in generic.kwargs.values()] if generic else []
    texts = [sql, test.config.get("where") or "", *(text for text in arguments if "ref(" not in text)]
    word = table.rpartition(".")[2].lower()
    return any(word in text.lower() for text in texts)


def may_read_columns(test: Described, columns: list[str], relations: dict[str, Described]) -> bool:
    """Only of dbt's own tests, with no filter and on plain columns, is it known what they read."""
    given = test["given"]
    if not test["isStock"] or given["where"]:
        return True
    if "to" in given and not ONE_RELATION.fullmatch(str(given["to"])):
        return True
    plain = {column.lower() for key in test["reads"] for column in relations.get(key, {}).get("types", {})}
    named = {str(given[key]).strip('"').lower() for key in COLUMN_ARGUMENTS if key in given}
    if not named or not named <= plain:
        return True
    written = " ".join(str(value) for key, value in given.items() if key != "to").lower()
    if JINJA.search(written):
        return True
    return any(re.search(rf"(?<!\w){re.escape(column.lower())}(?!\w)", written) for column in columns)


def tests_reached(spiked: str, manifest: Any, description: Described) -> set[str]:
    """`spiked` is JSON that names the edited table, and its columns if nothing but their cells changed."""
    edit = json.loads(spiked)
    relations = description["relations"]
    keys = {key for key, relation in relations.items() if relation.get("table") == edit["table"]}
    described = {test["id"]: test for test in description["tests"]}

    def is_reached(test: Any) -> bool:
        one = described[test.unique_id]
        if not may_read_table(test, one["sql"], edit["table"], keys):
            return False
        return "columns" not in edit or may_read_columns(one, edit["columns"], relations)

    return {test.unique_id for test in tests_in(manifest) if is_reached(test)}
