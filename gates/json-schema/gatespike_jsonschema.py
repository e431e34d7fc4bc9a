"""Holds values to a schema with jsonschema, and names what breaks it as ajv does, so that a gate fits either engine.

The first line of input has the schemas, and each later one has values. Each gets one line of JSON in answer.
"""

from __future__ import annotations

import functools
import json
import operator
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from typing import Any

import jsonschema

Settings = dict[str, Any]

CLASSES = {
    "draft-04": "Draft4Validator",
    "draft-06": "Draft6Validator",
    "draft-07": "Draft7Validator",
    "2019-09": "Draft201909Validator",
    "2020-12": "Draft202012Validator",
}
LONGEST_MESSAGE = 300


def validator_of(settings: Settings) -> Any:
    # Imported late, so that a jsonschema without it can still tell its version.
    import referencing.jsonschema

    top = settings["schemas"][0]
    if "draft" in settings:
        kind = getattr(jsonschema, CLASSES[settings["draft"]])
        top["contents"].pop("$schema", None)
    else:
        # This is what jsonschema.validate does.
        kind = jsonschema.validators.validator_for(top["contents"])
        kind.check_schema(top["contents"])
    draft = referencing.jsonschema.specification_with(kind.ID_OF(kind.META_SCHEMA))
    resources = [
        (schema[address], draft.create_resource(schema["contents"]))
        for schema in settings["schemas"]
        for address in ("uri", "base")
    ]
    # With a registry of our own, jsonschema fetches nothing from the network.
    registry: Any = referencing.Registry().with_resources(resources).crawl()
    checker = kind.FORMAT_CHECKER if settings["formats"] else None
    return kind({"$ref": top["base"]}, registry=registry, format_checker=checker)


def with_causes(errors: Iterable[Any]) -> Iterator[Any]:
    """Each error, and those of the branches of an anyOf or oneOf."""
    for error in errors:
        yield error
        yield from with_causes(error.context or [])


def keys_of(error: Any) -> list[str]:
    """The keys that an error about an object is about."""
    if error.validator == "required" and isinstance(error.validator_value, list):
        return [key for key in error.validator_value if error.message.startswith(f"{key!r} ")]
    if error.validator != "additionalProperties":
        return []
    named, patterns = error.schema.get("properties", {}), error.schema.get("patternProperties", {})
    return [key for key in error.instance if key not in named and not any(re.search(one, key) for one in patterns)]


def is_about_a_key(error: Any, value: Any) -> bool:
    if "propertyNames" not in error.absolute_schema_path or not isinstance(error.instance, str):
        return False
    return isinstance(functools.reduce(operator.getitem, error.absolute_path, value), dict)


def last_repeat(items: list[Any]) -> list[int]:
    first: dict[str, int] = {}
    repeats = [at for at, item in enumerate(items) if first.setdefault(json.dumps(item, sort_keys=True), at) != at]
    return repeats[-1:]


def wants_another_kind(error: Any) -> bool:
    allowed = {"enum": error.validator_value, "const": [error.validator_value]}.get(error.validator, [])
    return error.validator in ("type", "required") or any(not isinstance(one, str) for one in allowed)


def issues_of(validator: Any, value: Any, place: list[int]) -> Iterator[Settings]:
    """`place` has the record's position, and is empty for the whole list."""
    for error in with_causes(validator.iter_errors(value)):
        path, code = [*place, *error.absolute_path], error.validator or "false-schema"
        issue = {"code": code, "message": error.message[:LONGEST_MESSAGE], "wrongKind": wants_another_kind(error)}
        if is_about_a_key(error, value):
            yield {**issue, "code": "propertyNames", "path": [*path, error.instance]}
        elif code == "uniqueItems" and not path:
            yield {**issue, "path": last_repeat(value)}
        else:
            yield from [{**issue, "path": [*path, key]} for key in keys_of(error)] or [{**issue, "path": path}]


def with_all_numbers(value: Settings) -> Any:
    if "gatespike:int" in value:
        return int(value["gatespike:int"])
    return float(value["gatespike:float"]) if "gatespike:float" in value else value


def serve() -> None:
    validator = None
    for line in sys.stdin.buffer:
        question = json.loads(line, object_hook=with_all_numbers)
        issues: list[Settings] = []
        try:
            if "schemas" in question:
                validator = validator_of(question)
            elif "records" in question:
                for at, record in enumerate(question["records"]):
                    issues += issues_of(validator, record, [at])
            else:
                issues += issues_of(validator, question.get("whole"), [])
            print(json.dumps({"issues": issues}), flush=True)
        except Exception as error:
            print(json.dumps({"fault": f"jsonschema: {getattr(error, 'message', error)}"}), flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--version"]:
        print(metadata.version("jsonschema"), ",".join(sorted(jsonschema.FormatChecker.checkers)))
    else:
        serve()
