"""Loads the copy's files into an in-memory DuckDB, as Soda does for a file that is given as its database."""

from __future__ import annotations

import os
from typing import Any

import duckdb
from preset_kit.findings import Options
from preset_kit.loading import root_of

READERS = {"csv": "read_csv", "tsv": "read_csv", "json": "read_json", "jsonl": "read_json", "parquet": "read_parquet"}


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else "NULL" if value is None else str(value)


def connect(corpus: str, options: Options, schemas: set[str]) -> Any:
    """Each table is in `main`, and can also be seen from each of `schemas`."""
    # One thread adds floating-point numbers in one order, and leaves the other cores to other replays.
    connection = duckdb.connect(":memory:", config={"threads": 1})
    for name, table in options["tables"].items():
        # DuckDB takes a path as a glob.
        path = "".join(f"[{char}]" if char in "*?[" else char for char in os.path.join(root_of(corpus), table["file"]))
        given = "".join(f", {quoted(key)} = {literal(value)}" for key, value in table["read"].items())
        source = f"{READERS[table['format']]}({literal(path)}{given})"
        connection.execute(f"CREATE TABLE {quoted(name)} AS SELECT * FROM {source}")
        for schema in map(quoted, sorted(schemas - {"main"})):
            connection.execute(f"CREATE SCHEMA IF NOT EXISTS {schema}")
            connection.execute(f"CREATE TABLE {schema}.{quoted(name)} AS SELECT * FROM main.{quoted(name)}")
    return connection


def file_of(table: str | None, options: Options) -> str | None:
    files = {name.lower(): each["file"] for name, each in options["tables"].items()}
    return files.get((table or "").strip('"').lower())
