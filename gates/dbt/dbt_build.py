"""Builds the project once, in a private database, and leaves in the folder all that a call at the model needs."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path
from typing import Any

from dbt.adapters.factory import get_adapter_by_type
from dbt_common.invocation import get_invocation_id
from dbt_describe import TestDescriber, constraints_of, describe_relation
from dbt_invoke import inside, invoke, parse, selection
from dbt_manifest import bring_in, dump, keep_tests, load, move_to, prepare, switched_off, tests_in
from dbt_profile import copied_database, database_file, own_target, write_profile
from dbt_tables import Database
from dbt_workspace import Workspace
from preset_kit.blockers import Blocker, Options

DESCRIPTION = "built.json"
MANIFEST = "manifest.msgpack"
ALL_BUT_MODELS = ["resource_type:seed", "resource_type:test", "resource_type:unit_test"]


def starting_database(corpus: str, workspace: Workspace, options: Options) -> Path | None:
    if options["engine"] != "duckdb":
        return None
    _, own = own_target(workspace, options)
    return copied_database(corpus, workspace, options) or database_file(own, workspace, options)


def selected_tests(manifest: Any, workspace: Workspace, options: Options) -> set[str]:
    listing = ["ls", "--resource-type", "test", "--output", "json", "--output-keys", "unique_id"]
    if not selection(options) and not any(one.get("default") for one in manifest.selectors.values()):
        return {test.unique_id for test in tests_in(manifest)}
    return {
        json.loads(line)["unique_id"] for line in invoke([*listing, *selection(options)], workspace, options, manifest)
    }


def build_models(manifest: Any, workspace: Workspace, options: Options) -> dict[str, str]:
    """Gives the reason for each node that did not build. Seeds go first, since a source may be one."""
    results = list(invoke(["seed", *selection(options)], workspace, options, manifest).results)
    command = ["build", *selection(options), "--exclude", *ALL_BUT_MODELS]
    results += invoke(command, workspace, options, manifest).results
    errors = {one.node.unique_id: one.message or "" for one in results if str(one.status) == "error"}
    faults = {key: f"it did not build: {message}" for key, message in errors.items()}
    first = next(iter(errors), "").split(".", 2)[-1]
    for one in results:
        if str(one.status) == "skipped":
            cause = failed_parent(one.node, errors, manifest) or first
            faults[one.node.unique_id] = f"it was skipped, because {cause} did not build"
    return faults


def failed_parent(node: Any, errors: dict[str, str], manifest: Any) -> str | None:
    ancestors: list[str] = [node.unique_id]
    for key in ancestors:
        if key in errors:
            return key.split(".", 2)[2]
        parents = getattr(manifest.nodes.get(key), "depends_on_nodes", [])
        ancestors += sorted(set(parents) - set(ancestors))
    return None


def describe(manifest: Any, database: Database, selected: set[str], faults: dict[str, str], started: float) -> Options:
    tables = database.tables()
    nodes = [node for node in manifest.nodes.values() if node.is_refable] + list(manifest.sources.values())
    relations = {}
    for node in nodes:
        unreadable = database.faults.get((node.schema.lower(), node.identifier.lower()))
        fault = faults.get(node.unique_id) or (unreadable and f"it cannot be read: {unreadable}")
        relations[node.unique_id] = describe_relation(node, tables, fault)
    tests = [test for test in tests_in(manifest) if test.unique_id in selected]
    missing = {key for key, relation in relations.items() if "table" not in relation}
    describer = TestDescriber(manifest, database.adapter)
    described = [
        describer.describe(test) for test in sorted(tests + switched_off(manifest), key=lambda one: one.unique_id)
    ]
    keep_tests({test.unique_id for test in tests if missing.isdisjoint(test.depends_on.nodes)}, manifest)
    return {
        "relations": relations,
        "tests": described,
        "constraints": [one for node in nodes if node.resource_type == "model" for one in constraints_of(node)],
        "volatile": {
            table.name: database.columns_of_the_build(table, time.monotonic() - started, get_invocation_id())
            for table in tables
        },
    }


def build(corpus: str, options: Options) -> list[Blocker]:
    workspace = Workspace(os.environ["GATESPIKE_SCRATCH"], options)
    workspace.add_project(options)
    workspace.add_corpus(corpus, with_data=True)
    with inside(workspace):
        file = starting_database(corpus, workspace, options)
        write_profile(workspace, options, file)
        manifest = parse(workspace, options)
        unit_tests = sorted(test.name for test in manifest.unit_tests.values())
        selected = selected_tests(manifest, workspace, options)
        prepare(manifest)
        if not file:
            move_to(os.environ["PGDATABASE"], manifest)
        # The build compiles its manifest's nodes, and calls start from one that is only parsed.
        parsed = dump(manifest)
        started = time.monotonic()
        faults = build_models(manifest, workspace, options)

        manifest = load(parsed)
        adapter = get_adapter_by_type(options["engine"])  # type: ignore[no-untyped-call]
        database = Database(adapter)
        for node, old in bring_in(adapter.config.credentials.database, manifest) if file else []:
            database.copy(
                adapter.Relation.create_from(adapter.config, old), node.schema, node.identifier, node.identifier
            )
        database.make_tables_of_views()
        description = describe(manifest, database, selected, faults, started)
        for relation in description["relations"].values():
            relation["fault"] = relation.get("fault") and workspace.scrub(relation["fault"])

    description.update(file=file and file.name, unitTests=unit_tests)
    (workspace.folder / DESCRIPTION).write_text(json.dumps(description, default=str), encoding="utf-8")
    (workspace.folder / MANIFEST).write_bytes(dump(manifest))
    return []
