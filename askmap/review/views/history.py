"""Every step that was saved, to undo or redo."""

from urllib.parse import parse_qsl, urlsplit

from flask import Blueprint, request
from werkzeug.wrappers import Response

from askmap import api
from askmap.core.errors import RequestError
from askmap.core.records import Decision
from askmap.review.context import current, field, go_back, show, store
from askmap.review.selection import Selection

pages = Blueprint("history", __name__)
_A_PAGE = 50


@pages.get("/history")
def listing() -> str:
    number, steps = max(request.args.get("page", 0, int), 0), current().steps[::-1]
    last = max(len(steps) - 1, 0) // _A_PAGE
    return show("history.html", steps=steps[number * _A_PAGE :][:_A_PAGE], number=number, last=last)


@pages.post("/history")
def reverse() -> Response:
    """The page names the step, so that it is never one that another tab has made since."""
    (api.redo if field("redo") else api.undo)(store(), field("step"))
    try:
        Selection(store().load(), dict(parse_qsl(urlsplit(field("back")).query)))
    except RequestError:
        # The step had made the quiz or the term that the page was about.
        return go_back(set="", term="", to="")
    entries = (entry for step in current().steps if step.id == field("step") for entry in step.entries)
    ids = (entry.question.id for entry in entries if isinstance(entry, Decision) and entry.question)
    return go_back(at=next(ids, ""))
