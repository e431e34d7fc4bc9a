"""Verifies data contracts with Soda 4."""

from __future__ import annotations

import os
from typing import Any

from preset_kit.findings import Blocker, Options, blocker, settle
from ruamel.yaml import YAML
from soda_core.common.yaml import ContractYamlSource
from soda_core.contracts.contract_verification import ContractVerificationSession
from soda_duckdb.common.data_sources.duckdb_data_source import DuckDBDataSourceImpl
from soda_tables import connect, file_of, show_in


def fields_of(definition: Any) -> list[Any]:
    """A duplicate check over several columns has them only in its own text."""
    if definition.column_name or definition.type != "duplicate":
        return [definition.column_name]
    return list(YAML(typ="safe").load(definition.definition)["checks"][0].get("columns", []))


def check(corpus: str, options: Options) -> list[Blocker]:
    datasets = [dataset.split("/") for dataset in options["datasets"]]
    connection = connect(corpus, options)
    for _source, *prefix, _table in (parts for parts in datasets if len(parts) > 2):
        # On DuckDB, Soda looks up columns under the first part alone, and queries under all of them.
        show_in(connection, "memory", prefix[0], options)
        if len(prefix) == 2:
            show_in(connection, prefix[0], prefix[1], options)
    blockers: list[Blocker] = []
    failures: list[str] = []
    for path, parts in zip(options["checks"], datasets):
        session = ContractVerificationSession.execute(
            contract_yaml_sources=[ContractYamlSource.from_file_path(path)],
            data_source_impls=[DuckDBDataSourceImpl.from_existing_cursor(connection.cursor(), parts[0])],
            variables=options.get("variables"),
        )
        results = [result for contract in session.contract_verification_results for result in contract.check_results]
        for result in results:
            if result.outcome.name in ("FAILED", "WARN"):
                found, file = result.check, file_of(parts[-1], options)
                warning = result.outcome.name == "WARN"
                blockers.append(blocker(found.type, found.name, file, fields_of(found), warning=warning))
        skipped = [f"Not evaluated: {each.check.name}" for each in results if each.outcome.name == "NOT_EVALUATED"]
        empty = [] if results else [f"Soda found no check to run in {os.path.basename(path)}."]
        failures += session.get_errors() or skipped or empty
    return settle(blockers, failures)
