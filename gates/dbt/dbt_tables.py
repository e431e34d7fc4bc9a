"""Works on the built database, through dbt's own connection: makes tables of its views, and lists what it holds."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

from preset_kit.sql_text import quoted

DEFAULT_SCHEMAS = {"duckdb": "main", "postgres": "public"}
OWN = "table_catalog = current_database() and table_schema not in ('pg_catalog', 'information_schema')"
POSTGRES_VIEWS = """
    select n.nspname, c.relname, case c.relkind when 'm' then 'materialized view' else 'view' end
    from pg_class c join pg_namespace n on n.oid = c.relnamespace
    where c.relkind in ('v', 'm') and n.nspname not in ('pg_catalog', 'information_schema')
      and not exists (select from pg_depend where objid = c.oid and deptype = 'e')
    order by 1, 2"""
DUCKDB_VIEWS = f"""
    select table_schema, table_name, 'view' from information_schema.tables
    where {OWN} and table_type = 'VIEW' order by 1, 2"""


@dataclass
class Table:
    schema: str
    table: str
    # As a gate names it.
    name: str
    types: dict[str, str] = field(default_factory=dict)


class Database:
    def __init__(self, adapter: Any) -> None:
        self.adapter = adapter
        self.engine: str = adapter.type()
        # Why a relation is not there, by its schema and name in lower case.
        self.faults: dict[tuple[str, str], str] = {}

    def run(self, sql: str) -> list[Any]:
        with self.adapter.connection_named("gatespike"):
            _, cursor = self.adapter.connections.add_query(sql, auto_begin=True)
            rows = cursor.fetchall() if sql.lstrip().startswith("select") else []
            self.adapter.commit_if_has_connection()
        return list(rows)

    def named(self, *names: str) -> str:
        """With its database, which on DuckDB may be called as the schema is."""
        return quoted(self.adapter.config.credentials.database, *names)

    def copy(self, relation: Any, schema: str, table: str, known_as: str) -> bool:
        """Whether it could be read. A view may fail only then."""
        place = self.named(schema) if self.engine == "duckdb" else quoted(schema)
        try:
            self.run(f"create schema if not exists {place}")
            self.run(f"create table {self.named(schema, table)} as select * from {relation}")
        except Exception as error:
            self.faults[schema.lower(), known_as.lower()] = str(error)
            return False
        return True

    def make_tables_of_views(self) -> None:
        """Every view goes, since on Postgres one that stayed would stop a defect that drops a column under it."""
        views = self.run(POSTGRES_VIEWS if self.engine == "postgres" else DUCKDB_VIEWS)
        copies = [(schema, f"gatespike_{at}", view) for at, (schema, view, _) in enumerate(views)]
        made = [
            (schema, copy, view)
            for schema, copy, view in copies
            if self.copy(self.named(schema, view), schema, copy, view)
        ]
        for schema, view, kind in views:
            self.run(f"drop {kind} if exists {self.named(schema, view)} cascade")
        for schema, copy, view in made:
            self.run(f"alter table {self.named(schema, copy)} rename to {quoted(view)}")

    def tables(self) -> list[Table]:
        tables: dict[tuple[str, str], Table] = {}
        for schema, table, column, kind in self.run(
            f"""select table_schema, table_name, column_name, data_type from information_schema.columns
                where {OWN} order by 1, 2, ordinal_position"""
        ):
            name = table if schema == DEFAULT_SCHEMAS[self.engine] else f"{schema}.{table}"
            tables.setdefault((schema, table), Table(schema, table, name)).types[column] = kind
        return list(tables.values())

    def columns_of_the_build(self, table: Table, seconds: float, invocation: str) -> list[str]:
        """The columns that hold the time of a build which began so long ago, or its id."""
        since = f"now() - interval '{math.ceil(seconds) + 1} seconds'"
        tests = {}
        for column, kind in table.types.items():
            value = quoted(column)
            if kind.lower().startswith("timestamp"):
                in_utc = f"{value} between timezone('UTC', {since}) and timezone('UTC', now())"
                tests[column] = f"bool_or(cast({value} as timestamptz) between {since} and now() or {in_utc})"
            elif kind.lower() in ("varchar", "text", "character varying"):
                tests[column] = f"bool_or({value} = '{invocation}')"
        if not tests:
            return []
        [found] = self.run(f"select {', '.join(tests.values())} from {self.named(table.schema, table.table)}")
        columns = [column for at, column in enumerate(tests) if found[at]]
        # A snapshot's id is a digest of its time.
        return columns + (["dbt_scd_id"] if "dbt_updated_at" in columns and "dbt_scd_id" in table.types else [])
