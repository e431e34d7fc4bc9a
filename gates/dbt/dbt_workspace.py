"""A throwaway copy of the dbt project, with the corpus's copy standing where the corpus stands."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from preset_kit.blockers import Options

# What dbt's parser reads. Other files can change under a parsed manifest.
PARSED = (".sql", ".yml", ".yaml", ".py", ".md", ".jinja", ".jinja2", ".j2", ".dbtignore", ".env")
LEFT_OUT = (".git", "__pycache__", "node_modules", ".duckdb", ".duckdb.wal")
# A folder with one of these is a Python environment, or gatespike's own output.
NOT_PROJECT = ("pyvenv.cfg", "conda-meta", ".gatespike")


def read_yaml(path: Path) -> Any:
    with open(path, encoding="utf-8") as file:
        return yaml.load(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def pairs(source: Path, target: Path, skipped: set[Path]) -> Iterator[tuple[Path, Path]]:
    """Each file to copy, with its place."""
    if target in skipped:
        return
    if source.is_file():
        yield source, target
    elif source.is_dir():
        for child in sorted(source.iterdir()):
            if not child.name.endswith(LEFT_OUT) and not any(os.path.exists(child / name) for name in NOT_PROJECT):
                yield from pairs(child, target / child.name, skipped)


class Workspace:
    """Every path keeps its place below `top`, so that a `../data` in the project leads to the copy."""

    def __init__(self, folder: str, options: Options) -> None:
        self.folder = Path(os.path.realpath(folder))
        # Where the profile lies, and where dbt writes.
        self.output = self.folder
        self.top = self.folder / "files"
        self.project = self.mirror(options["project"])
        self.corpus = self.mirror(options["corpusAt"])
        self.names: dict[Path, str] = {}
        self.skipped = {self.mirror(path) for path in [*options["generated"], options["packages"]]}

    def add_project(self, options: Options) -> None:
        for path in options["folders"]:
            if not self.mirror(path).is_relative_to(self.corpus):
                for source, target in pairs(Path(path), self.mirror(path), {*self.skipped, self.corpus}):
                    shutil.copyfile(source, self.place(target))
        # Packages are large, and are only read.
        if os.path.isdir(options["packages"]):
            self.place(self.mirror(options["packages"])).symlink_to(options["packages"], target_is_directory=True)

    def mirror(self, path: str) -> Path:
        return self.top.joinpath(*Path(path).parts[1:])

    @staticmethod
    def place(path: Path) -> Path:
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def add_corpus(self, corpus: str, with_data: bool) -> str:
        """Returns a digest of all in it that a parse depends on."""
        digest = hashlib.sha256()
        for source, target in pairs(Path(corpus), self.corpus, self.skipped):
            name = self.names[target] = source.relative_to(corpus).as_posix() if source != Path(corpus) else source.name
            # A unit test's fixture is a CSV that the parser reads.
            is_parsed = name.endswith(PARSED) or "fixtures" in target.parts[len(self.project.parts) :]
            if is_parsed or name.endswith(".csv"):
                digest.update(repr((name, is_parsed and source.read_bytes())).encode())
            self.place(target).touch()
            if with_data or is_parsed:
                shutil.copyfile(source, target)
        return digest.hexdigest()

    def file_named(self, path: str) -> str | None:
        """The corpus's name for a path that starts from the project."""
        return self.names.get(Path(os.path.normpath(self.project / path)))

    def scrub(self, text: str) -> str:
        for path in (self.project, self.corpus.parent, self.top, self.folder, self.output):
            text = text.replace(f"{path}{os.sep}", "").replace(str(path), ".")
        return text
