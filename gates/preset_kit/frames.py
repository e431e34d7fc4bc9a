"""Reads the file under test into a data frame."""

from __future__ import annotations

import csv
import importlib
import os
from collections.abc import Callable
from typing import Any

from preset_kit.blockers import Options
from preset_kit.dialect import LAYOUT_ARGUMENTS, Reading, records_only
from preset_kit.loading import load_object, root_of

# For each format: the library's function, and the arguments that the format implies.
READERS: dict[str, dict[str, tuple[str, Options]]] = {
    "pandas": {
        "csv": ("read_csv", {}),
        "tsv": ("read_csv", {}),
        "json": ("read_json", {}),
        "jsonl": ("read_json", {"lines": True}),
        "parquet": ("read_parquet", {}),
        "xlsx": ("read_excel", {"engine": "openpyxl"}),
    },
    "polars": {
        "csv": ("read_csv", {}),
        "tsv": ("read_csv", {}),
        "json": ("read_json", {}),
        "jsonl": ("read_ndjson", {}),
        "parquet": ("read_parquet", {}),
        "xlsx": ("read_excel", {"engine": "openpyxl"}),
    },
}

# Each library's name for a reading setting, and then any other that a user may have given it by.
CSV_ARGUMENTS: dict[str, dict[str, tuple[str, ...]]] = {
    "pandas": {
        "delimiter": ("sep", "delimiter"),
        "quote": ("quotechar", "quoting"),
        "escape": ("escapechar",),
        "skipInitialSpace": ("skipinitialspace",),
        "decimal": ("decimal", "thousands"),
        "encoding": ("encoding",),
    },
    "polars": {"delimiter": ("separator",), "quote": ("quote_char",), "encoding": ("encoding",)},
}


def csv_arguments(reading: Reading, library: str, given: Options) -> Options:
    arguments = {
        names[0]: reading[key]
        for key, names in CSV_ARGUMENTS[library].items()
        if key in reading and not given.keys() & set(names)
    }
    if arguments.get("encoding") == "utf-8":
        del arguments["encoding"]
    if arguments.get("quotechar") == "none":
        arguments.update(quotechar=None, quoting=csv.QUOTE_NONE)
    if arguments.get("quote_char") == "none":
        arguments["quote_char"] = None
    return arguments


def header_arguments(reading: Reading, library: str) -> Options:
    has_header = reading.get("headerRow") != 0
    if library == "polars":
        return {"has_header": has_header, "new_columns": reading.get("columns")}
    return {"header": 0 if has_header else None, "names": reading.get("columns")}


def sheet_arguments(reading: Reading, library: str, given: Options) -> Options:
    arguments = {} if "sheet_id" in given else {"sheet_name": reading["sheet"]}
    if library == "polars" or given.keys() & LAYOUT_ARGUMENTS:
        return arguments
    skipped = [*range(1, reading["headerRow"]), *reading.get("commentRows", ())]
    layout = {"skiprows": [number - 1 for number in skipped], "skipfooter": reading["footerRows"]}
    return {**arguments, **header_arguments(reading, library), **layout}


def read_frame(corpus: str, options: Options, library: str = "pandas", csv_defaults: Options | None = None) -> Any:
    path = os.path.join(root_of(corpus), options["file"])
    given = options.get("read", {})
    if "reader" in options:
        return load_object(options["reader"])(path, **given)
    function, implied = READERS[library][options["format"]]
    reading = options.get("reading", {})
    if function == "read_excel":
        implied = {**implied, **sheet_arguments(reading, library, given)}
    if function == "read_csv":
        implied = {**(csv_defaults or {}), **csv_arguments(reading, library, given)}
    sets_layout = function == "read_csv" and not given.keys() & LAYOUT_ARGUMENTS
    if sets_layout:
        implied.update(header_arguments(reading, library))

    def read(file: str) -> Any:
        source = records_only(file, reading) if sets_layout else file
        return getattr(importlib.import_module(library), function)(source, **{**implied, **given})

    # pandas reads a folder of Parquet parts by itself. Partitions are then categories, as in the user's own run.
    if "parts" not in options or (library == "pandas" and function == "read_parquet" and os.path.isdir(path)):
        return read(path)
    return read_parts(root_of(corpus), options["parts"], library, read)


def read_parts(root: str, parts: list[Options], library: str, read: Callable[[str], Any]) -> Any:
    """The parts that are there, one after another, with their partitions as columns."""
    module = importlib.import_module(library)
    there = [part for part in parts if os.path.exists(os.path.join(root, part["file"]))]
    frames = []
    for part in there or parts:
        frame = read(os.path.join(root, part["file"]))
        if library == "pandas":
            frames.append(frame.assign(**part["partition"]))
        else:
            frames.append(
                frame.with_columns(
                    module.lit(value, dtype=module.Int64 if isinstance(value, int) else None).alias(key)
                    for key, value in part["partition"].items()
                )
            )
    # A part without records has no types, and would take away those of the others.
    frames = [frame for frame in frames if len(frame)] or frames[:1]
    if library == "pandas":
        return module.concat(frames, ignore_index=True)
    return module.concat(frames, how="diagonal_relaxed")


def record_numbers(frame: Any, labels: list[Any]) -> list[int | None]:
    """The records, from 1, that these labels of a pandas index stand for."""
    if not frame.index.is_unique or frame.index.nlevels > 1:
        return [None] * len(labels)
    return [int(place) + 1 if place >= 0 else None for place in frame.index.get_indexer(labels)]
