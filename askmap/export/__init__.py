"""Questions and maps to files, one module a format."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from askmap.core.errors import RequestError
from askmap.export.csv import render_csv
from askmap.export.facts_csv import render_facts_csv
from askmap.export.graphml import render_graphml
from askmap.export.jsonl import render_jsonl
from askmap.export.reading_markdown import render_reading_markdown
from askmap.export.reading_page import render_reading_page
from askmap.export.report import render_report
from askmap.export.selected import Selected
from askmap.export.svg import render_svg


@dataclass(frozen=True)
class Format:
    extensions: tuple[str, ...]
    render: Callable[[Selected], str]
    of_the_map: bool = False


FORMATS = {
    "jsonl": Format((".jsonl", ".ndjson"), render_jsonl),
    "csv": Format((".csv",), render_csv),
    "report": Format((".html", ".htm"), render_report),
    "graphml": Format((".graphml",), render_graphml, of_the_map=True),
    "facts-csv": Format((), render_facts_csv, of_the_map=True),
    "svg": Format((".svg",), render_svg, of_the_map=True),
}
GUIDE_FORMATS = {
    "html": Format((".html", ".htm"), render_reading_page),
    "markdown": Format((".md", ".markdown"), render_reading_markdown),
    "jsonl": FORMATS["jsonl"],
}


def choose_format(path: Path, name: str | None, formats: dict[str, Format] = FORMATS) -> Format:
    if name is not None and name.lower() not in formats:
        raise RequestError(f"There is no format {name!r}. Choose from: {', '.join(formats)}.")
    found = (
        formats[name.lower()]
        if name
        else next((item for item in formats.values() if path.suffix.lower() in item.extensions), None)
    )
    if found is None:
        endings = ", ".join(ending for item in formats.values() for ending in item.extensions[:1])
        raise RequestError(f"The name {path} does not tell its format. End it with one of {endings}, or give --format.")
    return found
