"""Validates one file with a Great Expectations 1.x suite, as a pandas batch in a context that writes nothing."""

from __future__ import annotations

import contextlib
import functools
import inspect
import io
import json
import os
from typing import Any

import great_expectations as gx
import gx_function
import pandas
from great_expectations.data_context.data_context.context_factory import set_context
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration
from preset_kit.blockers import ROW_LIMIT, Blocker, Options, ToolFailure, blocker, settle
from preset_kit.frames import read_frame, record_numbers
from preset_kit.loading import load_object, root_of

SEVERITIES = ["info", "warning", "critical"]
OLD_SUITE = (
    "it is a suite of Great Expectations 0.x, and the preset runs only 1.x. "
    "Measure it through the command that runs it: gatespike survey -- COMMAND"
)


class Workspace:
    """A context, with a place in it for one data frame."""

    def __init__(self) -> None:
        context: Any = gx.get_context(mode="ephemeral")
        context.variables.progress_bars = {"globally": False}
        self.context = context
        asset = context.data_sources.add_pandas("corpus").add_dataframe_asset("file")
        self.definition = asset.add_batch_definition_whole_dataframe("whole")

    def batch_of(self, frame: Any) -> Any:
        # A batch looks for its data in the newest context, which may by now be the user's own.
        set_context(self.context)
        return self.definition.get_batch({"dataframe": frame})


# Made once and used only after a fork, because a validator that has seen a batch answers from its cache.
unused_workspace = functools.cache(Workspace)


def load_python(path: str, name: str) -> Any:
    # A suite can be built only while there is a context.
    context = unused_workspace().context
    value = load_object({"path": path, "name": name})
    if callable(value) and gx_function.needs_data(value):
        return value
    made = gx_function.call(value, context) if callable(value) else value
    if isinstance(made, gx.ExpectationSuite):
        return made
    if gx_function.results_in(made) is None:
        raise gx_function.wrong_return(name, made)
    if callable(value) and gx_function.data_parameter(value):
        return value
    raise ToolFailure(f"{name} reads its own data, so it would never see a defect. Let it take a data frame or a path.")


@functools.cache
def load_suite(path: str, name: str | None) -> Any:
    """The suite, or a function that must be given the data."""
    if name:
        return load_python(path, name)
    with open(path, encoding="utf-8-sig") as file:
        written = json.load(file)
    label = os.path.basename(path)
    if not isinstance(written, dict) or not isinstance(written.get("expectations"), list):
        raise ToolFailure(f'{label} is not an expectation suite: it has no "expectations" list.')
    if "expectation_suite_name" in written:
        raise ToolFailure(f"{label}: {OLD_SUITE}")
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


def validate(workspace: Workspace, suite: Any, frame: Any, options: Options) -> list[Blocker]:
    batch = workspace.batch_of(frame)
    arguments = {"expectation_parameters": options["parameters"]} if "parameters" in options else {}
    if "result_format" in inspect.signature(batch.validate).parameters:
        arguments["result_format"] = "COMPLETE"
    else:
        # In 1.0.0 it is a setting of the batch.
        batch.result_format = "COMPLETE"
    result = batch.validate(suite, **arguments)
    return to_blockers(result.results, None if "reader" in options else frame, options)


def to_blockers(results: list[Any], frame: Any, options: Options) -> list[Blocker]:
    """Without `frame`, no record is named: the user's code may have changed their order."""
    least = SEVERITIES.index(options.get("failOn", "info"))
    blockers, failures = [], []
    for result in results:
        config = result.expectation_config
        # An expectation that raised also has `success: false`.
        if raised := exceptions_of(result):
            failures += [f"{config.type} raised: {message}" for message in raised]
        elif not result.success:
            severity = getattr(config, "severity", None) or "critical"
            warning = SEVERITIES.index(getattr(severity, "value", severity)) < least
            labels = [] if frame is None else (result.result.get("unexpected_index_list") or [])[:ROW_LIMIT]
            plain = [label for label in labels if not isinstance(label, dict)]
            message, fields = message_of(result.result), fields_of(config.kwargs)
            for row in record_numbers(frame, plain) if plain else [None]:
                blockers.append(blocker(config.type, message, options["file"], fields, row, warning))
    return settle(blockers, failures)


def check(corpus: str, options: Options) -> list[Blocker]:
    workspace = unused_workspace()
    suite = load_suite(options["suite"]["path"], options["suite"].get("name"))
    if not isinstance(suite, gx.ExpectationSuite):
        data = {
            "path": lambda: os.path.join(root_of(corpus), options["file"]),
            "frame": lambda: read_frame(corpus, options),
            "batch": lambda: workspace.batch_of(read_frame(corpus, options)),
        }
        suite = gx_function.call(suite, workspace.context, data)
    if isinstance(suite, gx.ExpectationSuite):
        return validate(workspace, suite, read_frame(corpus, options), options)
    results = gx_function.results_in(suite)
    if results is None:
        raise gx_function.wrong_return(options["suite"]["name"], suite)
    return to_blockers(results, None, options)


def warm_up(options: Options) -> None:
    kinds: Any = gx.expectations
    dummy = [
        kinds.ExpectColumnValuesToBeUnique(column="a"),
        kinds.ExpectColumnValuesToNotBeNull(column="b"),
        kinds.ExpectColumnValuesToBeBetween(column="a", min_value=2),
        kinds.ExpectColumnValuesToBeInSet(column="b", value_set=["y"]),
        kinds.ExpectColumnValuesToMatchRegex(column="b", regex="y"),
    ]
    frame = pandas.read_csv(io.StringIO("a,b\n1,x\n1,\n"))
    validate(Workspace(), gx.ExpectationSuite(name="dummy", expectations=dummy), frame, {"file": "dummy.csv"})
    unused_workspace()
    # A broken suite is reported by each call, as it is in a fresh process.
    with contextlib.suppress(Exception):
        load_suite(options["suite"]["path"], options["suite"].get("name"))
