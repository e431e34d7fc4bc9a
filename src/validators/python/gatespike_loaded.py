"""Lists the source files that this process imports, but for Python's own and installed ones."""

from __future__ import annotations

import os
from importlib.machinery import SourceFileLoader
from types import CodeType

STANDARD_LIBRARY = os.path.join(os.path.dirname(os.__file__), "")

_paths: list[str] = []


def watch_imports() -> None:
    """The loader also sees a module that is loaded by its path, which sys.modules never holds."""
    get_code = SourceFileLoader.get_code

    def noting_get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        path = os.path.abspath(self.path)
        if not path.startswith(STANDARD_LIBRARY) and f"-packages{os.sep}" not in path:
            _paths.append(path)
        return get_code(self, fullname)

    SourceFileLoader.get_code = noting_get_code  # type: ignore[method-assign, assignment]


def take_loaded() -> list[str]:
    """The files imported since the last time."""
    paths = _paths.copy()
    _paths.clear()
    return paths
