"""The profile for one call: the project's own settings, with a database that is thrown away."""

from __future__ import annotations

import contextlib
import os
import shutil
from pathlib import Path
from typing import Any

import yaml
from dbt.config.renderer import ProfileRenderer
from dbt_common.context import set_invocation_context
from dbt_workspace import Workspace, read_yaml
from preset_kit.blockers import Options, ToolFailure

PROFILE = "gatespike"
TITLES = {"duckdb": "DuckDB", "postgres": "Postgres"}
# These would send dbt to a database that is not ours.
ELSEWHERE = ("remote", "is_ducklake", "external_root")


def render(value: Any, options: Options) -> Any:
    set_invocation_context(os.environ)
    return ProfileRenderer(options.get("vars", {})).render_value(value)


def own_target(workspace: Workspace, options: Options) -> tuple[str, Options]:
    """The engine's target in the project's profiles.yml. A project that has none gets a plain one."""
    engine = options["engine"]
    profiles = read_yaml(Path(options["profiles"])) if "profiles" in options else None
    project = read_yaml(workspace.project / "dbt_project.yml") or {}
    profile = (profiles or {}).get(render(project.get("profile"), options)) or {}
    outputs = {name: each for name, each in profile.get("outputs", {}).items() if each.get("type") == engine}
    wanted = options.get("target") or render(profile.get("target", "default"), options)
    if wanted in outputs:
        return wanted, outputs[wanted]
    if "target" in options and profile:
        names = ", ".join(outputs) or "none"
        raise ToolFailure(f'profiles.yml has no {TITLES[engine]} target "{wanted}". It has: {names}.')
    return next(iter(outputs.items()), (options.get("target", "dev"), {"type": engine}))


def is_local(path: str) -> bool:
    return ":" not in path and not Path(path).is_absolute()


def database_file(own: Options, workspace: Workspace, options: Options) -> Path:
    """DuckDB names a database for its file, and models may use that name."""
    path = str(render(own.get("path", ":memory:"), options))
    stem = Path(path.partition("?")[0].rpartition(":")[2]).stem or "memory"
    return workspace.folder / f"{stem}.duckdb"


def copied_database(corpus: str, workspace: Workspace, options: Options) -> Path | None:
    """A corpus that is a DuckDB file holds the sources. The build starts from it, unless it is attached."""
    if options["engine"] != "duckdb" or not options.get("isDatabase"):
        return None
    _, own = own_target(workspace, options)
    if Path(corpus).name in [Path(str(render(each["path"], options))).name for each in own.get("attach", [])]:
        return None
    return Path(shutil.copyfile(corpus, database_file(own, workspace, options)))


def duckdb_target(own: Options, workspace: Workspace, options: Options, database: Path | None) -> Options:
    target = {key: value for key, value in own.items() if key not in ELSEWHERE}
    is_in_memory = render(own.get("path", ":memory:"), options) == ":memory:"
    target["path"] = str(database or (":memory:" if is_in_memory else database_file(own, workspace, options)))
    if "external_root" in own:
        root = str(render(own["external_root"], options))
        target["external_root"] = root if is_local(root) else "."
        if is_local(root):
            (workspace.project / root).mkdir(parents=True, exist_ok=True)
    if "attach" in own:
        target["attach"] = [attached(each, workspace, options) for each in own["attach"]]
    target["config_options"] = {**(own.get("config_options") or {}), "threads": 1}
    return target


def postgres_target(own: Options, options: Options) -> Options:
    """Of the user's target, only the names of schemas are kept. Nothing in it says where to connect."""
    if not os.environ.get("PGDATABASE", "").startswith("gatespike_"):
        raise ToolFailure("dbt runs only in a database that gatespike made on the scratch server.")
    target = {"type": "postgres", "schema": "public"}
    for key in ("schema", "search_path"):
        # It may come from a variable that is set only in production.
        with contextlib.suppress(Exception):
            target[key] = render(own[key], options)
    variables = {"host": "PGHOST", "user": "PGUSER", "password": "PGPASSWORD", "dbname": "PGDATABASE"}
    connection = {key: f"{{{{ env_var('{name}', '') | as_text }}}}" for key, name in variables.items()}
    return {**target, **connection, "port": int(os.environ["PGPORT"])}


def write_profile(workspace: Workspace, options: Options, database: Path | None = None) -> None:
    """`database` is a DuckDB file to use. The default is an empty one."""
    name, own = own_target(workspace, options)
    is_duckdb = options["engine"] == "duckdb"
    target = duckdb_target(own, workspace, options, database) if is_duckdb else postgres_target(own, options)
    # Replays run side by side, so each takes one core.
    profiles = {PROFILE: {"target": name, "outputs": {name: {**target, "threads": 1}}}}
    (workspace.output / "profiles.yml").write_text(yaml.safe_dump(profiles), encoding="utf-8")


def attached(database: Options, workspace: Workspace, options: Options) -> Options:
    """A database outside the workspace is the user's own, and one in a built workspace is every call's."""
    path = str(render(database["path"], options))
    if not is_local(path) or workspace.output != workspace.folder:
        return database if path == ":memory:" else {**database, "read_only": True}
    is_corpus = Path(os.path.normpath(workspace.project / path)) == workspace.corpus
    if not is_corpus and Path(options["project"], path).is_file():
        shutil.copyfile(Path(options["project"], path), workspace.place(workspace.project / path))
    return database
