"""Prints the project's own files that a Python file imports, however deep, as JSON. It runs none of them."""

from __future__ import annotations

import ast
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path


def imports_in(file: Path) -> Iterator[tuple[int, list[str]]]:
    """The number of leading dots and the parts of each module that the file may import."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        # The file still counts, and its fault is for the tool to tell.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield 0, alias.name.split(".")
        elif isinstance(node, ast.ImportFrom):
            package = node.module.split(".") if node.module else []
            # What is imported from a package may be a module of it.
            for alias in node.names:
                yield node.level, [*package, alias.name]


def files_of(parts: list[str], folder: Path) -> Iterator[Path]:
    """The files that importing a module would run: its own, and those of the packages above it."""
    for part in parts:
        yield folder / f"{part}.py"
        folder = folder / part
        yield folder / "__init__.py"


def candidates(file: Path, search_path: list[Path]) -> Iterator[Path]:
    for dots, parts in imports_in(file):
        if dots == 0:
            for folder in [file.parent, *search_path]:
                yield from files_of(parts, folder)
        elif dots <= len(file.parents):
            package = file.parents[dots - 1]
            yield package / "__init__.py"
            yield from files_of(parts, package)


def local_imports(root: Path, start: Path) -> list[str]:
    found = {start}
    waiting = [start]
    while waiting:
        for file in candidates(waiting.pop(), [start.parent, root]):
            if file not in found and root in file.parents and os.path.isfile(file):
                found.add(file)
                waiting.append(file)
    return sorted(file.relative_to(root).as_posix() for file in found - {start})


if __name__ == "__main__":
    project = Path(sys.argv[1])
    print(json.dumps({"imports": local_imports(project, project / sys.argv[2])}))
