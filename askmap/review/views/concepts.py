"""Explore the concept map: its central terms, a term's neighbours, and the paths between two."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from flask import Blueprint, Response, jsonify, request

from askmap.core.errors import RequestError
from askmap.core.records import Fact, FactPath, Term
from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.paths import find_routes
from askmap.review import diagram
from askmap.review.cards import passage_of
from askmap.review.context import current, show
from askmap.review.outline import outline_of

pages = Blueprint("concepts", __name__)
_LISTED, _SUGGESTED, _PASSAGES = 36, 12, 3


def _matching(concept_map: ConceptMap, text: str) -> list[Term]:
    """Those that start with the text come first, and then the most central."""
    wanted = text.strip().casefold()
    found = [term for term in concept_map.terms.values() if wanted in " ".join((term.term, *term.aliases)).casefold()]
    return sorted(found, key=lambda term: (not term.term.casefold().startswith(wanted), -term.centrality))


@pages.get("/suggestions")
def suggestions() -> Response:
    return jsonify([term.term for term in _matching(current(), request.args.get("text", ""))[:_SUGGESTED]])


def _term(scope: Scope, text: str) -> Term | None:
    try:
        return scope.find_term(text) if text else None
    except RequestError:
        return None


@pages.get("/map")
def explore() -> str:
    concept_map = current()
    query = {
        name: text for name in ("term", "to", "section", "relation") if (text := request.args.get(name, "").strip())
    }
    scope = Scope(concept_map, Filters(**{name: query[name] for name in ("section", "relation") if name in query}))
    term, other = _term(scope, query.get("term", "")), _term(scope, query.get("to", ""))
    number = min(max(request.args.get("page", 0, int), 0), len(concept_map.facts))
    fact = concept_map.facts.get(request.args.get("fact", ""))
    if term and other and term != other:
        view = _paths(concept_map, scope, term, other, number)
    elif term:
        view = _neighbours(concept_map, scope, term, number)
    else:
        view = _overview(concept_map, scope, query.get("term", ""))
    stressed = [
        *([fact.end] if fact else []),
        *(concept_map.terms[fact.start].names if fact else term.names if term else ()),
    ]
    facts = [fact] if fact else concept_map.definitions.get(term.term, [])[:1] if term else []
    return show(
        "map.html",
        query=query | {"page": number},
        outline=outline_of(concept_map.index),
        term=term,
        other=other,
        fact=fact,
        passages=[passage_of(item, stressed, concept_map) for one in facts for item in one.evidence[:_PASSAGES]],
        size=diagram,
        **view,
    )


def _drawn(facts: Sequence[Fact], scope: Scope) -> list[Fact]:
    is_narrowed = scope.sections or scope.relations
    return [fact for fact in facts if not fact.filtered_by and (not is_narrowed or scope.has_fact(fact))]


def _neighbours(concept_map: ConceptMap, scope: Scope, term: Term, number: int) -> dict[str, Any]:
    centrality = {name: item.centrality for name, item in concept_map.terms.items()}
    sides = diagram.sides_of(term.term, _drawn(concept_map.concepts.facts_of.get(term.term, []), scope), centrality)
    leading, starting = (side[number * diagram.A_SIDE :][: diagram.A_SIDE] for side in sides)
    return {
        "diagram": diagram.around(term.term, leading, starting, centrality),
        "pages": -(-max(map(len, sides)) // diagram.A_SIDE),
        "total": sum(map(len, sides)),
        "asked": sum(term.term in item.terms and item.is_usable for item in concept_map.questions.values()),
    }


def _paths(concept_map: ConceptMap, scope: Scope, term: Term, other: Term, number: int) -> dict[str, Any]:
    """Only as far as the next path is sought, as each takes longer than the last."""
    routes = list(islice(find_routes(concept_map, scope, term.term, other.term), number + 2))
    stops, path = routes[min(number, len(routes) - 1)] if routes else ([], FactPath(()))
    return {"diagram": diagram.chain(stops, path.facts), "pages": len(routes), "path": path.facts}


def _overview(concept_map: ConceptMap, scope: Scope, search: str) -> dict[str, Any]:
    facts_of = concept_map.concepts.facts_of
    if search:
        return {"diagram": diagram.Diagram(), "terms": _matching(concept_map, search)[:_LISTED], "search": search}
    terms = sorted(concept_map.terms.values(), key=lambda term: -term.centrality)
    if scope.sections:
        terms = [term for term in terms if term.section in scope.sections]
    if scope.relations:
        terms = [
            term for term in terms if any(fact.relation in scope.relations for fact in facts_of.get(term.term, ()))
        ]
    # Of a whole book, the central terms link best to each other. A filter leaves few links, so all terms are tried.
    names = [term.term for term in (terms if scope.sections or scope.relations else terms[: 2 * _LISTED])]
    drawn = diagram.overview(names, lambda name: _drawn(facts_of.get(name, []), scope))
    return {"diagram": drawn, "terms": terms[:_LISTED], "total": len(terms)}
