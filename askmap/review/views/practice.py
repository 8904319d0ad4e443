"""Practise the selection with the tutor."""

import dataclasses
import threading

from flask import Blueprint, abort, request
from werkzeug.wrappers import Response

from askmap.review.context import current, field, go_to, opened, show
from askmap.review.desk import Held
from askmap.review.selection import Selection
from askmap.tutor import Tutor
from askmap.tutor.dialogue import USUAL_COUNT, can_be_practised

pages = Blueprint("practice", __name__)


@dataclasses.dataclass
class _Practice:
    tutor: Tutor
    lock: threading.Lock = dataclasses.field(default_factory=threading.Lock)


_practices = Held[_Practice](20)


def _practice(token: str) -> _Practice:
    return _practices.get(token) or abort(404, "That practice has ended. Start another.")


@pages.get("/practice")
def choose() -> str:
    selection = Selection(current(), request.args)
    count = sum(map(can_be_practised, selection.questions))
    n = count if "set" in selection.query else min(count, USUAL_COUNT)
    return show("practice.html", selection=selection, count=count, n=max(n, 1))


@pages.post("/practice")
def start() -> Response:
    questions = Selection(current(), request.form).questions
    tutor = Tutor(current(), opened().models, questions, request.form.get("n", type=int))
    return go_to(f"practice/{_practices.add(_Practice(tutor))}")


@pages.get("/practice/<token>")
def dialogue(token: str) -> str:
    tutor = _practice(token).tutor
    return show("dialogue.html", turn=tutor.turn, transcript=tutor.transcript)


@pages.post("/practice/<token>")
def reply(token: str) -> Response:
    practice = _practice(token)
    with practice.lock:
        # A question may have been edited or rejected since it was asked.
        tutor = practice.tutor = Tutor.restore(current(), opened().models, practice.tutor.state)
        # A second click, or another tab, must not answer the next question.
        if field("finish"):
            tutor.finish()
        elif request.form.get("turns", type=int) == len(tutor.transcript):
            tutor.reply(field("pick") or field("reply"))
    return go_to(f"practice/{token}")
