"""Describes a built project's tests and tables, as built.ts declares them."""

from __future__ import annotations

import contextlib
import hashlib
import json
from typing import Any

from dbt.clients.jinja import get_rendered
from dbt.context.providers import generate_runtime_model_context
from dbt_invoke import macros_behind
from dbt_manifest import subject_of
from dbt_tables import Table
from dbt_test_macros import TestMacros

Described = dict[str, Any]

# These name other relations, which are known by the test's parents.
RELATIONS = ("to", "compare_model")
SETTINGS = ("where", "severity", "error_if", "warn_if", "fail_calc", "limit", "enabled")


def describe_relation(node: Any, tables: list[Table], fault: str | None) -> Described:
    place = (node.schema, node.identifier)
    exact = [one for one in tables if (one.schema, one.table) == place]
    folded = [one for one in tables if (one.schema.lower(), one.table.lower()) == (place[0].lower(), place[1].lower())]
    described = {"key": node.unique_id.split(".", 2)[2], "kind": str(node.resource_type)}
    if fault or not folded:
        return {**described, "fault": fault}
    [table, *_] = exact or folded
    checksum = getattr(node, "checksum", None) if node.resource_type != "seed" else None
    return {**described, "table": table.name, "types": table.types, "checksum": checksum and checksum.checksum}


def constraints_of(node: Any) -> list[Described]:
    owned = [(one, [name]) for name, column in node.columns.items() for one in column.constraints]
    owned += [(one, one.columns) for one in node.constraints]
    is_enforced = node.config.contract.enforced and node.config.materialized in ("table", "incremental")
    return [
        {"on": node.unique_id, "type": one.type.value, "columns": columns, "isEnforced": is_enforced}
        for one, columns in owned
    ]


class TestDescriber:
    def __init__(self, manifest: Any, adapter: Any) -> None:
        self.manifest = manifest
        self.adapter = adapter
        self.macros = TestMacros(manifest)
        self.rendered: dict[str, Any] = {}

    def describe(self, test: Any) -> Described:
        generic = getattr(test, "test_metadata", None)
        written = {key: value for key, value in generic.kwargs.items() if key != "model"} if generic else {}
        arguments = {key: value if key in RELATIONS else self.render(value, test) for key, value in written.items()}
        settings = {key: test.config.get(key) for key in SETTINGS}
        subject = subject_of(test, self.manifest) if generic else None
        behind = self.macros.summary(test)
        macros = [behind.digest, self.adapter.config.dispatch, test.config.get("sql_header")]
        variables = [self.adapter.config.vars.to_dict(), self.adapter.config.cli_vars]
        definition = json.dumps([test.raw_code, arguments, settings, macros, variables], default=str)
        return {
            "id": test.unique_id,
            "name": test.name,
            "type": generic and ".".join(filter(None, [generic.namespace, generic.name])),
            "on": subject and subject.unique_id,
            "reads": test.depends_on.nodes,
            "written": written,
            "given": {**arguments, **settings},
            "sql": test.raw_code if not generic else self.own_sql(test),
            "isStock": bool(generic) and not test.config.get("sql_header") and behind.are_stock,
            "digest": hashlib.sha256(definition.encode()).hexdigest(),
        }

    def own_sql(self, test: Any) -> str:
        name = f"test_{test.test_metadata.name}"
        macros = macros_behind(test.depends_on.macros, self.manifest)
        return "\n".join(sorted(macro.macro_sql for macro in macros if macro.name.endswith(name)))

    def render(self, value: Any, test: Any) -> Any:
        """An argument with its Jinja filled in. One that will not render stays as it is written."""
        if isinstance(value, list):
            return [self.render(item, test) for item in value]
        if not isinstance(value, str) or "{{" not in value:
            return value
        key = f"{test.package_name} {value}"
        if key not in self.rendered:
            self.rendered[key] = value
            with contextlib.suppress(Exception), self.adapter.connection_named("gatespike"):
                context = generate_runtime_model_context(test, self.adapter.config, self.manifest)
                self.rendered[key] = get_rendered(value, context, test, native=True)
        return self.rendered[key]
