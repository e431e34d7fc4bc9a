"""Verifies data contracts with Soda 4."""

from __future__ import annotations

import contextlib
import json
import os
import re
from typing import Any

from preset_kit.blockers import Blocker, Options, blocker, settle
from ruamel.yaml import YAML
from soda_core.common.yaml import ContractYamlSource
from soda_core.contracts.contract_verification import ContractVerificationSession
from soda_tables import connect, engine_of, file_of, postgres_settings, show_in

# Only one of the two adapters need be installed.
with contextlib.suppress(ImportError):
    from soda_postgres.common.data_sources.postgres_data_source import PostgresDataSourceImpl
    from soda_postgres.common.data_sources.postgres_data_source_connection import PostgresDataSource
with contextlib.suppress(ImportError):
    from soda_duckdb.common.data_sources.duckdb_data_source import DuckDBDataSourceImpl


def fields_of(definition: Any) -> list[Any]:
    """A duplicate check over several columns has them only in its own text."""
    if definition.column_name or definition.type != "duplicate":
        return [definition.column_name]
    return list(YAML(typ="safe").load(definition.definition)["checks"][0].get("columns", []))


def on_postgres(path: str, parts: list[str]) -> tuple[Any, Any]:
    """The contract, with the copy in the place of the database that it names, and Soda's adapter for the copy."""
    with open(path, encoding="utf-8-sig") as file:
        text = file.read()
    if len(parts) == 4:
        dataset = json.dumps("/".join([parts[0], os.environ["PGDATABASE"], *parts[2:]]))
        text = re.sub(r"""(?m)^["']?dataset["']? *:.*$""", lambda _: f"dataset: {dataset}", text, count=1)
    settings = {**postgres_settings("user"), "password": os.environ.get("PGPASSWORD", "")}
    adapter = PostgresDataSourceImpl(PostgresDataSource(name=parts[0], connection=settings))
    return ContractYamlSource.from_str(text, file_path=path), adapter


def on_duckdb(path: str, parts: list[str], connection: Any) -> tuple[Any, Any]:
    adapter = DuckDBDataSourceImpl.from_existing_cursor(connection.cursor(), parts[0])
    return ContractYamlSource.from_file_path(path), adapter


def check(corpus: str, options: Options) -> list[Blocker]:
    datasets = [dataset.split("/") for dataset in options["datasets"]]
    engine = engine_of(options)
    connection = None if engine == "postgres" else connect(corpus, options)
    for _source, *prefix, _table in (parts for parts in datasets if len(parts) > 2 and engine == "files"):
        # On DuckDB, Soda looks up columns under the first part alone, and queries under all of them.
        show_in(connection, "memory", prefix[0], options)
        if len(prefix) == 2:
            show_in(connection, prefix[0], prefix[1], options)
    blockers: list[Blocker] = []
    failures: list[str] = []
    for path, parts in zip(options["checks"], datasets):
        source, adapter = on_duckdb(path, parts, connection) if connection else on_postgres(path, parts)
        session = ContractVerificationSession.execute(
            contract_yaml_sources=[source],
            data_source_impls=[adapter],
            variables=options.get("variables"),
        )
        results = [result for contract in session.contract_verification_results for result in contract.check_results]
        for result in results:
            if result.outcome.name in ("FAILED", "WARN"):
                found = result.check
                file = file_of(".".join(parts[-2:]), options) or file_of(parts[-1], options)
                warning = result.outcome.name == "WARN"
                blockers.append(blocker(found.type, found.name, file, fields_of(found), warning=warning))
        skipped = [f"Not evaluated: {each.check.name}" for each in results if each.outcome.name == "NOT_EVALUATED"]
        empty = [] if results else [f"Soda found no check to run in {os.path.basename(path)}."]
        failures += session.get_errors() or skipped or empty
    return settle(blockers, failures)
