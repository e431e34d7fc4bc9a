"""Validates one file with a pandera schema or model, lazily, so that every failed check is named."""

from __future__ import annotations

import contextlib
import copy
import importlib.util
import io
import re
import warnings
from typing import Any

import pandera.errors
from pandera_schema import components_of, csv_defaults, library_of, load_validator, schema_of
from preset_kit.blockers import ROW_LIMIT, Blocker, Options, ToolFailure, blocker, settle
from preset_kit.frames import read_frame, record_numbers

RAISED = {"CHECK_ERROR", "PARSER_ERROR"}


def validated(validator: Any, frame: Any, options: Options) -> tuple[Any, list[Any]]:
    """The frame that pandera gives back, or else its errors."""
    try:
        return validator.validate(frame, lazy=True, **options.get("validate", {})), []
    except pandera.errors.SchemaErrors as errors:
        return None, list(errors.schema_errors)
    except pandera.errors.SchemaError as error:
        return None, [error]


def warnings_of(validator: Any, frame: Any, options: Options) -> list[Any]:
    """A SchemaWarning is only text. To learn its check and rows, run a copy in which those checks fail."""
    schema = keeping_rows(validator)
    for component in components_of(schema):
        for rule in component.checks:
            rule.only_warns, rule.raise_warning = rule.raise_warning, False
    return [error for error in validated(schema, frame, options)[1] if getattr(error.check, "only_warns", False)]


def keeping_rows(validator: Any) -> Any:
    """A copy of the schema that fails where it would drop a row, and so says why."""
    schema = copy.deepcopy(schema_of(validator))
    for component in components_of(schema):
        component.drop_invalid_rows = False
    return schema


def collected(frame: Any) -> Any:
    return frame.collect() if is_lazy(frame) else frame


def is_lazy(frame: Any) -> bool:
    return type(frame).__name__ == "LazyFrame"


def drops_rows(validator: Any) -> bool:
    return any(getattr(component, "drop_invalid_rows", False) for component in components_of(schema_of(validator)))


def has_raised(error: Any) -> bool:
    return getattr(error.reason_code, "name", None) in RAISED


def code_of(error: Any) -> str:
    name = getattr(error.check, "name", error.check) or error.reason_code.value
    return str(name).partition("(")[0]


def fields_of(error: Any, code: str, codes: dict[str, str]) -> list[Any]:
    if code in (codes["missingColumn"], codes["otherColumn"], codes["columnOrder"]):
        # Older versions, 0.20 among them, wrap the column's name in a data frame.
        cases = error.failure_cases
        return list(cases["failure_case"]) if hasattr(cases, "columns") else [cases]
    if code == codes["uniqueTogether"]:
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


def to_blockers(error: Any, frame: Any, library: str, options: Options, action: str) -> list[Blocker]:
    code = code_of(error)
    fields = fields_of(error, code, options["codes"])
    # pandera's own message prints every failure case. Only a wrong type needs more than the check's name.
    is_type = code == options["codes"]["type"]
    message = str(error).partition("\n")[0] if is_type else f"failed {getattr(error.check, 'error', 0) or code}"
    if action == "dropped":
        message += "; the row was dropped (drop_invalid_rows)"
    rows = [] if "reader" in options else rows_of(error, frame, library)
    return [blocker(code, message, options["file"], fields, row, action != "raised") for row in rows or [None]]


def failed_cast(error: Exception, options: Options) -> Blocker:
    """On a LazyFrame, `coerce` only plans a cast. It fails when the pipeline collects the frame."""
    cast = re.search(r"conversion from .* failed in column '(.*?)'", str(error))
    if not cast:
        raise error
    return blocker(options["codes"]["coerceType"], cast[0], options["file"], [cast[1]])


def judge(validator: Any, frame: Any, library: str, options: Options) -> list[Blocker]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", pandera.errors.SchemaWarning)
        kept, errors = validated(validator, frame, options)
    try:
        kept = collected(kept)
    except Exception as fault:
        return [failed_cast(fault, options)]
    # Each error, with what pandera did about it.
    found = [(error, "raised") for error in errors]
    if any(issubclass(warning.category, pandera.errors.SchemaWarning) for warning in caught):
        found += [(error, "warned") for error in warnings_of(validator, frame, options)]
    whole = collected(frame)
    if kept is not None and len(kept) < len(whole) and drops_rows(validator):
        # pandera went on, so a check that raised over the dropped row was no failure of the tool's.
        causes = validated(keeping_rows(validator), frame, options)[1]
        found += [(error, "dropped") for error in causes if not has_raised(error)]
    blockers, failures = [], []
    for error, action in found:
        if has_raised(error):
            failures.append(f"The check {code_of(error)} on {error.schema.name} raised {error.failure_cases}")
        else:
            blockers += to_blockers(error, whole, library, options, action)
    return settle(blockers, failures)


def check(corpus: str, options: Options) -> list[Blocker]:
    validator = load_validator(options)
    library = library_of(validator)
    if options.get("lazyFrame") and library != "polars":
        raise ToolFailure("`lazyFrame` is for a polars schema, and this one is for pandas. Remove that option.")
    frame = read_frame(corpus, options, library, csv_defaults(validator, corpus, options))
    return judge(validator, frame.lazy() if options.get("lazyFrame") else frame, library, options)


def warm_up(options: Options) -> None:
    # A broken schema is reported by each call, as it is in a fresh process.
    with contextlib.suppress(Exception):
        validator = load_validator(options)
        schema_of(validator)
        # A query would start polars' threads, which do not survive a fork.
        if library_of(validator) == "pandas":
            exercise_pandas(options["codes"])


def exercise_pandas(codes: dict[str, str]) -> None:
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
    judge(pa.DataFrameSchema(columns, unique=["a"]), frame, "pandas", {"file": "dummy.csv", "codes": codes})
