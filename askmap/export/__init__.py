"""Questions to files, one module a format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from askmap.core.errors import RequestError
from askmap.core.records import Question
from askmap.export.csv import render_csv
from askmap.export.jsonl import render_jsonl
from askmap.export.report import render_report
from askmap.kg import ConceptMap


@dataclass(frozen=True)
class Format:
    """`render` takes the questions, their map, and the ids of the sections asked for (empty for all)."""

    extensions: tuple[str, ...]
    render: Callable[[Sequence[Question], ConceptMap, set[str]], str]


FORMATS = {
    "jsonl": Format((".jsonl", ".ndjson"), render_jsonl),
    "csv": Format((".csv",), render_csv),
    "report": Format((".html", ".htm"), render_report),
}


def choose_format(path: Path, name: str | None) -> Format:
    if name is not None and name.lower() not in FORMATS:
        raise RequestError(f"There is no format {name!r}. Choose from: {', '.join(FORMATS)}.")
    found = (
        FORMATS[name.lower()]
        if name
        else next((item for item in FORMATS.values() if path.suffix.lower() in item.extensions), None)
    )
    if found is None:
        endings = ", ".join(item.extensions[0] for item in FORMATS.values())
        raise RequestError(f"The name {path} does not tell its format. End it with one of {endings}, or give --format.")
    return found
