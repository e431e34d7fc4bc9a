"""Loads a copy's data files into DuckDB."""

from __future__ import annotations

import os
import re
from typing import Any

from preset_kit.dialect import records_only
from preset_kit.sql_text import literal, pattern_of, quoted

Settings = dict[str, Any]

ENCODINGS = {"utf-16le": "utf-16", "windows-1252": "latin-1"}


def mentions(sql: str, name: str) -> bool:
    code = re.sub(r"('(?:[^']|'')*')|--[^\n]*|/\*.*?\*/", lambda found: found[1] or " ", sql, flags=re.DOTALL)
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", code, re.IGNORECASE) is not None


def tables_of(corpus: str, corpora: list[Settings]) -> dict[str, Settings]:
    """Each file under its table's name: its stem, or its whole path where two stems are the same.

    A folder of parts is a table as well, under the folder's name.
    """

    def misfit(one: Settings) -> tuple[bool, float]:
        gone = [data for data in one["files"] if not os.path.exists(data["file"])]
        return one["name"] != os.path.basename(corpus), len(gone) / len(one["files"])

    files = min(corpora, key=misfit)["files"]
    stems = [stem_of(data["file"]) for data in files]
    names = [stem if stems.count(stem) == 1 else re.sub(r"\W", "_", data["file"]) for stem, data in zip(stems, files)]
    folders: dict[str, Settings] = {}
    for data in files:
        if "folder" in data:
            name = stem_of(corpus if data["folder"] == "." else data["folder"])
            folders.setdefault(name, {**data, "file": data["folder"], "parts": []})["parts"].append(data["file"])
    return {**folders, **dict(zip(names, files))}


def stem_of(file: str) -> str:
    name = re.sub(r"(?i)\.gz$", "", os.path.basename(file))
    return re.sub(r"\W", "_", os.path.splitext(name)[0]).lower()


def files_of(data: Settings) -> list[str]:
    """The table's file, or those of its parts, as far as they are there."""
    return [file for file in data.get("parts", [data["file"]]) if os.path.exists(file)]


def source_of(data: Settings, types: str) -> str:
    """The query that reads a file. A CSV file's dialect is the accepted file's, or DuckDB would adapt to a defect."""
    files = ["./" + path for path in files_of(data)]
    if data["format"] in ("csv", "tsv"):
        files = [records_only(path, data) for path in files]
    paths = ", ".join(literal(pattern_of(path)) for path in files)
    if "parts" in data:
        file = f"[{paths}], union_by_name = true, hive_partitioning = {'=' in os.path.dirname(data['parts'][0])}"
    else:
        file = f"{paths}, hive_partitioning = false"
    if data["format"] == "parquet":
        return f"SELECT * FROM read_parquet({file})"
    if data["format"] in ("json", "jsonl"):
        form = "newline_delimited" if data["format"] == "jsonl" else "auto"
        read = f"read_json({file}, format = '{form}', sample_size = -1)"
        if data.get("records", ".") == ".":
            return f"SELECT * FROM {read}"
        path = quoted(*data["records"].split("."))
        return f"SELECT unnest(record) FROM (SELECT unnest(document.{path}) AS record FROM {read} document)"
    quote = data.get("quote", '"').replace("none", "")
    options = {
        "delim": literal(data.get("delimiter", "\t" if data["format"] == "tsv" else ",")),
        "quote": literal(quote),
        "escape": literal(data.get("escape", quote)),
        "comment": "''",
        "header": data.get("headerRow", 1) > 0,
        "skip": 0,
        "encoding": literal(ENCODINGS.get(data.get("encoding", ""), "utf-8")),
        "decimal_separator": literal(data.get("decimal", ".")),
        "null_padding": data.get("ragged", False),
        "all_varchar": types == "text",
        "sample_size": -1,
    }
    if "columns" in data:
        options["names"] = literal(data["columns"])
    return f"SELECT * FROM read_csv({file}, {', '.join(f'{key} = {value}' for key, value in options.items())})"
