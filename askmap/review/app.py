"""The Flask application: its pages, its guard and its errors."""

import re

from flask import Flask, Response, make_response, render_template, request
from jinja2 import ChoiceLoader, PackageLoader
from werkzeug.exceptions import HTTPException

from askmap.core.errors import AskmapError
from askmap.core.text import counted
from askmap.export.labels import label_of
from askmap.review import guard
from askmap.review.context import MAP_PAGES, ChangedError, address
from askmap.review.desk import Desk
from askmap.review.names import KIND_NAMES, RELATION_NAMES
from askmap.review.uploads import MOST_FILES
from askmap.review.views import (
    books,
    concepts,
    corrections,
    coverage,
    editing,
    exporting,
    history,
    practice,
    questions,
    quizzes,
    reading,
)

for view in (coverage, concepts, corrections, questions, editing, quizzes, reading, exporting, practice, history):
    MAP_PAGES.register_blueprint(view.pages)
MAP_PAGES.register_blueprint(books.edition)


def create_app(desk: Desk) -> Flask:
    app = Flask(__name__)
    app.config.update(DESK=desk, MAX_FORM_PARTS=MOST_FILES)
    app.jinja_options = {
        "autoescape": True,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "loader": ChoiceLoader([PackageLoader("askmap.review"), PackageLoader("askmap.export", ".")]),
    }
    app.jinja_env.globals.update(address=address, desk=desk, KIND_NAMES=KIND_NAMES, RELATION_NAMES=RELATION_NAMES)
    app.jinja_env.filters.update(counted=counted, label=label_of, plainly=plainly)
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.add_headers)
    app.register_blueprint(books.pages)
    app.register_blueprint(MAP_PAGES)
    for error in (AskmapError, OSError, HTTPException):
        app.register_error_handler(error, _explain)
    return app


def plainly(message: str) -> str:
    """Without commands, options, ids and the names of checks, which mean nothing in a browser."""
    message = re.sub(r" \(q-[^)]*\)| The checks dropped [^.]*\.", "", message).replace("tutor-script", "tutor's script")
    first, *others = re.split(r"(?<=[.?]) (?=[A-Z`])", message)
    return " ".join([first, *(sentence for sentence in others if not re.search(r"`askmap |(^| )--\w", sentence))])


def _explain(error: Exception) -> Response:
    """The page's script shows the text beside the form, which keeps what was typed."""
    message, status = (str(error), 409) if isinstance(error, ChangedError) else (plainly(str(error)), 400)
    if isinstance(error, HTTPException):
        message, status = error.description or error.name, error.code or 400
    headers = {"X-Confirm": error.token} if isinstance(error, ChangedError) else {}
    if "X-Askmap" in request.headers:
        return Response(message, status, headers, mimetype="text/plain")
    return make_response(render_template("error.html", message=message), status, headers)
