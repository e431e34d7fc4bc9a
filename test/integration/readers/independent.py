"""Reads TOML with tomllib, and reads and writes workbooks with openpyxl. Requests and answers are JSON lists."""

from __future__ import annotations

import base64
import datetime
import importlib
import io
import json
import sys
from typing import Any

openpyxl = importlib.import_module("openpyxl")
tomllib = importlib.import_module("tomllib")


def read_toml(content: str) -> Any:
    return tomllib.loads(base64.b64decode(content).decode())


def as_cell(value: Any) -> Any:
    is_date = isinstance(value, str) and len(value) == 10 and value.startswith("20")
    return datetime.date.fromisoformat(value) if is_date else value


def write_workbook(rows: list[list[Any]]) -> str:
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active["A1"] = "=COUNTA(Plants!A:A)"
    sheet = book.create_sheet("Plants")
    for row in rows:
        sheet.append([as_cell(value) for value in row])
    for cell in sheet[1]:
        cell.font = openpyxl.styles.Font(bold=True)
    saved = io.BytesIO()
    book.save(saved)
    return base64.b64encode(saved.getvalue()).decode()


def read_workbook(content: str) -> Any:
    # Streaming trusts the range that a sheet states, so it is the stricter reading.
    book = openpyxl.load_workbook(io.BytesIO(base64.b64decode(content)), read_only=True)
    header, *rows = book["Plants"].iter_rows()
    return {
        "formula": book["About"]["A1"].value,
        "isBold": all(cell.font.b for cell in header),
        "records": [{name.value: cell.value for name, cell in zip(header, row)} for row in rows],
    }


if __name__ == "__main__":
    work = {"read_toml": read_toml, "write_workbook": write_workbook, "read_workbook": read_workbook}[sys.argv[1]]
    answers = [work(request) for request in json.load(sys.stdin)]  # type: ignore[operator]
    json.dump(answers, sys.stdout, default=lambda date: date.isoformat().removesuffix("T00:00:00"))
