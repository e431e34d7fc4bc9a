"""Calls a user's function that builds a suite, or that validates the data by itself."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from preset_kit.blockers import ToolFailure

# What a parameter asks for, by its name or its type.
KINDS = {
    "context": r"context|^ctx$",
    "batch": r"^batch$",
    "frame": r"^df$|_df$|frame",
    "path": r"path|file|csv|^str$",
}


def kind_of(parameter: inspect.Parameter) -> str | None:
    hint = "" if parameter.annotation is parameter.empty else getattr(parameter.annotation, "__name__", None)
    for word in (parameter.name, hint if hint is not None else str(parameter.annotation)):
        for kind, pattern in KINDS.items():
            if re.search(pattern, word, re.IGNORECASE):
                return kind
    return None


def parameters_of(function: Callable[..., Any]) -> list[inspect.Parameter]:
    parameters = inspect.signature(function).parameters.values()
    return [one for one in parameters if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]


def needs_data(function: Callable[..., Any]) -> bool:
    return any(one.default is one.empty and kind_of(one) != "context" for one in parameters_of(function))


def data_parameter(function: Callable[..., Any]) -> inspect.Parameter | None:
    """The first that is not for the context."""
    return next((one for one in parameters_of(function) if kind_of(one) != "context"), None)


def call(function: Callable[..., Any], context: Any, data: Mapping[str, Callable[[], Any]] | None = None) -> Any:
    """`data` makes the copy's file in each form that a function may ask for."""
    wanted = data_parameter(function)
    given = {
        one.name: context for one in parameters_of(function) if kind_of(one) == "context" and one.default is one.empty
    }
    if data and wanted:
        # A default that is text is the name of the team's own file.
        kind = kind_of(wanted) or ("path" if isinstance(wanted.default, (str, Path)) else "frame")
        value = data[kind]()
        is_path = kind == "path" and (isinstance(wanted.default, Path) or "Path" in str(wanted.annotation))
        given[wanted.name] = Path(value) if is_path else value
    return function(**given)


def results_in(value: Any) -> list[Any] | None:
    """Each expectation's result, from that of a checkpoint, a suite or an expectation, or from a list of those."""
    if hasattr(value, "run_results"):
        value = list(value.run_results.values())
    if isinstance(value, (list, tuple)):
        parts = [results_in(part) for part in value]
        if not parts or None in parts:
            return None
        return [result for part in parts for result in part or []]
    if hasattr(value, "expectation_config"):
        return [value]
    return list(value.results) if hasattr(value, "results") else None


def wrong_return(name: str, value: Any) -> ToolFailure:
    return ToolFailure(
        f"{name} is not an ExpectationSuite, or a function that returns one or a validation result: "
        f"it gave {type(value).__name__}. Return the result itself, and not its `success`."
    )
