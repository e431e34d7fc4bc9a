"""Finds the copy's files, and the user's own Python."""

from __future__ import annotations

import functools
import importlib.util
import os
import sys
from typing import Any

from preset_kit.blockers import Options, ToolFailure


def root_of(corpus: str) -> str:
    """The folder that file names start from."""
    return corpus if os.path.isdir(corpus) else os.path.dirname(corpus)


@functools.cache
def load_module(path: str) -> Any:
    """Imports a user's file as their own code would: in its package if it has one, with its neighbours in reach."""
    folder, name = os.path.split(os.path.splitext(path)[0])
    while os.path.isfile(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = f"{package}.{name}"
    sys.path[:0] = [folder, os.getcwd()]
    if "." in name:
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    # Type hints are resolved through sys.modules.
    sys.modules.setdefault(name, module)
    spec.loader.exec_module(module)
    return module


def load_object(reference: Options) -> Any:
    """What `file.py:name` stands for."""
    module, name = load_module(reference["path"]), reference["name"]
    try:
        return functools.reduce(getattr, name.split("."), module)
    except AttributeError:
        raise ToolFailure(f'{os.path.basename(reference["path"])} defines no "{name}".') from None
