"""Loads a validator's function, calls it, and turns what it gives into JSON."""

from __future__ import annotations

import enum
import importlib.machinery
import importlib.util
import math
import os
import sys
import traceback
import types
from collections.abc import Callable, Mapping
from typing import Any

PARTS = ("code", "message", "file", "row", "field", "severity", "confidence")

Reply = dict[str, Any]


def complaint(error: BaseException) -> str:
    traceback.print_exception(type(error), error, error.__traceback__)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def versions(names: list[str]) -> dict[str, str]:
    """The versions of those distributions that are installed."""
    from importlib import metadata

    return {name: found.version for name in names for found in list(metadata.distributions(name=name))[:1]}


def import_file(file: str) -> types.ModuleType:
    """Imports a file so that its neighbours, and its package if it has one, can be imported by it."""
    folder = os.path.dirname(file)
    name = os.path.splitext(os.path.basename(file))[0]
    sys.path.insert(0, folder)
    while os.path.exists(os.path.join(folder, "__init__.py")) and os.path.basename(folder).isidentifier():
        name = f"{os.path.basename(folder)}.{name}"
        folder = os.path.dirname(folder)
    if folder != sys.path[0]:
        sys.path.insert(1, folder)
    name = f"_check_{name}" if name in sys.modules else name
    loader = importlib.machinery.SourceFileLoader(name, file)
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def load(request: Reply) -> Callable[[str], Reply] | Reply:
    """A function that makes one call, or the reply that says why there is none."""
    preset = request.get("preset")
    sys.argv = [request["file"]]
    try:
        if preset:
            installed = versions(preset["packages"])
            for name in preset["packages"]:
                if name not in installed:
                    return {"missing": {"package": name}}
            sys.path.insert(0, preset["path"])
        else:
            sys.path.append(os.getcwd())
        module = import_file(request["file"])
        if preset and request.get("fork") and hasattr(module, "warm_up"):
            module.warm_up(preset["options"])
    except ModuleNotFoundError as error:
        return {"missing": {"package": error.name}} if error.name else {"threw": complaint(error)}
    except BaseException as error:
        return {"threw": complaint(error)}
    validate = getattr(module, request["function"], None)
    if not callable(validate):
        functions = [name for name, value in vars(module).items() if isinstance(value, types.FunctionType)]
        return {"missing": {"function": functions}}
    more = [preset["options"]] if preset else []
    return lambda corpus: answer(lambda: validate(corpus, *more), may_decide=bool(preset))


def plain(value: object) -> object:
    """A part as JSON can hold it. NaN and pandas's NA stand for no value."""
    if isinstance(value, enum.Enum):
        value = value.value
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        if math.isnan(value):
            return None
        return value if math.isfinite(value) else str(value)
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    return None if type(value).__name__ in ("NAType", "NaTType") else str(value)


def parts_of(item: object) -> Reply | None:
    return {name: plain(item[name]) for name in PARTS if name in item} if isinstance(item, Mapping) else None


def answer(call: Callable[[], object], may_decide: bool) -> Reply:
    try:
        value = call()
        if isinstance(value, types.CoroutineType):
            import asyncio

            value = asyncio.run(value)
        reply: Reply = {}
        if isinstance(value, types.GeneratorType):
            value = list(value)
        if may_decide and isinstance(value, dict):
            reply = {"rejected": bool(value["rejected"])}
            value = value["blockers"]
        if isinstance(value, (list, tuple)):
            return {**reply, "blockers": [parts_of(item) for item in value]}
        return {"returned": "None" if value is None else f"a value of type {type(value).__name__}"}
    except BaseException as error:
        return {"threw": complaint(error)}
