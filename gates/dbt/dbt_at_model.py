"""A call at the model: dbt runs, on a copy of the built database, the tests that the defect can reach."""

from __future__ import annotations

import functools
import json
import os
from pathlib import Path
from typing import Any

import sqlparse
from dbt.adapters.factory import get_adapter_by_type
from dbt.context.providers import generate_runtime_model_context
from dbt.task.test import TestResultData
from dbt_build import DESCRIPTION, MANIFEST, selected_tests
from dbt_invoke import inside, invoke, parse, ready_for_forks, workspace_for
from dbt_manifest import bring_in, keep_tests, load, move_to, prepare, tests_in
from dbt_profile import write_profile
from dbt_reach import tests_reached
from dbt_results import to_blockers
from dbt_workspace import Workspace
from preset_kit.blockers import Blocker, Options

# Marks a copy of the built database. It holds the build's folder, and is empty for a copy that was kept.
BUILT = "GATESPIKE_BUILT"
# The file in which a sandbox says what it edited.
SPIKED = "spiked.json"


@functools.cache
def built() -> tuple[Any, dict[str, Any]]:
    """The manifest, and its description. Each call has a fork or a process of its own, so it may change them."""
    folder = Path(os.environ[BUILT])
    description = json.loads((folder / DESCRIPTION).read_text(encoding="utf-8"))
    return load((folder / MANIFEST).read_bytes()), description


def run_tests(manifest: Any, workspace: Workspace, options: Options) -> list[Blocker]:
    if options["engine"] == "postgres":
        move_to(os.environ["PGDATABASE"], manifest)
    if not tests_in(manifest):
        return []
    # dbt then lists a schema's relations only when a test asks for one.
    command = ["test", "--select", "resource_type:test", "--no-populate-cache"]
    results = invoke(command, workspace, options, manifest).results
    return to_blockers(results, manifest, workspace, options["codes"])


def check_by_hand(database: Path, options: Options) -> list[Blocker]:
    """On a copy that was kept, when the build's folder is gone."""
    with workspace_for(options["corpus"], options, with_data=True) as (workspace, _):
        write_profile(workspace, options, database)
        manifest = parse(workspace, options)
        selected = selected_tests(manifest, workspace, options)
        prepare(manifest)
        if options["engine"] == "duckdb":
            bring_in(database.stem, manifest)
        keep_tests(selected, manifest)
        return run_tests(manifest, workspace, options)


def check(corpus: str, options: Options) -> list[Blocker]:
    database = Path(corpus).absolute()
    if not os.environ[BUILT]:
        return check_by_hand(database, options)
    manifest, description = built()
    workspace = Workspace(os.environ[BUILT], options)
    workspace.output = Path(os.environ["GATESPIKE_SCRATCH"])
    spiked = workspace.output / SPIKED
    if spiked.exists():
        keep_tests(tests_reached(spiked.read_text(encoding="utf-8"), manifest, description), manifest)
    with inside(workspace):
        write_profile(workspace, options, database)
        return run_tests(manifest, workspace, options)


def warm_up(options: Options) -> None:
    """dbt makes much on first use. A listing and a test's context do most of that, and open no database."""
    manifest, _ = built()
    workspace = Workspace(os.environ[BUILT], options)
    workspace.output = Path(os.environ["GATESPIKE_HOST_FOLDER"])
    with inside(workspace):
        write_profile(workspace, options, workspace.output / "unused.duckdb")
        invoke(["ls", "--select", "resource_type:exposure"], workspace, options, manifest)
        config = get_adapter_by_type(options["engine"]).config  # type: ignore[no-untyped-call]
        for test in tests_in(manifest)[:1]:
            generate_runtime_model_context(test, config, manifest)
    TestResultData.json_schema()
    sqlparse.parse("select 1")
    ready_for_forks(manifest, tests_in(manifest), options["engine"])
