"""Blockers, and the line between a defect and the tool's own failure."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

Blocker = dict[str, Any]
Options = dict[str, Any]

# One failed check names at most this many records, as Frictionless does.
ROW_LIMIT = 1000


class ToolFailure(Exception):
    """The tool could not judge the data. It is an error, and never a detection."""


def blocker(
    code: str,
    message: str,
    file: str | None = None,
    fields: Iterable[object] = (),
    row: int | None = None,
    warning: bool = False,
) -> Blocker:
    """A check over several fields names them all, with commas between."""
    field = ",".join(str(name) for name in fields if name is not None and name != "")
    parts = {"file": file, "field": field, "row": row, "severity": "warning" if warning else None}
    return {"code": code, "message": message, **{key: value for key, value in parts.items() if value}}


def settle(blockers: list[Blocker], failures: list[str]) -> list[Blocker]:
    """Checks that raised are the tool's failure, unless another check rejected the data in its own right.

    A word in a number column fails a type check, and then makes a range check raise. As a warning, the second
    can be seen and can never be a hit.
    """
    failures = sorted(set(failures))
    if failures and all(found.get("severity") == "warning" for found in blockers):
        raise ToolFailure("\n".join(failures))
    return blockers + [blocker("tool-error", failure, warning=True) for failure in failures]
