"""Download the selection in any format."""

import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from flask import Blueprint, abort, request, send_file
from werkzeug.wrappers import Response

from askmap import api
from askmap.api.exporting import prepare_export
from askmap.export import FORMATS, GUIDE_FORMATS
from askmap.kg import Filters
from askmap.review.context import current, go_back, show, store
from askmap.review.desk import Held
from askmap.review.jobs import noting
from askmap.review.names import DOWNLOADS
from askmap.review.selection import Selection
from askmap.review.views.reading import guided

pages = Blueprint("exporting", __name__)
_NAME_LETTERS = 50


@dataclass
class Made:
    """Files by name, and what their format could not hold."""

    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


_made = Held[Made](4)


def _make(title: str, ending: str, write: Callable[[Path], object]) -> Made:
    made, name = Made(), "-".join(re.findall(r"[^\W_]+(?:\.\d+)*", title))[:_NAME_LETTERS] or "questions"
    with tempfile.TemporaryDirectory(prefix="askmap-") as folder, noting(made.notes):
        write(Path(folder, name + ending))
        made.files = {file.name: file.read_bytes() for file in sorted(Path(folder).iterdir(), reverse=True)}
    made.notes = [note for note in made.notes if folder not in note]
    return made


@pages.get("/export")
def choose() -> str:
    selection = Selection(current(), request.args)
    count = sum(question.is_usable for question in selection.questions)
    return show(
        "export.html",
        selection=selection,
        count=count,
        downloads=DOWNLOADS,
        made=_made.get(request.args.get("made", "")),
    )


@pages.post("/export")
def export() -> Response:
    concept_map, wanted = current(), request.form.get("download")
    selection, book = Selection(concept_map, request.form), concept_map.book
    downloads = (item for group in DOWNLOADS.values() for item in group if item.format + item.ending == wanted)
    chosen, filters = next(downloads, None) or abort(400, "Choose a format."), selection.filters
    if FORMATS[chosen.format].of_the_map:
        filters = Filters(section=filters.section, term=filters.term)
    section = book.section.get(selection.query.get("section", ""))
    title = selection.query.get("set") or (section.label if section else book.title)
    ids = {question.id for question in selection.questions if question.is_usable}
    made = _make(
        title, chosen.ending, lambda path: api.export(store(), path, format=chosen.format, filters=filters, ids=ids)
    )
    return go_back(made=_made.add(made))


def _send(name: str, content: bytes) -> Response:
    response = send_file(BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


@pages.get("/export/<token>/<name>")
def download(token: str, name: str) -> Response:
    made = _made.get(token)
    return (
        _send(name, made.files[name])
        if made and name in made.files
        else abort(404, "That file is no longer held. Export it again.")
    )


@pages.get("/reading/download")
def download_reading() -> Response:
    section = current().book.section.get(request.args.get("section", "")) or abort(404)
    selected = guided(current(), section, store())
    ending = GUIDE_FORMATS.get(request.args.get("format", ""), GUIDE_FORMATS["html"]).extensions[0]
    made = _make(
        section.label,
        ending,
        lambda path: prepare_export(store(), path, None, force=False, formats=GUIDE_FORMATS)(selected),
    )
    return _send(*made.files.popitem())
