"""Read what a map holds. Only a search by objective loads a model."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Literal, overload

from askmap import planner
from askmap.api.places import Map, neo4j_map, open_store
from askmap.core.book import Section
from askmap.core.errors import RequestError
from askmap.core.records import (
    Candidate,
    DecisionState,
    Fact,
    FactPath,
    Objective,
    Qud,
    Question,
    Sentence,
    SetSummary,
    Term,
)
from askmap.export.jsonl import Record
from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.focus import Row


def load(map: Map) -> ConceptMap:
    """The whole map. Its `graph` is a networkx graph of the key terms."""
    return open_store(map).load()


def paths(map: Map, start: str, end: str, filters: Filters | None = None) -> list[FactPath]:
    """Up to five of the shortest chains of facts between two key terms."""
    from askmap.kg.paths import find_routes

    filters = filters or Filters()
    filters.allow("section", "relation", what="paths")
    concept_map = load(map)
    scope = Scope(concept_map, filters)
    pairs = product(scope.find_terms(start), scope.find_terms(end))
    return [path for pair in pairs for _, path in find_routes(concept_map, scope, *pair)]


def cypher(map: Map, query: str) -> list[Row]:
    """The rows of a read-only query on a map in Neo4j, whose name is `$map`. Each value is plain JSON."""
    return neo4j_map(map).cypher(query)


def _sections(concept_map: ConceptMap, scope: Scope) -> list[Section]:
    return [section for section in concept_map.book.sections if not scope.sections or section.id in scope.sections]


def _terms(concept_map: ConceptMap, scope: Scope) -> list[Term]:
    return sorted(filter(scope.has_term, concept_map.terms.values()), key=lambda term: -term.centrality)


def _sentences(concept_map: ConceptMap, scope: Scope) -> list[Sentence]:
    return sorted(filter(scope.has_sentence, concept_map.sentences), key=lambda sentence: -sentence.score)


def _candidates(concept_map: ConceptMap, scope: Scope) -> list[Candidate]:
    dropped = [item for item in concept_map.candidates if item.question.id not in concept_map.questions]
    kept = [Candidate(question) for question in scope.questions()]
    return kept + [item for item in dropped if scope.listed is None and scope.has_question(item.question)]


def _decisions(concept_map: ConceptMap, scope: Scope) -> list[DecisionState]:
    return [
        DecisionState(
            decision.record.id, decision.action, decision.time, decision.summary, concept_map.is_stale(decision)
        )
        for decision in concept_map.decisions
    ]


def _sets(concept_map: ConceptMap, scope: Scope) -> list[SetSummary]:
    return [
        SetSummary(name, sum(item.is_usable for item in Scope(concept_map, Filters(set=name)).questions()), saved.time)
        for name, saved in concept_map.sets.items()
    ]


def _objectives(concept_map: ConceptMap, scope: Scope) -> list[Objective]:
    usable = {id for id, question in concept_map.questions.items() if question.is_usable}
    return [
        replace(item, fits=tuple(fit for fit in item.fits if fit[0] in usable))
        for item in concept_map.objectives.values()
        if not scope.sections or not scope.sections.isdisjoint([item.section, *(item.taught_in or ())])
    ]


def _potential(concept_map: ConceptMap, scope: Scope) -> list[Qud]:
    found = [qud for qud in concept_map.quds if scope.covers([qud.raised], ())]
    return sorted(found, key=lambda qud: concept_map.book.taught_at(qud.raised.section))


def _quds(concept_map: ConceptMap, scope: Scope) -> list[Qud]:
    """The tree, depth first."""
    found = {qud.id: qud for qud in _potential(concept_map, scope) if qud.is_discussed}
    under = defaultdict(list)
    for qud in reversed(found.values()):
        under[qud.parent if qud.parent in found else None].append(qud)
    ordered, waiting = [], under[None]
    while waiting:
        ordered.append(waiting.pop())
        waiting += under[ordered[-1].id]
    return ordered


_EVERY_FILTER = ("section", "term", "relation", "kind", "set", "status")
QUERIES: dict[str, tuple[Callable[[ConceptMap, Scope], Sequence[Record]], tuple[str, ...]]] = {
    "sections": (_sections, ("section",)),
    "terms": (_terms, ("section", "term")),
    "facts": (
        lambda concept_map, scope: list(filter(scope.has_fact, concept_map.facts.values())),
        ("section", "term", "relation"),
    ),
    "sentences": (_sentences, ("section", "term", "objective")),
    "candidates": (_candidates, _EVERY_FILTER),
    "questions": (lambda concept_map, scope: scope.questions(), (*_EVERY_FILTER, "objective")),
    "objectives": (_objectives, ("section",)),
    "qud": (_quds, ("section",)),
    "potential": (_potential, ("section",)),
    "sets": (_sets, ()),
    "decisions": (_decisions, ()),
}


@overload
def query(map: Map, what: Literal["sections"], filters: Filters | None = None) -> Sequence[Section]: ...
@overload
def query(map: Map, what: Literal["terms"], filters: Filters | None = None) -> Sequence[Term]: ...
@overload
def query(map: Map, what: Literal["facts"], filters: Filters | None = None) -> Sequence[Fact]: ...
@overload
def query(
    map: Map, what: Literal["sentences"], filters: Filters | None = None, *, strategy: str | None = None
) -> Sequence[Sentence]: ...
@overload
def query(map: Map, what: Literal["candidates"], filters: Filters | None = None) -> Sequence[Candidate]: ...
@overload
def query(map: Map, what: Literal["questions"], filters: Filters | None = None) -> Sequence[Question]: ...
@overload
def query(map: Map, what: Literal["sets"], filters: Filters | None = None) -> Sequence[SetSummary]: ...
@overload
def query(map: Map, what: Literal["decisions"], filters: Filters | None = None) -> Sequence[DecisionState]: ...
@overload
def query(map: Map, what: Literal["objectives"], filters: Filters | None = None) -> Sequence[Objective]: ...
@overload
def query(map: Map, what: Literal["qud", "potential"], filters: Filters | None = None) -> Sequence[Qud]: ...
@overload
def query(map: Map, what: str, filters: Filters | None = None, *, strategy: str | None = None) -> Sequence[Record]: ...
def query(map: Map, what: str, filters: Filters | None = None, *, strategy: str | None = None) -> Sequence[Record]:
    """The stored records of one type. Terms come most central first, and sentences most worth asking about."""
    if what not in QUERIES:
        raise RequestError(f"There is no query {what!r}. Choose from: {', '.join(QUERIES)}, paths A B, cypher QUERY.")
    find, allowed = QUERIES[what]
    filters = filters or Filters()
    filters.allow(*allowed, what=what)
    if strategy is not None and what != "sentences":
        raise RequestError(f"--strategy does not apply to {what}. Leave it out.")
    store = open_store(map)
    concept_map = store.load() if strategy is None else planner.rescored(store.load(), strategy)
    scope = Scope(concept_map, filters)
    if not filters.objective:
        return find(concept_map, scope)
    from askmap.api.objectives import for_objectives, sentences_for

    if what == "sentences":
        return sentences_for(store, concept_map, scope, filters)
    return for_objectives(scope.questions(), store, concept_map, scope, filters)
