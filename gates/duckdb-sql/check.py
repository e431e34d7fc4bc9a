"""Runs queries that return the bad rows. Each row that comes back is a blocker with the query's name."""

from __future__ import annotations

import os

import duckdb
from preset_kit.blockers import Blocker
from preset_kit.loading import root_of
from preset_kit.sql_text import quoted
from sql_tables import Settings, files_of, mentions, source_of, tables_of

Connection = duckdb.DuckDBPyConnection


def load(connection: Connection, tables: dict[str, Settings], types: str) -> list[Blocker]:
    blockers = []
    for name, data in tables.items():
        if not files_of(data):
            blockers.append({"code": "missing-file", "file": data["file"]})
            continue
        try:
            connection.execute(f"CREATE TABLE {quoted(name)} AS {source_of(data, types)}")
        except (duckdb.InvalidInputException, duckdb.ConversionException) as error:
            blockers.append({"code": "unparseable", "file": data["file"], "message": str(error).split("\n")[0]})
    return blockers


def columns_of(connection: Connection, table: str) -> list[str]:
    return [str(row[0]) for row in connection.execute(f"DESCRIBE {quoted(table)}").fetchall()]


def records_of(connection: Connection, columns: list[str], names: list[str]) -> tuple[str, dict[int, list[int]]] | None:
    """The one table that the bad rows came from, and for each of them the records that hold the same values."""
    shared = {name: [one for one in columns_of(connection, name) if one in columns] for name in names}
    widest = max(map(len, shared.values()), default=0)
    found = []
    for name in (name for name in names if len(shared[name]) == widest > 0):
        same = [f"t.{one}::VARCHAR IS NOT DISTINCT FROM b.{one}::VARCHAR" for one in map(quoted, shared[name])]
        # Values that many records share name no record, unless they are the whole of it.
        is_whole = widest == len(columns_of(connection, name))
        keys = ", ".join(f"t.{one}::VARCHAR AS {one}" for one in map(quoted, shared[name]))
        groups = f"SELECT {keys}, list(t.rowid + 1) AS gatespike_rows FROM {quoted(name)} t GROUP BY ALL"
        matches = connection.execute(
            f"SELECT b.rowid, t.gatespike_rows FROM gatespike_bad b JOIN ({groups}) t ON {' AND '.join(same)} "
            f"WHERE len(t.gatespike_rows) {'> 0' if is_whole else '= 1'}"
        ).fetchall()
        found.append((name, dict(matches)))
    matched = [one for one in found if one[1]] or found
    return matched[0] if len(matched) == 1 else None


def run(connection: Connection, query: Settings, tables: dict[str, Settings]) -> list[Blocker]:
    statements = connection.extract_statements(query["sql"])
    if not statements or statements[-1].type != duckdb.StatementType.SELECT:
        raise duckdb.Error("it must end with a SELECT that returns the bad rows.")
    *before, last = statements
    for statement in before:
        connection.execute(statement)
    connection.execute("DROP TABLE IF EXISTS gatespike_bad")
    connection.execute(f"CREATE TEMP TABLE gatespike_bad AS {last.query}")
    rows = connection.execute("SELECT COLUMNS(*)::VARCHAR FROM gatespike_bad").fetchall()
    if not rows:
        return []
    columns = columns_of(connection, "gatespike_bad")
    if rows == [("0",)] and columns[0].lower().startswith("count"):
        raise duckdb.Error("it counts the bad rows, so it returns a row even when there is none. Select the rows.")
    mentioned = [name for name in tables if mentions(query["sql"], name)]
    table, records = records_of(connection, columns, mentioned) or ("", {})
    common = {"code": query["name"], "field": query.get("field"), "severity": query.get("severity")}
    blockers, seen = [], set()
    for index, values in enumerate(rows):
        if index in records and values in seen:
            continue
        seen.add(values)
        message = ", ".join(f"{column}={'NULL' if value is None else value}" for column, value in zip(columns, values))
        blocker = {**common, "file": tables[table]["file"] if table else None, "message": message[:300]}
        blockers += [{**blocker, "row": row} for row in records.get(index, [None])]
    return blockers


def check(corpus: str, options: Settings) -> list[Blocker]:
    # A query that names a file itself reads the copy's.
    os.chdir(root_of(corpus))
    text = "\n".join([options["setup"], *(query["sql"] for query in options["queries"])])
    tables = {name: data for name, data in tables_of(corpus, options["corpora"]).items() if mentions(text, name)}
    spill = os.environ["GATESPIKE_SCRATCH"]
    connection = duckdb.connect(config={"threads": 1, "temp_directory": spill, "autoinstall_known_extensions": False})
    connection.execute("SET TimeZone = 'UTC'")
    blockers = load(connection, tables, options["types"])
    if blockers:
        return blockers
    connection.execute(options["setup"])
    for query in options["queries"]:
        try:
            blockers += run(connection, query, tables)
        except duckdb.Error as error:
            raise RuntimeError(f'query "{query["name"]}": {str(error).splitlines()[0]}') from error
    return blockers
