"""Build and arrange quizzes. A page sends one change, and never the whole list, so two tabs do not undo each other."""

from flask import Blueprint, abort, request
from werkzeug.wrappers import Response

from askmap import api
from askmap.review.context import current, field, go_back, go_to, new_quiz_name, one_at_a_time, show, store
from askmap.review.selection import Selection

pages = one_at_a_time(Blueprint("quizzes", __name__))


def _members() -> list[str]:
    saved = current().sets.get(field("quiz")) or abort(404, "That quiz was renamed or deleted meanwhile.")
    return [question.id for question in saved.questions]


@pages.get("/quizzes")
def listing() -> str:
    concept_map = current()
    sets = {
        name: [concept_map.questions[item.id] for item in saved.questions] for name, saved in concept_map.sets.items()
    }
    return show("quizzes.html", sets=sets, selection=Selection(concept_map, {}))


@pages.get("/quizzes/name")
def name_form() -> str:
    """For a quiz to rename, or for a new one, which may start with a question."""
    return show("quiz-name.html", quiz=request.args.get("quiz", ""), id=request.args.get("id", ""))


@pages.post("/quizzes/name")
def name() -> Response:
    if field("quiz"):
        api.rename_set(store(), field("quiz"), field("name"))
        return go_to("questions", set=field("name").strip())
    api.save_set(store(), new := new_quiz_name(), field("id").split())
    return go_back(quiz=new, at=field("id")) if field("id") else go_to("questions", quiz=new)


@pages.post("/quizzes/delete")
def delete() -> Response:
    api.delete_set(store(), field("quiz"))
    return go_to("quizzes")


@pages.post("/quizzes/change")
def change() -> Response:
    before, id, action, at = _members(), field("id"), field("action"), field("id")
    members, place = [item for item in before if item != id], before.index(id) if id in before else len(before)
    if action == "remove":
        at = field("next") or id
    elif action == "add":
        members.insert(place, id)
    elif id not in before:
        abort(409, "That question was taken out of the quiz meanwhile.")
    elif action == "replace":
        members.insert(place, at := field("new"))
    else:
        members.insert(max(place + {"up": -1, "down": 1}.get(action, 0), 0), id)
    if members != before:
        api.save_set(store(), field("quiz"), members)
    return go_back(at=at)
