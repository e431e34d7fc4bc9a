"""Connects Soda to a copy. Files go into an in-memory DuckDB, as when Soda is given a file as its database."""

from __future__ import annotations

import contextlib
import os
from typing import Any

from preset_kit.blockers import Options
from preset_kit.dialect import LAYOUT_ARGUMENTS, records_only
from preset_kit.loading import root_of
from preset_kit.sql_text import literal, pattern_of, quoted

# Soda for Postgres is installed without it.
with contextlib.suppress(ImportError):
    import duckdb

READERS = {"csv": "read_csv", "tsv": "read_csv", "json": "read_json", "jsonl": "read_json", "parquet": "read_parquet"}


def query_of(root: str, table: Options) -> str:
    reading = table.get("reading", {})

    def source_of(path: str) -> str:
        return pattern_of(path if table["read"].keys() & LAYOUT_ARGUMENTS else records_only(path, reading))

    source: str | list[str] = source_of(os.path.join(root, table["file"]))
    declared = {key: reading[key].replace("none", "") for key in ("quote", "escape") if key in reading}
    arguments = {**declared, **table["read"]}
    if "parts" in table:
        paths = [os.path.join(root, part["file"]) for part in table["parts"]]
        source = [source_of(path) for path in list(filter(os.path.exists, paths)) or paths]
        arguments = {"union_by_name": True, "hive_partitioning": bool(table["parts"][0]["partition"]), **arguments}
    given = "".join(f", {quoted(key)} = {literal(value)}" for key, value in arguments.items())
    return f"SELECT * FROM {READERS[table['format']]}({literal(source)}{given})"


def engine_of(options: Options) -> str:
    return str(options.get("database", {}).get("engine", "files"))


def postgres_settings(user_key: str) -> Options:
    """The copy's, from the PG* variables. Soda 3's driver takes the password from there by itself."""
    names = {"host": "PGHOST", "port": "PGPORT", user_key: "PGUSER", "database": "PGDATABASE", "sslmode": "PGSSLMODE"}
    return {"password": "", **{key: os.environ[name] for key, name in names.items() if name in os.environ}}


def connect(corpus: str, options: Options) -> Any:
    # One thread adds floating-point numbers in one order, and leaves the other cores to other replays.
    config: Options = {"threads": 1, "temp_directory": os.environ["GATESPIKE_SCRATCH"]}
    if database := options.get("database"):
        path = os.path.join(corpus, database["file"]) if os.path.isdir(corpus) else corpus
        connection = duckdb.connect(path, read_only=True, config=config)
        connection.execute(f"SET schema = {literal(database['schema'])}")
        return connection
    connection = duckdb.connect(":memory:", config=config)
    for name, table in options["tables"].items():
        connection.execute(f"CREATE TABLE {quoted(name)} AS {query_of(root_of(corpus), table)}")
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
    place = quoted(database, schema)
    connection.execute(f"ATTACH IF NOT EXISTS ':memory:' AS {quoted(database)}")
    connection.execute(f"CREATE SCHEMA IF NOT EXISTS {place}")
    for name in map(quoted, options["tables"]):
        connection.execute(f"CREATE VIEW IF NOT EXISTS {place}.{name} AS SELECT * FROM memory.main.{name}")


def file_of(table: str | None, options: Options) -> str | None:
    files = {name.lower(): each["file"] for name, each in options["tables"].items()}
    return files.get((table or "").strip('"').lower())
