"""Writes names, values and paths into SQL, so that they stay text whatever they hold."""

from __future__ import annotations

import re
from typing import Any


def quoted(*names: str) -> str:
    """A name, or several with dots between them."""
    return ".".join('"' + name.replace('"', '""') + '"' for name in names)


def literal(value: Any) -> str:
    """A JSON value, as DuckDB spells it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return "NULL" if value is None else str(value)


def pattern_of(path: str) -> str:
    """DuckDB takes a path for a glob. This one matches only that path."""
    return re.sub(r"[*?\[]", r"[\g<0>]", path)
