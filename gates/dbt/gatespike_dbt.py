"""Builds a dbt project on DuckDB, from nothing, over the copy."""

from __future__ import annotations

import contextlib
import importlib.util
import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import dbt_locks  # noqa: F401
import yaml
from dbt.cli.main import dbtRunner
from dbt_common.clients.jinja import template_cache
from dbt_profile import PROFILE, is_local, write_profile
from dbt_results import to_blockers
from dbt_workspace import Workspace
from preset_kit.findings import Blocker, Options, ToolFailure

# dbt calls these macros from Python, and imports these modules when a build starts.
ADAPTER_MACROS = {"list_schemas", "create_schema", "list_relations_without_caching", "drop_relation", "rename_relation"}
LATE_IMPORTS = ["dbt.task.build", "dbt_common.clients.agate_helper", "dbt.adapters.duckdb.environments.local"]

# What `warm_up` parsed, by the digest of the project files that lie in the corpus.
parsed: dict[str, tuple[Any, Path]] = {}


@contextlib.contextmanager
def workspace_for(corpus: str, options: Options, with_data: bool) -> Iterator[tuple[Workspace, str]]:
    before = os.getcwd()
    with tempfile.TemporaryDirectory(
        dir=os.environ["GATESPIKE_SCRATCH" if with_data else "GATESPIKE_HOST_FOLDER"]
    ) as folder:
        workspace = Workspace(folder, options)
        digest = workspace.add_corpus(corpus, with_data)
        os.chdir(workspace.project)
        try:
            write_profile(workspace, options)
            yield workspace, digest
        except (yaml.YAMLError, OSError) as error:
            raise ToolFailure(workspace.scrub(str(error))) from None
        finally:
            os.chdir(before)


def invoke(command: str, workspace: Workspace, options: Options, manifest: Any = None) -> Any:
    arguments = [command, "--project-dir", workspace.project, "--profiles-dir", workspace.folder, "--profile", PROFILE]
    arguments += ["--target-path", workspace.folder / "target", "--log-path", workspace.folder / "logs"]
    arguments += ["--log-level", "none", "--log-level-file", "none", "--no-use-colors", "--no-write-json"]
    arguments += [
        "--no-partial-parse",
        "--no-send-anonymous-usage-stats",
        "--vars",
        json.dumps(options.get("vars", {})),
    ]
    # dbt notes in the home folder which hints it has shown.
    arguments += ["--no-hints-enabled"] if importlib.util.find_spec("dbt.hints") else []
    if command != "parse":
        arguments += [
            part for flag in ("select", "exclude") if flag in options for part in (f"--{flag}", options[flag])
        ]
    outcome = dbtRunner(manifest=manifest).invoke([str(argument) for argument in arguments])
    if outcome.exception:
        raise ToolFailure(workspace.scrub(str(outcome.exception)))
    return outcome.result


def parse(workspace: Workspace, options: Options) -> Any:
    manifest = invoke("parse", workspace, options)
    for node in manifest.nodes.values():
        location = str(node.config.get("location") or "")
        if node.config.materialized == "external" and not is_local(location):
            raise ToolFailure(f"{node.name} would write to {location}. Give it a relative location, or disable it.")
    return manifest


def manifest_for(workspace: Workspace, digest: str, options: Options) -> Any:
    if digest not in parsed:
        return parse(workspace, options)
    manifest, top = parsed[digest]
    for node in manifest.nodes.values():
        if node.resource_type == "seed":
            node.root_path = node.root_path.replace(str(top), str(workspace.top), 1)
    return manifest


def check(corpus: str, options: Options) -> list[Blocker]:
    with workspace_for(corpus, options, with_data=True) as (workspace, digest):
        manifest = manifest_for(workspace, digest, options)
        results: list[Any] = []
        for command in options["commands"]:
            results += invoke(command, workspace, options, manifest).results
            if any(str(result.status) in ("error", "fail") for result in results):
                break
        return to_blockers(results, manifest, workspace)


def compile_macros(manifest: Any) -> None:
    """Compiling Jinja is a third of a small build. dbt keeps each macro's template, so a fork inherits these."""
    nodes = manifest.nodes.values()
    kinds = {node.config.materialized for node in nodes}
    names = {f"materialization_{kind}_{adapter}" for kind in kinds for adapter in ("duckdb", "default")}
    waiting = [key for key, macro in manifest.macros.items() if macro.name in names or macro.name in ADAPTER_MACROS]
    waiting += [key for node in nodes for key in node.depends_on.macros]
    seen = set()
    while waiting:
        macro = manifest.macros.get(waiting.pop())
        if macro and macro.unique_id not in seen:
            seen.add(macro.unique_id)
            template_cache.get_node_template(macro)
            waiting += macro.depends_on.macros


def warm_up(options: Options) -> None:
    """Parses the project with empty files in place of the data. A parse opens no database."""
    # A broken project is reported by each call, as it is in a fresh process.
    with contextlib.suppress(Exception), workspace_for(options["corpus"], options, False) as (workspace, digest):
        manifest = parse(workspace, options)
        parsed[digest] = manifest, workspace.top
        compile_macros(manifest)
        for module in LATE_IMPORTS:
            importlib.import_module(module)
