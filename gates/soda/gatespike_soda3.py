"""Runs SodaCL checks files with Soda 3."""

from __future__ import annotations

import json
import re
from typing import Any

from preset_kit.blockers import Blocker, Options, blocker, settle
from soda.common.config_helper import ConfigHelper
from soda_tables import connect, engine_of, file_of, postgres_settings

# Soda 3 reads its telemetry setting at import, from a file in the home folder that it would otherwise write.
ConfigHelper.load_config = lambda _: {"send_anonymous_usage_stats": False, "user_cookie_id": ""}

from soda.scan import Scan  # noqa: E402

CODES = {"UserDefinedFailedRowsCheck": "failed_rows", "UserDefinedFailedRowsExpressionCheck": "failed_rows"}


def code_of(result: Any) -> str:
    kind = type(result).__name__
    from_class = re.sub(r"(?<=.)([A-Z])", r"_\1", kind.removesuffix("Check")).lower()
    return str(getattr(result.check_cfg, "metric_name", None) or CODES.get(kind, from_class))


def fields_of(settings: Any) -> list[str]:
    names = getattr(settings, "source_column_names", None) or getattr(settings, "metric_args", None)
    names = names or [getattr(settings, "column_name", None)]
    return [name.strip('"') for name in names if isinstance(name, str)]


def complaint_of(log: Any) -> str:
    place = log.location
    return f"{place.file_path}, line {place.line}: {log.message}" if place and place.line else str(log.message)


def check(corpus: str, options: Options) -> list[Blocker]:
    scan = Scan()
    scan.disable_telemetry()
    if engine_of(options) == "postgres":
        settings = {"type": "postgres", "schema": options["database"]["schema"], **postgres_settings("username")}
        scan.add_configuration_yaml_str(json.dumps({"data_source postgres": settings}))
        scan.set_data_source_name("postgres")
    else:
        scan.add_duckdb_connection(connect(corpus, options))
        scan.set_data_source_name("duckdb")
    scan.add_variables(options.get("variables", {}))
    for path in options["checks"]:
        scan.add_sodacl_yaml_file(path)
    scan.execute()

    blockers = []
    for result in scan._checks:
        outcome = result.outcome.value if result.outcome else None
        if outcome in ("fail", "warn"):
            file = file_of(result.partition.table.table_name if result.partition else None, options)
            fields = fields_of(result.check_cfg)
            blockers.append(blocker(code_of(result), result.name, file, fields, warning=outcome == "warn"))
    failures = [complaint_of(log) for log in scan.get_error_logs()]
    if not failures:
        failures = [f"Not evaluated: {result.name}" for result in scan._checks if result.outcome is None]
    if not scan._checks and not failures:
        failures = ["Soda found no check to run."]
    return settle(blockers, failures)
