"""Turns dbt's results into blockers."""

from __future__ import annotations

import glob
import re
from typing import Any

from dbt_workspace import Workspace
from preset_kit.blockers import Blocker, blocker, settle

# The database's own refusals of a row: a model's enforced constraints, and a seed's `column_types`.
# The keys are those of codes.ts.
CONSTRAINTS = {
    "notNull": r"NOT NULL constraint failed: [^\n]*\.([^.\n]+)",
    "unique": r'(?:Duplicate key "([^:"]+):[^\n]*violates (?:primary key|unique)|PRIMARY KEY or UNIQUE) constraint',
    "check": r"CHECK constraint failed()",
    "foreignKey": r'Violates foreign key constraint because key "([^:"]+):',
}
SOURCE = re.compile(r"source\('([^']+)', '([^']+)'\)")
CONVERSION = re.compile(r'Conversion Error: CSV Error.*?Error when converting column "([^"\n]+)"', re.DOTALL)


def files_behind(node: Any, manifest: Any, workspace: Workspace) -> set[str]:
    """The corpus's files that a node is built from."""
    files: set[str | None] = set()
    seen, waiting = set(), [node]
    while waiting:
        node = waiting.pop()
        if node is None or node.unique_id in seen:
            continue
        seen.add(node.unique_id)
        if node.resource_type == "seed":
            files.add(workspace.file_named(f"{node.root_path}/{node.original_file_path}"))
        elif node.resource_type == "source":
            patterns = re.findall(r"'([^']+)'", node.relation_name or "")
            files.update(workspace.file_named(path) for pattern in patterns for path in glob.glob(pattern))
        else:
            parents = tested_table(node) or node.depends_on.nodes
            waiting += [manifest.nodes.get(parent) or manifest.sources.get(parent) for parent in parents]
    return {file for file in files if file}


def tested_table(node: Any) -> list[str]:
    """The table that a generic test is written on. A relationships test also depends on another."""
    if getattr(node, "attached_node", None):
        return [node.attached_node]
    generic = getattr(node, "test_metadata", None)
    source = SOURCE.search(str(generic.kwargs.get("model"))) if generic else None
    if source is None:
        return []
    return [parent for parent in node.depends_on.nodes if parent.endswith(f".{source[1]}.{source[2]}")]


def place_of(node: Any) -> str:
    """The end of a generic test's message. dbt's name for the test does not show where the model's name ends."""
    tested = tested_table(node)
    return f" (on {tested[0].split('.', 2)[2]})" if tested else ""


def refusal_of(node: Any, message: str) -> tuple[str, str | None] | None:
    if node.resource_type == "seed":
        found = CONVERSION.search(message)
        return ("columnTypes", found[1]) if found and found[1] in (node.config.column_types or {}) else None
    for key, pattern in CONSTRAINTS.items():
        if "Constraint Error" in message and (found := re.search(pattern, message)):
            return key, found[1]
    return None


def to_blockers(results: list[Any], manifest: Any, workspace: Workspace, codes: dict[str, str]) -> list[Blocker]:
    blockers, failures = [], []
    for result in results:
        node, status, message = result.node, str(result.status), workspace.scrub(result.message or "")
        if status not in ("fail", "warn", "error", "runtime error", "partial success"):
            continue
        if node.resource_type in ("test", "unit_test") and status in ("fail", "warn"):
            generic = getattr(node, "test_metadata", None)
            code = generic.name if generic else node.name
            columns = generic.kwargs.get("combination_of_columns") if generic else None
            fields = columns or [(getattr(node, "column_name", None) or "").strip('"')]
        elif refusal := refusal_of(node, message):
            code, fields = codes[refusal[0]], [refusal[1]]
        else:
            failures.append(message or f"{node.name}: {status}")
            continue
        files = files_behind(node, manifest, workspace)
        file = files.pop() if len(files) == 1 else None
        blockers.append(
            blocker(code, f"{node.name}: {message}{place_of(node)}", file, fields, warning=status == "warn")
        )
    return settle(blockers, failures)
