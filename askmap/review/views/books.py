"""Start with a book or a map, follow long work, and build again from a new edition."""

from itertools import count
from pathlib import Path

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug.wrappers import Response

from askmap import api
from askmap.api.library import name_of_book
from askmap.core.errors import RequestError
from askmap.kg.merging import is_other_book
from askmap.readers.books import READERS, read_book
from askmap.review.context import desk, field, opened, show, start_job
from askmap.review.desk import OpenMap
from askmap.review.jobs import Job
from askmap.review.uploads import Upload

pages = Blueprint("books", __name__)
edition = Blueprint("edition", __name__)
_NAME_LETTERS = 60


@pages.get("/")
def start() -> str | Response:
    maps, folder = desk().maps(), desk().folder
    if folder is None:
        return redirect(f"/{maps[0].key}/")
    named = [(item.key, Path(str(item.store)).relative_to(folder)) for item in maps]
    return render_template("start.html", maps=named, endings=list(READERS))


@pages.post("/")
def upload() -> Response:
    home, folder, dropped = desk(), desk().folder or abort(404), Upload(request.files)
    name = name_of_book(dropped.books[0])[:_NAME_LETTERS]

    def work(job: Job) -> None:
        paths = (folder / f"{name}{f' {number}' * (number > 1)}.askmap" for number in count(1))
        _build(job, dropped, home.open(next(path for path in paths if not path.exists())), any_book=True)

    return start_job(f"Reading {dropped.books[0].name}", work)


@edition.get("/edition")
def choose_edition() -> str:
    return show("edition.html", place=str(opened().store), endings=list(READERS))


@edition.post("/edition")
def upload_edition() -> Response:
    dropped, target, any_book = Upload(request.files), opened(), bool(field("any-book"))
    return start_job(f"Reading {dropped.books[0].name}", lambda job: _build(job, dropped, target, any_book=any_book))


def _build(job: Job, dropped: Upload, target: OpenMap, *, any_book: bool) -> None:
    with dropped.reading():
        job.progress("Reading the book", 0, 0)
        if not any_book and is_other_book(read_book(dropped.books), target.store.load().book):
            raise RequestError("This seems to be another book, so the map was left as it is. Tick the box to go ahead.")
        api.build(
            dropped.books, target.store, terms=dropped.terms, objectives=dropped.objectives, progress=job.progress
        )
    job.notes[:] = map(dropped.as_dropped, job.notes)
    job.result = f"/{target.key}/?job={job.id}"
    selection = api.ask(target.store, progress=job.progress)
    job.notes.append(selection.shortfall or f"The map is ready, with {len(selection.questions):,} questions.")
    target.warm()


def _job(id: str) -> Job:
    return desk().jobs.get(id) or abort(404, "askmap was restarted before this work was done. Start it again.")


@pages.get("/jobs/<id>")
def job(id: str) -> str | Response:
    found = _job(id)
    return redirect(found.result, 303) if found.state == "done" else render_template("job.html", job=found)


@pages.post("/jobs/<id>")
def cancel(id: str) -> Response:
    _job(id).is_cancelled = True
    return redirect(request.path, 303)
