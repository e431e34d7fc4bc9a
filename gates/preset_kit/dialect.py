"""Gives a tool the rows of a CSV file that gatespike took for its header and records."""

from __future__ import annotations

import gzip
import os
import re
import tempfile
import zlib
from typing import Any

Reading = dict[str, Any]

LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")
MARK = re.compile("\ufeff|\xef\xbb\xbf|")
# With one of these, the user has told the reader where the records lie.
LAYOUT_ARGUMENTS = {
    *("skiprows", "skipfooter", "nrows", "header", "names", "comment"),
    *("skip_rows", "skip_lines", "n_rows", "has_header", "comment_prefix", "skip"),
}


def row_pattern(reading: Reading) -> re.Pattern[str]:
    """A row, whose quoted cells may hold line ends. A broken one is matched too, for the tool to find."""
    delimiter = re.escape(reading.get("delimiter", ","))
    quote = re.escape(reading.get("quote", '"'))
    escaped = rf"{re.escape(reading['escape'])}[\s\S]|" if "escape" in reading else ""
    space = " *" if reading.get("skipInitialSpace") else ""
    quoted = "" if quote == "none" else rf"(?:{space}{quote}(?:{escaped}{quote}{quote}|[^{quote}])*{quote}?)?"
    cell = rf"{quoted}(?:{escaped}[^{delimiter}\r\n])*"
    return re.compile(rf"{cell}(?:{delimiter}{cell})*(?:\r\n|\r|\n|\Z)")


def kept_rows(text: str, reading: Reading) -> list[str]:
    pattern = row_pattern(reading)
    rows = []
    at = number = 0
    while at < len(text):
        number += 1
        is_title = number < reading.get("headerRow", 1) or (at == 0 and re.match(r'"?sep=\W"?[\r\n]', text))
        is_comment = "comment" in reading and text.startswith(reading["comment"], at)
        found = (LINE if is_title or is_comment else pattern).match(text, at)
        row = found[0] if found else text[at:]
        if not (is_title or is_comment or number in reading.get("commentRows", ())):
            rows.append(row)
        at += len(row)
    footers = reading.get("footerRows", 0)
    while footers > 0 and len(rows) > 1:
        if rows.pop().strip(" \t\r\n" + reading.get("delimiter", ",")):
            footers -= 1
    return rows


def records_only(path: str, reading: Reading) -> str:
    """The path of the file without its `sep=` line, titles, comments and footers. Most files have none.

    The readers' own `comment` would also cut a cell at a `#` inside it.
    """
    has_others = any(reading.get(key) for key in ("comment", "commentRows", "footerRows"))
    if not has_others and reading.get("headerRow", 1) == 1:
        return path
    name, packed = re.subn(r"(?i)\.gz$", "", os.path.basename(path))
    # Latin-1 passes every byte through, a defect of the encoding among them.
    codec = {"utf-16le": "utf-16-le", "utf-16be": "utf-16-be"}.get(reading.get("encoding", ""), "latin-1")
    try:
        with open(path, "rb") as source:
            content = gzip.decompress(source.read()) if packed else source.read()
        text = content.decode(codec, "surrogatepass")
    except (OSError, EOFError, zlib.error, UnicodeDecodeError):
        # What is wrong with the file is for the tool to say.
        return path
    start = MARK.match(text)
    mark = start[0] if start else ""
    # A part's partitions are in the names of its folders.
    partitions = [folder for folder in os.path.dirname(path).split(os.sep) if "=" in folder]
    copy = os.path.join(tempfile.mkdtemp(dir=os.environ.get("GATESPIKE_SCRATCH")), *partitions, name)
    os.makedirs(os.path.dirname(copy), exist_ok=True)
    with open(copy, "wb") as file:
        file.write((mark + "".join(kept_rows(text[len(mark) :], reading))).encode(codec, "surrogatepass"))
    return copy
