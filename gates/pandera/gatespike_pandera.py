"""Validates one file with a pandera schema or model, lazily, so that every failed check is named."""

from __future__ import annotations

import contextlib
import copy
import importlib.util
import io
import warnings
from typing import Any

import pandera.errors
from pandera_schema import components_of, csv_defaults, library_of, load_validator, schema_of
from preset_kit.findings import ROW_LIMIT, Blocker, Options, blocker, settle
from preset_kit.frames import read_frame, record_numbers

RAISED = {"CHECK_ERROR", "PARSER_ERROR"}
COLUMN_FAULTS = {"column_in_dataframe", "column_in_schema", "column_ordered"}


def errors_of(validator: Any, frame: Any, options: Options) -> list[Any]:
    try:
        validator.validate(frame, lazy=True, **options.get("validate", {}))
    except pandera.errors.SchemaErrors as errors:
        return list(errors.schema_errors)
    except pandera.errors.SchemaError as error:
        return [error]
    return []


def warnings_of(validator: Any, frame: Any, options: Options) -> list[Any]:
    """A SchemaWarning is only text. To learn its check and rows, run a copy in which those checks fail."""
    schema = copy.deepcopy(schema_of(validator))
    for component in components_of(schema):
        for rule in component.checks:
            rule.only_warns, rule.raise_warning = rule.raise_warning, False
    return [error for error in errors_of(schema, frame, options) if getattr(error.check, "only_warns", False)]


def code_of(error: Any) -> str:
    name = getattr(error.check, "name", error.check) or error.reason_code.value
    return str(name).partition("(")[0]


def fields_of(error: Any, code: str) -> list[Any]:
    if code in COLUMN_FAULTS:
        return [error.failure_cases]
    if code == "multiple_fields_uniqueness":
        unique = error.schema.unique
        groups = [unique] if all(isinstance(name, str) for name in unique) else unique
        return next((list(group) for group in groups if f"'{tuple(group)}'" in str(error)), [])
    if hasattr(error.schema, "columns"):
        return []
    return [getattr(error, "column_name", None) or error.schema.name]


def rows_of(error: Any, frame: Any, library: str) -> list[int | None]:
    if library == "polars":
        output = error.check_output
        output = output.collect() if hasattr(output, "collect") else output
        # Under `head` or `sample` the output is not of the whole frame.
        if getattr(output, "height", None) != len(frame) or "check_output" not in output.columns:
            return []
        return [place + 1 for place in output["check_output"].not_().arg_true().head(ROW_LIMIT)]
    if "index" not in getattr(error.failure_cases, "columns", ()) or type(error.schema).__name__.endswith("Index"):
        return []
    return record_numbers(frame, error.failure_cases["index"].dropna().unique()[:ROW_LIMIT].tolist())


def to_blockers(error: Any, frame: Any, library: str, options: Options, warning: bool) -> list[Blocker]:
    code = code_of(error)
    fields = fields_of(error, code)
    # pandera's own message prints every failure case. Only a wrong type needs more than the check's name.
    message = str(error).partition("\n")[0] if code == "dtype" else f"failed {getattr(error.check, 'error', 0) or code}"
    rows = [] if "reader" in options else rows_of(error, frame, library)
    return [blocker(code, message, options["file"], fields, row, warning) for row in rows or [None]]


def judge(validator: Any, frame: Any, library: str, options: Options) -> list[Blocker]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", pandera.errors.SchemaWarning)
        found = [(error, False) for error in errors_of(validator, frame, options)]
    if any(issubclass(warning.category, pandera.errors.SchemaWarning) for warning in caught):
        found += [(error, True) for error in warnings_of(validator, frame, options)]
    blockers, failures = [], []
    for error, warning in found:
        if getattr(error.reason_code, "name", None) in RAISED:
            failures.append(f"The check {code_of(error)} on {error.schema.name} raised {error.failure_cases}")
        else:
            blockers += to_blockers(error, frame, library, options, warning)
    return settle(blockers, failures)


def check(corpus: str, options: Options) -> list[Blocker]:
    validator = load_validator(options)
    library = library_of(validator)
    frame = read_frame(corpus, options, library, csv_defaults(validator, corpus, options))
    return judge(validator, frame, library, options)


def warm_up(options: Options) -> None:
    # A broken schema is reported by each call, as it is in a fresh process.
    with contextlib.suppress(Exception):
        validator = load_validator(options)
        schema_of(validator)
        # A query would start polars' threads, which do not survive a fork.
        if library_of(validator) == "pandas":
            exercise_pandas()


def exercise_pandas() -> None:
    """pandera and pandas import much of themselves at the first validation and the first failure."""
    import pandas

    # Before pandera 0.24 there was no pandera.pandas.
    pa = importlib.import_module("pandera.pandas" if importlib.util.find_spec("pandera.pandas") else "pandera")

    frame = pandas.read_csv(io.StringIO("a,b,c,d\n1,x,1.5,2020-01-01\n1,,,2020-01-02\n"), parse_dates=["d"])
    columns = {
        "a": pa.Column(int, pa.Check.gt(1), unique=True, coerce=True),
        "b": pa.Column(str, [pa.Check.isin(["y"]), pa.Check.str_matches("y")]),
        "c": pa.Column(float, pa.Check.in_range(0, 1)),
        "d": pa.Column("datetime64[ns]", coerce=True),
    }
    judge(pa.DataFrameSchema(columns, unique=["a"]), frame, "pandas", {"file": "dummy.csv"})
