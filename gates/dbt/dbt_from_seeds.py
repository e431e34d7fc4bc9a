"""A call that builds the whole project from nothing, over the copy of its seeds."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from dbt_invoke import invoke, parse, ready_for_forks, selection, workspace_for
from dbt_results import to_blockers
from dbt_workspace import Workspace
from preset_kit.blockers import Blocker, Options

# What `warm_up` parsed, by the digest of the project files that lie in the corpus.
parsed: dict[str, tuple[Any, Path]] = {}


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
            results += invoke([command, *selection(options)], workspace, options, manifest).results
            if any(str(result.status) in ("error", "fail") for result in results):
                break
        return to_blockers(results, manifest, workspace, options["codes"])


def warm_up(options: Options) -> None:
    """Parses the project with empty files in place of the data. A parse opens no database."""
    with workspace_for(options["corpus"], options, False) as (workspace, digest):
        manifest = parse(workspace, options)
        parsed[digest] = manifest, workspace.top
        ready_for_forks(manifest, list(manifest.nodes.values()), options["engine"])
