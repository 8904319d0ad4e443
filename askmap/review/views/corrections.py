"""Add, change, merge and remove terms; correct and remove facts."""

from flask import Blueprint, abort, request
from werkzeug.wrappers import Response

from askmap import api
from askmap.core.records import Fact, Term
from askmap.review.context import changes, current, field, go_back, go_to, lines, one_at_a_time, show, store
from askmap.review.outline import outline_of

pages = one_at_a_time(Blueprint("corrections", __name__))
_GONE = "That was removed or merged meanwhile. Close this, and look again."


def _term(id: str) -> Term:
    term = current().concepts.every_term.get(id) or abort(404, _GONE)
    return current().terms.get(term.term) or abort(404, _GONE)


def _fact(id: str) -> Fact:
    return current().facts.get(id) or abort(404, _GONE)


def _term_fields(term: Term) -> dict[str, str]:
    return {"name": term.term, "aliases": "\n".join(term.aliases), "definition": term.definition or ""}


def _fact_fields(fact: Fact) -> dict[str, str]:
    said = {"start": fact.start, "relation": fact.relation, "end": fact.end}
    return said | {"negated": "yes" * fact.negated, "qualifier": fact.qualifier or ""}


@pages.get("/terms/new")
def new_term() -> str:
    fields = {"name": request.args.get("name", ""), "aliases": "", "definition": ""}
    return show("term.html", term=None, fields=fields, outline=outline_of(current().index))


@pages.post("/terms/new")
def add_term() -> Response:
    definition, aliases = field("definition").strip() or None, lines(field("aliases"))
    term = api.add_term(store(), field("name"), definition=definition, aliases=aliases, section=field("section"))
    return go_to("map", term=term.id)


@pages.get("/terms/<id>")
def term_form(id: str) -> str:
    return show("term.html", term=(term := _term(id)), fields=_term_fields(term))


@pages.post("/terms/<id>")
def edit_term(id: str) -> Response:
    changed = changes(_term_fields(_term(id)))
    aliases = lines(changed["aliases"]) if "aliases" in changed else None
    api.edit_term(store(), id, name=changed.get("name"), aliases=aliases, definition=changed.get("definition"))
    return go_back(term=id)


@pages.get("/terms/<id>/merge")
def merge_form(id: str) -> str:
    return show("merge.html", term=_term(id))


@pages.post("/terms/<id>/merge")
def merge(id: str) -> Response:
    return go_to("map", term=api.merge_terms(store(), _term(id).id, field("into")).id)


@pages.post("/terms/<id>/remove")
def remove_term(id: str) -> Response:
    api.decide(store(), _term(id).id, "reject", refill=False)
    return go_back(term="", to="", fact="", page="")


@pages.get("/facts/<id>")
def fact_form(id: str) -> str:
    return show("fact.html", fact=(fact := _fact(id)), fields=_fact_fields(fact))


@pages.post("/facts/<id>")
def correct_fact(id: str) -> Response:
    changed = changes(_fact_fields(_fact(id)))
    negated = bool(changed.pop("negated")) if "negated" in changed else None
    api.correct_fact(store(), id, negated=negated, **changed)
    return go_back()


@pages.post("/facts/<id>/remove")
def remove_fact(id: str) -> Response:
    api.decide(store(), _fact(id).id, "reject", refill=False)
    return go_back(fact="")
