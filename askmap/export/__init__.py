"""Questions and maps to files, one module a format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from askmap.core.errors import RequestError
from askmap.export.anki import render_anki
from askmap.export.csv import render_csv
from askmap.export.document import Document
from askmap.export.document_docx import write_docx
from askmap.export.document_html import write_html
from askmap.export.document_markdown import write_markdown
from askmap.export.facts_csv import render_facts_csv
from askmap.export.gift import render_gift
from askmap.export.graphml import render_graphml
from askmap.export.jsonl import render_jsonl
from askmap.export.moodle import render_moodle
from askmap.export.qti12 import render_qti12
from askmap.export.qti21 import render_qti21
from askmap.export.reading_markdown import render_reading_markdown
from askmap.export.reading_page import render_reading_page
from askmap.export.report import render_report
from askmap.export.selected import Selected
from askmap.export.svg import render_svg
from askmap.export.tutor_script import tutor_script
from askmap.export.worksheet import worksheet_and_key
from askmap.export.xlsx import render_xlsx

Content = str | bytes


@dataclass(frozen=True)
class Format:
    """`extensions` are those that choose it without --format."""

    extensions: tuple[str, ...]
    render: Callable[[Selected], Content]
    of_the_map: bool = False

    def targets(self, path: Path) -> list[Path]:
        return [path]

    def contents(self, selected: Selected, path: Path) -> list[Content]:
        return [self.render(selected)]


@dataclass(frozen=True)
class Printed:
    """Documents, each in the medium that the extension names. `beside` ends the names of those after the first."""

    extensions: tuple[str, ...]
    compose: Callable[[Selected], Sequence[Document]]
    media: Mapping[str, Callable[[Document], Content]]
    beside: tuple[str, ...] = ()
    of_the_map = False

    def targets(self, path: Path) -> list[Path]:
        if path.suffix.lower() not in self.media:
            raise RequestError(f"This format cannot be written as {path}. End the name with {' or '.join(self.media)}.")
        return [path, *(path.with_stem(path.stem + ending) for ending in self.beside)]

    def contents(self, selected: Selected, path: Path) -> list[Content]:
        return list(map(self.media[path.suffix.lower()], self.compose(selected)))


Formats = Mapping[str, Format | Printed]

_PAGES: dict[str, Callable[[Document], Content]] = {".docx": write_docx, ".html": write_html, ".htm": write_html}
_MARKDOWN = dict.fromkeys((".md", ".markdown"), write_markdown)
FORMATS: Formats = {
    "jsonl": Format((".jsonl", ".ndjson"), render_jsonl),
    "csv": Format((".csv",), render_csv),
    "xlsx": Format((".xlsx",), render_xlsx),
    "moodle": Format((".xml",), render_moodle),
    "gift": Format((".gift",), render_gift),
    "qti12": Format((), render_qti12),
    "qti21": Format((), render_qti21),
    "anki": Format((".apkg",), render_anki),
    "report": Format((".html", ".htm"), render_report),
    "worksheet": Printed((".docx", *_MARKDOWN), worksheet_and_key, _PAGES | _MARKDOWN, beside=("-key",)),
    "tutor-script": Printed((), tutor_script, _PAGES | _MARKDOWN),
    "graphml": Format((".graphml",), render_graphml, of_the_map=True),
    "facts-csv": Format((), render_facts_csv, of_the_map=True),
    "svg": Format((".svg",), render_svg, of_the_map=True),
}
GUIDE_FORMATS: Formats = {
    "html": Format((".html", ".htm"), render_reading_page),
    "markdown": Format((".md", ".markdown"), render_reading_markdown),
    "jsonl": FORMATS["jsonl"],
}


def choose_format(path: Path, name: str | None, formats: Formats = FORMATS) -> Format | Printed:
    if name is not None:
        if name.lower() not in formats:
            raise RequestError(f"There is no format {name!r}. Choose from: {', '.join(formats)}.")
        return formats[name.lower()]
    if found := next((item for item in formats.values() if path.suffix.lower() in item.extensions), None):
        return found
    if path.suffix.lower() == ".zip" and "qti12" in formats:
        raise RequestError(
            f"The name {path} fits both versions of QTI. "
            "Give --format qti12 for Canvas, or --format qti21 for Blackboard and others."
        )
    if path.suffix.lower() == ".pdf":
        pages = " or ".join(
            end for end in (".docx", ".html") if any(end in item.extensions for item in formats.values())
        )
        raise RequestError(f"askmap does not write PDF. End the name with {pages}, and print that file to PDF.")
    endings = ", ".join(ending for item in formats.values() for ending in item.extensions[:1])
    raise RequestError(f"The name {path} does not tell its format. End it with one of {endings}, or give --format.")
