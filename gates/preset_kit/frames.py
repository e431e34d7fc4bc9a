"""Reads the file under test into a data frame."""

from __future__ import annotations

import importlib
import os
from typing import Any

from preset_kit.findings import Options
from preset_kit.loading import load_object, root_of

# For each format: the library's function, and the arguments that the format implies.
READERS: dict[str, dict[str, tuple[str, Options]]] = {
    "pandas": {
        "csv": ("read_csv", {}),
        "tsv": ("read_csv", {}),
        "json": ("read_json", {}),
        "jsonl": ("read_json", {"lines": True}),
        "parquet": ("read_parquet", {}),
    },
    "polars": {
        "csv": ("read_csv", {}),
        "tsv": ("read_csv", {}),
        "json": ("read_json", {}),
        "jsonl": ("read_ndjson", {}),
        "parquet": ("read_parquet", {}),
    },
}


def read_frame(corpus: str, options: Options, library: str = "pandas", csv_defaults: Options | None = None) -> Any:
    path = os.path.join(root_of(corpus), options["file"])
    given = options.get("read", {})
    if "reader" in options:
        return load_object(options["reader"])(path, **given)
    function, implied = READERS[library][options["format"]]
    if function == "read_csv":
        implied = {**(csv_defaults or {})}
        if "delimiter" not in given:
            implied["sep" if library == "pandas" else "separator"] = options["delimiter"]
        if options["encoding"] != "utf-8":
            implied["encoding"] = options["encoding"]
    return getattr(importlib.import_module(library), function)(path, **{**implied, **given})


def record_numbers(frame: Any, labels: list[Any]) -> list[int | None]:
    """The records, from 1, that these labels of a pandas index stand for."""
    if not frame.index.is_unique or frame.index.nlevels > 1:
        return [None] * len(labels)
    return [int(place) + 1 if place >= 0 else None for place in frame.index.get_indexer(labels)]
