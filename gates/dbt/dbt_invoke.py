"""Calls dbt in a workspace."""

from __future__ import annotations

import contextlib
import importlib.util
import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from dbt.cli.main import dbtRunner
from dbt_common.clients.jinja import template_cache
from dbt_profile import PROFILE, copied_database, is_local, write_profile
from dbt_workspace import Workspace
from preset_kit.blockers import Options, ToolFailure

# dbt calls these macros from Python, and imports these modules when a build starts.
ADAPTER_MACROS = {"list_schemas", "create_schema", "list_relations_without_caching", "drop_relation", "rename_relation"}
LATE_IMPORTS = ["dbt.task.build", "dbt_common.clients.agate_helper"]
ADAPTER_IMPORTS = {"duckdb": "dbt.adapters.duckdb.environments.local", "postgres": "dbt.adapters.postgres"}


@contextlib.contextmanager
def inside(workspace: Workspace) -> Iterator[None]:
    before = os.getcwd()
    os.chdir(workspace.project)
    try:
        yield
    except (yaml.YAMLError, OSError) as error:
        raise ToolFailure(workspace.scrub(str(error))) from None
    finally:
        os.chdir(before)


@contextlib.contextmanager
def workspace_for(corpus: str, options: Options, with_data: bool) -> Iterator[tuple[Workspace, str]]:
    with tempfile.TemporaryDirectory(
        dir=os.environ["GATESPIKE_SCRATCH" if with_data else "GATESPIKE_HOST_FOLDER"]
    ) as folder:
        workspace = Workspace(folder, options)
        workspace.add_project(options)
        # A corpus on a server has no files, and the project's own folder stands for it.
        digest = workspace.add_corpus(options["corpus"] if "://" in corpus else corpus, with_data)
        with inside(workspace):
            write_profile(workspace, options, copied_database(corpus, workspace, options) if with_data else None)
            yield workspace, digest


def selection(options: Options) -> list[str]:
    return [part for flag in ("select", "exclude") if flag in options for part in (f"--{flag}", options[flag])]


def invoke(command: list[str], workspace: Workspace, options: Options, manifest: Any = None) -> Any:
    output = workspace.output
    arguments: list[str | Path] = [*command, "--project-dir", workspace.project]
    arguments += ["--profiles-dir", output, "--profile", PROFILE]
    arguments += ["--target-path", output / "target", "--log-path", output / "logs"]
    arguments += ["--log-level", "none", "--log-level-file", "none", "--no-use-colors", "--no-write-json"]
    arguments += ["--no-partial-parse", "--no-send-anonymous-usage-stats"]
    arguments += ["--vars", json.dumps(options.get("vars", {}))]
    # dbt notes in the home folder which hints it has shown.
    arguments += ["--no-hints-enabled"] if importlib.util.find_spec("dbt.hints") else []
    outcome = dbtRunner(manifest=manifest).invoke([str(argument) for argument in arguments])
    if outcome.exception:
        raise ToolFailure(workspace.scrub(str(outcome.exception)))
    return outcome.result


def parse(workspace: Workspace, options: Options) -> Any:
    manifest = invoke(["parse"], workspace, options)
    for node in manifest.nodes.values():
        location = str(node.config.get("location") or "")
        if node.config.materialized == "external" and not is_local(location):
            raise ToolFailure(f"{node.name} would write to {location}. Give it a relative location, or disable it.")
    return manifest


def macros_behind(keys: list[str], manifest: Any) -> list[Any]:
    """These macros, and all that they call."""
    found: dict[str, Any] = {}
    waiting = list(keys)
    while waiting:
        macro = manifest.macros.get(waiting.pop())
        if macro and macro.unique_id not in found:
            found[macro.unique_id] = macro
            waiting += macro.depends_on.macros
    return list(found.values())


def ready_for_forks(manifest: Any, nodes: list[Any], engine: str) -> None:
    """Compiling Jinja is a third of a small build. dbt keeps each macro's template, so a fork inherits these."""
    kinds = {node.config.materialized for node in nodes}
    names = {f"materialization_{kind}_{adapter}" for kind in kinds for adapter in (engine, "default")}
    keys = [key for key, macro in manifest.macros.items() if macro.name in names or macro.name in ADAPTER_MACROS]
    keys += [key for node in nodes for key in node.depends_on.macros]
    for macro in macros_behind(keys, manifest):
        template_cache.get_node_template(macro)
    for module in [*LATE_IMPORTS, ADAPTER_IMPORTS[engine]]:
        importlib.import_module(module)
