"""Runs `frictionless validate` on the copy's own descriptor."""

from __future__ import annotations

import contextlib
import os
import re
import tempfile
from collections.abc import Iterator
from typing import Any

import frictionless
import yaml
from preset_kit.blockers import Blocker, Options, ToolFailure, blocker
from preset_kit.loading import root_of

CONSTRAINT = re.compile(r'constraint "(\w+)"')
# Frictionless files these with its own failures, but they are about the data's bytes.
UNREADABLE_DATA = {"encoding-error", "source-error", "compression-error", "scheme-error"}


class RecordCounter(frictionless.Check):
    """Frictionless numbers lines of the table, with the header and the comments. This keeps each one's record."""

    def __init__(self) -> None:
        super().__init__()
        self.records: dict[str, dict[int, int]] = {}

    def validate_row(self, row: Any) -> Iterator[Any]:
        records = self.records.setdefault(self.resource.name, {})
        if row.cells:
            records[row.row_number] = len(records) + 1
        return iter(())


def records_of(error: Any, resource: Any, counter: RecordCounter) -> dict[int, int]:
    """Older versions run no checklist on a package, so there the table is read again to count its records."""
    if resource.name not in counter.records and hasattr(error, "row_number"):
        counter.connect(resource)
        # What broke the first reading breaks this one too, and has its own error.
        with contextlib.suppress(frictionless.FrictionlessException), resource.to_copy() as again:
            for row in again.row_stream:
                counter.validate_row(row)
    return counter.records.get(resource.name, {})


def load(path: str) -> Any:
    """Given a path that ends in .yml, Frictionless would call it valid without reading it."""
    if path.endswith((".yml", ".yaml")):
        with open(path, encoding="utf-8") as file:
            descriptor = yaml.load(file, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    else:
        descriptor = frictionless.Package.metadata_retrieve(path)
    if not isinstance(descriptor, dict):
        raise ToolFailure(f"{os.path.basename(path)} is not a data package: it should be a mapping.")
    is_resource = "resources" not in descriptor and ("path" in descriptor or "data" in descriptor)
    kind = frictionless.Resource if is_resource else frictionless.Package
    return kind.from_descriptor(descriptor, basepath=os.path.dirname(path))


def fields_of(error: Any, resource: Any) -> list[str]:
    if isinstance(error, frictionless.errors.PrimaryKeyError):
        return list(resource.schema.primary_key)
    return getattr(error, "field_names", None) or [getattr(error, "field_name", "") or getattr(error, "label", "")]


def to_blocker(error: Any, resource: Any, folder: str, records: dict[int, int]) -> Blocker:
    constraint = CONSTRAINT.match(error.note) if error.type == "constraint-error" else None
    code = constraint[1] if constraint else error.type
    fields = fields_of(error, resource)
    if not resource.path or resource.extrapaths:
        return blocker(code, error.message, fields=fields)
    file = os.path.normpath(os.path.join(folder, resource.path)).replace(os.sep, "/")
    return blocker(code, error.message, file, fields, records.get(getattr(error, "row_number", 0)))


def check(corpus: str, options: Options) -> list[Blocker]:
    counter = RecordCounter()
    try:
        source = load(os.path.join(root_of(corpus), options["descriptor"]))
        given = options.get("checklist")
        checklist = frictionless.Checklist.from_descriptor(given) if given else frictionless.Checklist()
        checklist.checks.append(counter)
        checklist.pick_errors += options.get("pickErrors", [])
        checklist.skip_errors += options.get("skipErrors", [])
        limits = {"limit_rows": options.get("limitRows"), "limit_errors": options.get("limitErrors", 1000)}
        report = source.validate(checklist, **limits)
    except frictionless.FrictionlessException as exception:
        raise ToolFailure("\n".join(error.message for error in exception.to_errors())) from None

    failures = [error.message for error in report.errors]
    blockers = []
    for resource, task in zip(getattr(source, "resources", [source]), report.tasks):
        for error in task.errors:
            if isinstance(error, frictionless.errors.DataError) or error.type in UNREADABLE_DATA:
                records = records_of(error, resource, counter)
                blockers.append(to_blocker(error, resource, os.path.dirname(options["descriptor"]), records))
            else:
                failures.append(error.message)
    if failures:
        raise ToolFailure("\n".join(failures))
    return blockers


def warm_up(options: Options) -> None:
    """Frictionless imports its parsers and its encoding detector on first use."""
    fields = [{"name": kind, "type": kind} for kind in ("string", "integer", "number", "date", "datetime")]
    package = {"resources": [{"name": "table", "path": "table.csv", "schema": {"fields": fields}}]}
    with tempfile.TemporaryDirectory() as folder:
        with open(os.path.join(folder, "table.csv"), "w", encoding="utf-8") as file:
            file.write("string,integer,number,date,datetime\nÅsa,x,1.5,2020-01-01,2020-01-01T00:00:00Z\n")
        with open(os.path.join(folder, "datapackage.yaml"), "w", encoding="utf-8") as file:
            yaml.safe_dump(package, file)
        check(folder, {"descriptor": "datapackage.yaml"})
