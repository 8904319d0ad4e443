"""The list of questions, and asking for more."""

from dataclasses import replace

from flask import Blueprint, request
from werkzeug.wrappers import Response

from askmap import api
from askmap.core.text import counted
from askmap.review.cards import card_of
from askmap.review.context import address, current, field, new_quiz_name, opened, show, start_job
from askmap.review.jobs import Job
from askmap.review.selection import Selection

pages = Blueprint("questions", __name__)
A_PAGE = 12
_NONE_NEW = "askmap found no further question here that it could trust. You can write your own."


@pages.get("/questions")
def listing() -> str:
    """`at` is the question to show and put the cursor on."""
    concept_map = current()
    selection, at = Selection(concept_map, request.args), request.args.get("at", "")
    found = selection.questions
    ids = [question.id for question in found]
    last = max(len(found) - 1, 0) // A_PAGE
    number = ids.index(at) // A_PAGE if at in ids else min(max(request.args.get("page", 0, int), 0), last)
    first = number * A_PAGE
    cards = [card_of(question, concept_map) for question in found[first : first + A_PAGE]]
    # One that has just been rejected leaves the list, but must stay to offer its replacement in a quiz.
    # One that has just been written is shown too, whatever the filters.
    if at in concept_map.questions and at not in ids and "set" not in selection.query:
        card = card_of(concept_map.questions[at], concept_map)
        cards[:0] = [card] * bool(card.offers or (card.question.source == "teacher" and card.question.is_usable))
    target = request.args.get("quiz", "")
    return show(
        "questions.html",
        selection=selection,
        cards=cards,
        following=[*(card.question.id for card in cards[1:]), *ids[first + A_PAGE : first + A_PAGE + 1], ""],
        first=first,
        number=number,
        last=last,
        at=at,
        target=target if target in concept_map.sets else next(reversed(concept_map.sets), None),
    )


@pages.post("/ask")
def ask() -> Response:
    """Write what the selection lacks. With a `name`, pick `n` of its questions as a quiz."""
    selection, target, name = Selection(current(), request.form), opened(), new_quiz_name()
    count, auto_graded = request.form.get("n", type=int), bool(field("auto-graded"))
    not_in = field("not-in") or ()
    filters = replace(selection.filters, set=(), status=(), objective=selection.query.get("objective", ()))
    shown = (
        {"set": name}
        if name
        else {key: value for key, value in selection.query.items() if key not in ("set", "status", "words")}
    )
    result, known = address("questions", **shown), set(current().questions)

    def work(job: Job) -> None:
        asked = api.ask(
            target.store,
            n=count,
            filters=filters,
            facts=selection.facts,
            auto_graded=auto_graded,
            not_in=not_in,
            set_name=name or None,
            progress=job.progress,
        )
        new = sum(question.id not in known for question in asked.questions)
        wrote = f"Wrote {counted(new, 'new question')}." if new else _NONE_NEW
        job.notes += filter(None, [asked.shortfall if name else wrote])
        job.result = f"{result}{'&' if shown else '?'}job={job.id}"
        target.warm()

    return start_job("Making the quiz" if name else "Writing questions", work)
