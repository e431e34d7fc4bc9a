"""Finds the user's schema, and what it says about reading the file."""

from __future__ import annotations

import functools
import importlib
import json
import os
from typing import Any

from preset_kit.blockers import Options, ToolFailure
from preset_kit.frames import read_frame
from preset_kit.loading import load_module, load_object


def is_validator(value: Any) -> bool:
    is_model = isinstance(value, type) and hasattr(value, "to_schema") and not value.__module__.startswith("pandera.")
    return is_model or any(kind.__name__ == "DataFrameSchema" for kind in type(value).__mro__)


@functools.cache
def load_serialized(path: str, library: str | None) -> Any:
    import yaml

    with open(path, encoding="utf-8-sig") as file:
        written = json.load(file) if path.endswith(".json") else yaml.safe_load(file)
    if not isinstance(written, dict):
        raise ToolFailure(f"{os.path.basename(path)} is not a pandera schema: it should be a mapping.")
    library = library or ("polars" if written.get("api") == "polars" else "pandas")
    return importlib.import_module(f"pandera.io.{library}_io").deserialize_schema(written)


def load_validator(options: Options) -> Any:
    """The schema or model that `schema` names."""
    reference = options["schema"]
    path = reference["path"]
    if not path.endswith(".py"):
        return load_serialized(path, options.get("library"))
    if "name" in reference:
        value = load_object(reference)
        value = value if is_validator(value) or not callable(value) else value()
        if not is_validator(value):
            raise ToolFailure(f"{reference['name']} is not a DataFrameSchema or a DataFrameModel.")
        return value
    found = {name: value for name, value in vars(load_module(path)).items() if is_validator(value)}
    if len(found) != 1:
        name = os.path.basename(path)
        raise ToolFailure(f"{name} has these schemas: {', '.join(found) or 'none'}. Name one, as in {name}:NAME.")
    return next(iter(found.values()))


def schema_of(validator: Any) -> Any:
    return validator.to_schema() if hasattr(validator, "to_schema") else validator


def library_of(validator: Any) -> str:
    modules = [kind.__module__ for kind in type(schema_of(validator)).__mro__]
    return "polars" if any(module.startswith("pandera.api.polars") for module in modules) else "pandas"


def components_of(schema: Any) -> list[Any]:
    indexes = getattr(schema.index, "indexes", [schema.index]) if schema.index else []
    return [schema, *schema.columns.values(), *indexes]


def csv_defaults(validator: Any, corpus: str, options: Options) -> Options:
    """A CSV has no types. Without `read`, text and dates that the schema does not coerce are read as it declares."""
    if "read" in options or "reader" in options or options["format"] not in ("csv", "tsv"):
        return {}
    schema = schema_of(validator)
    kept = {name: column for name, column in schema.columns.items() if not (schema.coerce or column.coerce)}
    types = {name: str(column.dtype).lower() for name, column in kept.items() if not column.regex}
    text = [name for name, dtype in types.items() if dtype.startswith("str")]
    dates = [name for name, dtype in types.items() if dtype.startswith("date")]
    if library_of(validator) == "polars":
        overrides = dict.fromkeys(text, importlib.import_module("polars").String)
        return {"schema_overrides": overrides, "try_parse_dates": bool(dates), "infer_schema_length": None}
    # pandas raises when a column of `parse_dates` is absent, and that is for the schema to find.
    header = read_frame(corpus, options, csv_defaults={"nrows": 0}).columns if dates else ()
    return {"dtype": dict.fromkeys(text, str), "parse_dates": [name for name in dates if name in header]}
