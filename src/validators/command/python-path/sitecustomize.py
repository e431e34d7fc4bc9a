"""Makes a command's Python import the project's own modules from the copy, wherever they are installed.

Python runs this at its start, after the .pth files of editable installs, because its folder is on PYTHONPATH.
It runs in whatever Python 3 the command starts, so it imports little and uses no recent syntax.
"""

import os
import sys
from importlib.machinery import ModuleSpec

ORIGINAL = os.environ.get("GATESPIKE_ORIGINAL", "")
COPY = os.environ.get("GATESPIKE_COPY", "")
STANDARD_LIBRARY = os.path.dirname(os.__file__)


def moved(path: str) -> str:
    """The same place in the copy, for a path of the project that the copy has."""
    if not os.path.isabs(path) or "site-packages" in path or path.startswith(STANDARD_LIBRARY):
        return path
    for spelling in (path, os.path.realpath(path)):
        if (spelling + os.sep).startswith(ORIGINAL + os.sep):
            in_copy = COPY + spelling[len(ORIGINAL) :]
            return in_copy if os.path.exists(in_copy) else path
    return path


class CopyFinder:
    """Asks the other finders, since an editable install may bring its own, and moves what they find."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        finders: list[object] = list(sys.meta_path)
        for finder in finders[finders.index(self) + 1 :]:
            find = getattr(finder, "find_spec", None)
            spec: ModuleSpec | None = find(name, path, target) if find else None
            if spec is None:
                continue
            if not spec.has_location or not spec.origin or moved(spec.origin) == spec.origin:
                return spec
            from importlib.util import spec_from_file_location

            return spec_from_file_location(name, moved(spec.origin)) or spec
        return None


def main() -> None:
    here = os.path.dirname(__file__)
    sys.path[:] = [path for path in sys.path if os.path.abspath(path) != here]
    if ORIGINAL and COPY:
        sys.path[:] = [moved(path) for path in sys.path]
        sys.meta_path.insert(0, CopyFinder())
    # This file hides any other of its name, which must still run.
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


main()
