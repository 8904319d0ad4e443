"""The rows of a teacher's list, as text or as CSV."""

import csv
import re
from collections.abc import Callable
from pathlib import Path

from askmap.core.errors import BookError
from askmap.readers.decoding import read_text

BULLET = re.compile(r"^([-*•]|\d{1,4}[.)])\s+")
Rows = list[list[str]]


def read_rows(path: Path, what: str, of_text: Callable[[str], Rows]) -> Rows:
    """The rows that are not empty. `of_text` cuts up a file that is no table."""
    if path.suffix.lower() not in ("", ".txt", ".text", ".md", ".csv", ".tsv"):
        raise BookError(f"{path}: askmap cannot read {what} from {path.suffix} files. Save it as text or CSV.")
    text = re.sub(r"\A\"?sep=.\"?\n", "", read_text(path))
    try:
        rows = _table(text) if path.suffix.lower() in (".csv", ".tsv") or "\t" in text else of_text(text)
    except csv.Error as error:
        raise BookError(f"{path} is malformed CSV: {error}. Check its quotation marks.") from error
    return [row for row in ([" ".join(cell.split()) for cell in row] for row in rows) if any(row)]


def _table(text: str) -> Rows:
    """The rows, by the separator that ends the first cell of most lines."""
    first_breaks = re.findall(r'^(?:"[^"]*"|[^\t;,|\n"]*) *([\t;,|])', text, re.M)
    separator = "\t" if "\t" in first_breaks else max(",;|", key=first_breaks.count)
    return list(csv.reader(text.splitlines(keepends=True), delimiter=separator, skipinitialspace=True))
