"""Loads a copy's data files into DuckDB."""

from __future__ import annotations

import os
import re
from typing import Any

Settings = dict[str, Any]

ENCODINGS = {"utf-16le": "utf-16", "windows-1252": "latin-1"}


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def mentions(sql: str, name: str) -> bool:
    code = re.sub(r"('(?:[^']|'')*')|--[^\n]*|/\*.*?\*/", lambda found: found[1] or " ", sql, flags=re.DOTALL)
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", code, re.IGNORECASE) is not None


def tables_of(corpus: str, corpora: list[Settings]) -> dict[str, Settings]:
    """Each file under its table's name: its stem, or its whole path where two stems are the same."""

    def misfit(one: Settings) -> tuple[bool, float]:
        gone = [data for data in one["files"] if not os.path.exists(data["file"])]
        return one["name"] != os.path.basename(corpus), len(gone) / len(one["files"])

    files = min(corpora, key=misfit)["files"]
    stems = [re.sub(r"\W", "_", os.path.splitext(os.path.basename(data["file"]))[0]).lower() for data in files]
    names = [stem if stems.count(stem) == 1 else re.sub(r"\W", "_", data["file"]) for stem, data in zip(stems, files)]
    return dict(zip(names, files))


def source_of(data: Settings, types: str) -> str:
    """The query that reads a file. A CSV file's dialect is the accepted file's, or DuckDB would adapt to a defect."""
    # DuckDB takes a file's name for a glob.
    file = literal(re.sub(r"[*?\[]", r"[\g<0>]", "./" + data["file"]))
    if data["format"] == "parquet":
        return f"SELECT * FROM read_parquet({file}, hive_partitioning = false)"
    if data["format"] in ("json", "jsonl"):
        form = "newline_delimited" if data["format"] == "jsonl" else "auto"
        read = f"read_json({file}, format = '{form}', sample_size = -1, hive_partitioning = false)"
        if data.get("records", ".") == ".":
            return f"SELECT * FROM {read}"
        path = ".".join(map(identifier, data["records"].split(".")))
        return f"SELECT unnest(record) FROM (SELECT unnest(document.{path}) AS record FROM {read} document)"
    quote, header_row = data.get("quote", '"').replace("none", ""), data.get("headerRow", 1)
    options = {
        "delim": literal(data.get("delimiter", "\t" if data["format"] == "tsv" else ",")),
        "quote": literal(quote),
        "escape": literal(quote),
        "comment": "''",
        "header": header_row > 0,
        "skip": max(header_row - 1, 0),
        "encoding": literal(ENCODINGS.get(data.get("encoding", ""), "utf-8")),
        "decimal_separator": literal(data.get("decimal", ".")),
        "null_padding": data.get("ragged", False),
        "all_varchar": types == "text",
        "sample_size": -1,
        "hive_partitioning": False,
    }
    return f"SELECT * FROM read_csv({file}, {', '.join(f'{key} = {value}' for key, value in options.items())})"
