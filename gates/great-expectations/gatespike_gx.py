"""Validates one file with a Great Expectations 1.x suite, as a pandas batch in a context that writes nothing."""

from __future__ import annotations

import contextlib
import functools
import io
import json
import os
from typing import Any

import great_expectations as gx
import pandas
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration
from preset_kit.findings import ROW_LIMIT, Blocker, Options, ToolFailure, blocker, settle
from preset_kit.frames import read_frame, record_numbers
from preset_kit.loading import load_object

SEVERITIES = ["info", "warning", "critical"]


def new_batch_definition() -> Any:
    context: Any = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = {"globally": False}
    asset = context.data_sources.add_pandas("corpus").add_dataframe_asset("file")
    return asset.add_batch_definition_whole_dataframe("whole")


# Made once and used only after a fork, because a validator that has seen a batch answers from its cache.
unused_batch_definition = functools.cache(new_batch_definition)


@functools.cache
def load_suite(path: str, name: str | None) -> Any:
    if name:
        unused_batch_definition()  # A suite can be built only while there is a context.
        suite = load_object({"path": path, "name": name})
        suite = suite() if callable(suite) else suite
        if not isinstance(suite, gx.ExpectationSuite):
            raise ToolFailure(f"{name} is not an ExpectationSuite.")
        return suite
    with open(path, encoding="utf-8-sig") as file:
        written = json.load(file)
    label = os.path.basename(path)
    if not isinstance(written, dict) or not isinstance(written.get("expectations"), list):
        raise ToolFailure(f'{label} is not an expectation suite: it has no "expectations" list.')
    if "expectation_suite_name" in written:
        raise ToolFailure(f"{label} is a suite of Great Expectations 0.x. Save it again with 1.x.")
    suite = gx.ExpectationSuite(name=written.get("name", "suite"), suite_parameters=written.get("suite_parameters"))
    # The constructor would log an expectation that it cannot build, and leave it out.
    suite.expectations = [ExpectationConfiguration(**each).to_domain_obj() for each in written["expectations"]]
    return suite


def exceptions_of(result: Any) -> list[str]:
    """`exception_info` is one record, or a record for each metric that raised."""
    info = result.exception_info or {}
    records = [info] if "raised_exception" in info else info.values()
    return [str(record["exception_message"]) for record in records if record["raised_exception"]]


def fields_of(arguments: Options) -> list[Any]:
    return arguments.get("column_list") or [arguments.get(key) for key in ("column", "column_A", "column_B")]


def message_of(details: Options) -> str:
    if "unexpected_count" in details:
        return f"{details['unexpected_count']} of {details.get('element_count')} values are unexpected"
    return f"observed {details['observed_value']}"[:500] if "observed_value" in details else "failed"


def judge(definition: Any, suite: Any, frame: Any, options: Options) -> list[Blocker]:
    batch = definition.get_batch({"dataframe": frame})
    results = batch.validate(suite, result_format="COMPLETE", expectation_parameters=options.get("parameters")).results
    least = SEVERITIES.index(options.get("failOn", "critical"))
    blockers, failures = [], []
    for result in results:
        config = result.expectation_config
        # An expectation that raised also has `success: false`.
        if raised := exceptions_of(result):
            failures += [f"{config.type} raised: {message}" for message in raised]
        elif not result.success:
            severity = getattr(config, "severity", None) or "critical"
            warning = SEVERITIES.index(getattr(severity, "value", severity)) < least
            labels = [] if "reader" in options else (result.result.get("unexpected_index_list") or [])[:ROW_LIMIT]
            plain = [label for label in labels if not isinstance(label, dict)]
            message, fields = message_of(result.result), fields_of(config.kwargs)
            for row in record_numbers(frame, plain) or [None]:
                blockers.append(blocker(config.type, message, options["file"], fields, row, warning))
    return settle(blockers, failures)


def check(corpus: str, options: Options) -> list[Blocker]:
    definition = unused_batch_definition()
    suite = load_suite(options["suite"]["path"], options["suite"].get("name"))
    return judge(definition, suite, read_frame(corpus, options), options)


def warm_up(options: Options) -> None:
    kinds: Any = gx.expectations
    dummy = [
        kinds.ExpectColumnValuesToBeUnique(column="a"),
        kinds.ExpectColumnValuesToNotBeNull(column="b"),
        kinds.ExpectColumnValuesToBeBetween(column="a", min_value=2),
        kinds.ExpectColumnValuesToBeInSet(column="b", value_set=["y"]),
        kinds.ExpectColumnValuesToMatchRegex(column="b", regex="y"),
    ]
    definition = new_batch_definition()
    frame = pandas.read_csv(io.StringIO("a,b\n1,x\n1,\n"))
    judge(definition, gx.ExpectationSuite(name="dummy", expectations=dummy), frame, {"file": "dummy.csv"})
    unused_batch_definition()
    # A broken suite is reported by each call, as it is in a fresh process.
    with contextlib.suppress(Exception):
        load_suite(options["suite"]["path"], options["suite"].get("name"))
