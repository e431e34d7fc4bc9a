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


def query_of(path: str, table: Options) -> str:
    # DuckDB takes a path as a glob.
    pattern = "".join(f"[{char}]" if char in "*?[" else char for char in path)
    given = "".join(f", {quoted(key)} = {literal(value)}" for key, value in table["read"].items())
    return f"SELECT * FROM {READERS[table['format']]}({literal(pattern)}{given})"


def connect(corpus: str, options: Options) -> Any:
    # One thread adds floating-point numbers in one order, and leaves the other cores to other replays.
    connection = duckdb.connect(":memory:", config={"threads": 1, "temp_directory": os.environ["GATESPIKE_SCRATCH"]})
    for name, table in options["tables"].items():
        path = os.path.join(root_of(corpus), table["file"])
        connection.execute(f"CREATE TABLE {quoted(name)} AS {query_of(path, table)}")
        # DuckDB takes every column of a bare header for text. In a warehouse, an empty table keeps its types.
        if not connection.execute(f"SELECT 1 FROM {quoted(name)} LIMIT 1").fetchall():
            typed = f"{query_of(table['accepted'], table)} LIMIT 0"
            if connection.sql(typed).columns == connection.sql(f"SELECT * FROM {quoted(name)}").columns:
                connection.execute(f"CREATE OR REPLACE TABLE {quoted(name)} AS {typed}")
    return connection


def show_in(connection: Any, database: str, schema: str, options: Options) -> None:
    """Makes every table visible in another place too."""
    if (database, schema) == ("memory", "main"):
        return
    place = f"{quoted(database)}.{quoted(schema)}"
    connection.execute(f"ATTACH IF NOT EXISTS ':memory:' AS {quoted(database)}")
    connection.execute(f"CREATE SCHEMA IF NOT EXISTS {place}")
    for name in map(quoted, options["tables"]):
        connection.execute(f"CREATE VIEW IF NOT EXISTS {place}.{name} AS SELECT * FROM memory.main.{name}")


def file_of(table: str | None, options: Options) -> str | None:
    files = {name.lower(): each["file"] for name, each in options["tables"].items()}
    return files.get((table or "").strip('"').lower())
