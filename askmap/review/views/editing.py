"""Accept, reject, edit and write questions."""

from itertools import islice

from flask import Blueprint, abort, request
from werkzeug.wrappers import Response

from askmap import api
from askmap.core.errors import ModelError, RequestError
from askmap.core.records import Question
from askmap.review.cards import card_of, seen
from askmap.review.context import (
    ChangedError,
    changes,
    confirm,
    current,
    field,
    go_back,
    lines,
    one_at_a_time,
    opened,
    show,
    store,
)
from askmap.review.outline import outline_of

pages = one_at_a_time(Blueprint("editing", __name__))
_SUGGESTED = 5
_HELP = ("accepted", "hints", "explanation")


def _question(id: str) -> Question:
    return current().questions.get(id) or abort(404, "That question went with a new edition of the book.")


def _as_seen(id: str) -> Question:
    if seen(question := _question(id)) != field("seen"):
        raise ChangedError("This question was changed elsewhere, so nothing was saved. Look at it again.")
    return question


def _fields(question: Question) -> dict[str, str]:
    return {
        "question": question.question,
        "answer": question.answer,
        "choices": "\n".join(question.choices),
        "accepted": "\n".join(item for item in question.accepted_answers if item != question.answer),
        "hints": "\n".join(question.hints),
        "explanation": question.explanation,
    }


@pages.post("/questions/<id>/accept")
def accept(id: str) -> Response:
    api.decide(store(), _as_seen(id).id, "accept")
    return go_back(at=field("next") or id)


@pages.post("/questions/<id>/reject")
def reject(id: str) -> Response:
    api.decide(store(), _as_seen(id).id, "reject", refill=False)
    is_in_quiz = any(item.id == id for saved in current().sets.values() for item in saved.questions)
    return go_back(at=id if is_in_quiz else field("next") or id)


@pages.get("/questions/<id>/edit")
def edit_form(id: str) -> str:
    return show("edit.html", card=card_of(question := _question(id), current()), fields=_fields(question))


@pages.post("/questions/<id>/edit")
def edit(id: str) -> Response:
    question, sent = _question(id), {}
    if question.status == "rejected" != field("was-status"):
        confirm("This question was rejected meanwhile. Save again to bring it back.")
    if question.stale and not field("was-stale"):
        confirm(f"{card_of(question, current()).fault} Save again if its key is still right.")
    if question.choices:
        choices = [choice.replace("\r\n", "\n") for choice in request.form.getlist("choice")]
        key = dict(enumerate(choices)).get(request.form.get("key", -1, int), "").strip()
        if not key:
            raise RequestError("The choice that is marked as the key is empty. Fill it in, or mark another.")
        sent = {"choices": "\n".join(lines("\n".join(choices))), "answer": key}
    changed = changes(_fields(question), sent, together=("question", "answer", "choices"))
    if "answer" in changed:
        changed |= _help_for_new_key(question)
    if changed or question.stale:
        listed = {name: lines(changed[name]) if name in changed else None for name in ("choices", "accepted", "hints")}
        api.decide(
            store(),
            id,
            "edit",
            question=changed.get("question", question.question),
            answer=changed.get("answer"),
            choices=listed["choices"],
            accepted_answers=listed["accepted"],
            hints=listed["hints"],
            explanation=changed.get("explanation"),
        )
    return go_back(at=id)


def _help_for_new_key(question: Question) -> dict[str, str]:
    """What askmap wrote for the old key goes. What the teacher wrote stays, once they have been asked to check it."""
    stored = current().written.stored.get(question.id)
    written = {line for text in _fields(stored).values() for line in lines(text)} if stored else set()
    kept = {name: [line for line in lines(field(name)) if line not in written] for name in _HELP}
    if old := [line for name in _HELP for line in kept[name] if line in lines(field(f"was-{name}"))]:
        confirm(f"You changed the key. Save again if what you wrote for the old one still fits: “{'”, “'.join(old)}”.")
    return {name: "\n".join(items) for name, items in kept.items()}


@pages.get("/questions/<id>/swap")
def swap_form(id: str) -> str:
    question, concept_map = _question(id), current()
    try:
        with opened().lock:
            offered = list(islice(opened().swapper.suggest(question, concept_map), _SUGGESTED))
    except ModelError:
        offered = []
    return show("swap.html", question=question, offered=offered, seen=seen(question))


@pages.post("/questions/<id>/swap")
def swap(id: str) -> Response:
    own, picked = field("own").strip(), field("new")
    new, feedback = (own, "") if own else (field(f"choice-{picked}"), field(f"feedback-{picked}"))
    old = dict(enumerate(_as_seen(id).choices)).get(request.form.get("old", -1, int), "")
    api.swap_distractor(store(), id, old, new, feedback=feedback)
    return go_back(at=id)


@pages.get("/questions/new")
def own_form() -> str:
    """`beside` is a question whose evidence the new one is to share."""
    concept_map = current()
    beside = concept_map.questions.get(request.args.get("beside", ""))
    passages = card_of(beside, concept_map).passages[:1] if beside else []
    is_quotable = passages and passages[0].pieces and passages[0].evidence.text in concept_map.index.places
    return show("own.html", passage=passages[0] if is_quotable else None, outline=outline_of(concept_map.index))


@pages.post("/questions/new")
def add_own() -> Response:
    own = api.add_question(
        store(),
        field("question"),
        field("answer"),
        section=field("section"),
        distractors=lines(field("distractors")),
        accepted_answers=lines(field("accepted")),
        hints=lines(field("hints")),
        explanation=field("explanation"),
        evidence=field("evidence") or None,
    )
    if saved := current().sets.get(field("set")):
        api.save_set(store(), saved.name, [*(question.id for question in saved.questions), own.id])
    return go_back(at=own.id)
