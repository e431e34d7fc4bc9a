"""The profile for one call: the project's own DuckDB settings, with a database that is thrown away."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import Any

import yaml
from dbt.config.renderer import ProfileRenderer
from dbt_common.context import set_invocation_context
from dbt_workspace import Workspace, read_yaml
from preset_kit.findings import Options, ToolFailure

PROFILE = "gatespike"
# These would send dbt to a database that is not ours.
ELSEWHERE = ("remote", "is_ducklake", "external_root")


def render(value: Any, options: Options) -> Any:
    set_invocation_context(os.environ)
    return ProfileRenderer(options.get("vars", {})).render_value(value)


def own_target(workspace: Workspace, options: Options) -> tuple[str, Options]:
    """The DuckDB target in the project's profiles.yml. A project that has none gets a plain one."""
    profiles = read_yaml(Path(options["profiles"])) if "profiles" in options else None
    project = read_yaml(workspace.project / "dbt_project.yml") or {}
    profile = (profiles or {}).get(render(project.get("profile"), options)) or {}
    outputs = {name: each for name, each in profile.get("outputs", {}).items() if each.get("type") == "duckdb"}
    wanted = options.get("target") or render(profile.get("target", "default"), options)
    if wanted in outputs:
        return wanted, outputs[wanted]
    if "target" in options and profile:
        raise ToolFailure(f'profiles.yml has no DuckDB target "{wanted}". It has: {", ".join(outputs) or "none"}.')
    return next(iter(outputs.items()), (options.get("target", "dev"), {"type": "duckdb"}))


def is_local(path: str) -> bool:
    return ":" not in path and not Path(path).is_absolute()


def write_profile(workspace: Workspace, options: Options) -> None:
    name, own = own_target(workspace, options)
    target = {key: value for key, value in own.items() if key not in ELSEWHERE}
    # DuckDB names a database for its file, and models may use that name.
    path = str(render(own.get("path", ":memory:"), options))
    stem = Path(path.partition("?")[0].rpartition(":")[2]).stem or "memory"
    target["path"] = ":memory:" if path == ":memory:" else str(workspace.folder / f"{stem}.duckdb")
    if "external_root" in own:
        root = str(render(own["external_root"], options))
        target["external_root"] = root if is_local(root) else "."
        if is_local(root):
            (workspace.project / root).mkdir(parents=True, exist_ok=True)
    if "attach" in own:
        target["attach"] = [attached(each, workspace, options) for each in own["attach"]]
    # Replays run side by side, so each takes one core.
    target["threads"] = 1
    target["config_options"] = {**(own.get("config_options") or {}), "threads": 1}
    profiles = {PROFILE: {"target": name, "outputs": {name: target}}}
    (workspace.folder / "profiles.yml").write_text(yaml.safe_dump(profiles), encoding="utf-8")


def attached(database: Options, workspace: Workspace, options: Options) -> Options:
    """A database outside the workspace is the user's own, and must not be written."""
    path = str(render(database["path"], options))
    if not is_local(path):
        return database if path == ":memory:" else {**database, "read_only": True}
    if Path(options["project"], path).is_file():
        shutil.copyfile(Path(options["project"], path), workspace.place(workspace.project / path))
    return database
