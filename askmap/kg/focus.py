"""The terms and facts that a query has picked out to ask about."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any

from askmap.core.errors import RequestError
from askmap.core.records import Evidence, Fact
from askmap.kg.concept_map import ConceptMap

log = logging.getLogger(__name__)

Row = dict[str, Any]
"""A row of a query's result, by column."""

# A row with more terms than this is a list of them, and not a few to set side by side.
_MOST_COMPARED = 4


@dataclass(frozen=True)
class Focus:
    """`terms` are names and `facts` are by id. `pairs` are the terms that came side by side in a row."""

    query: str
    terms: set[str] = field(default_factory=set)
    facts: dict[str, Fact] = field(default_factory=dict)
    pairs: set[frozenset[str]] = field(default_factory=set)

    def has(self, kind: str, evidence: Iterable[Evidence], terms: Sequence[str], facts: Iterable[str]) -> bool:
        """Whether a question, or a plan for one, is on one of the terms, or on what one of the facts says."""
        if kind == "comparison" and self.pairs:
            return frozenset(terms) in self.pairs
        return (
            not self.terms.isdisjoint(terms)
            or not self.facts.keys().isdisjoint(facts)
            or any((item, name) in self._said for item in evidence for name in terms)
        )

    def has_sentence(self, evidence: Evidence, terms: Iterable[str]) -> bool:
        return evidence in self._evidence or not self.terms.isdisjoint(terms)

    @cached_property
    def _said(self) -> set[tuple[Evidence, str]]:
        return {(fact.evidence[0], fact.start) for fact in self.facts.values()}

    @cached_property
    def _evidence(self) -> set[Evidence]:
        return {item for fact in self.facts.values() for item in fact.evidence}


def focus_on(query: str, rows: Sequence[Row], concept_map: ConceptMap, map_name: str) -> Focus:
    """A row stands for its facts, or else for its terms. Either may come as an id, and a term as its name."""
    names = {name: term.term for term in concept_map.terms.values() for name in (term.term, term.id)}
    focus, unused = Focus(query), 0
    for row in rows:
        found = list(_named(list(row.values()), map_name))
        facts = {id: concept_map.facts[id] for id in found if id in concept_map.facts}
        terms = set() if facts else {names[name] for name in found if name in names}
        focus.facts.update(facts)
        focus.terms.update(terms)
        focus.pairs.update(map(frozenset, combinations(terms, 2)) if len(terms) <= _MOST_COMPARED else ())
        unused += not (facts or terms)
    if rows and unused == len(rows):
        raise RequestError(
            "The query returns no term, fact or path of this map. Match with {map: $map}, and RETURN the nodes, "
            "relationships or paths themselves."
        )
    if unused:
        log.warning("%d of the query's %d rows hold no term or fact of this map.", unused, len(rows))
    return focus


def find_fact(concept_map: ConceptMap, id: str) -> Fact:
    if id not in concept_map.facts:
        raise RequestError(f"No fact has the id {id!r}. `askmap query MAP facts` lists the ids.")
    return concept_map.facts[id]


def focus_on_facts(ids: Sequence[str], concept_map: ConceptMap) -> Focus:
    return Focus(" ".join(sorted(ids)), facts={id: find_fact(concept_map, id) for id in ids})


def _named(value: Any, map_name: str) -> Iterator[str]:
    """Two maps may share an id, so a node or a relationship counts only in its own."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict) and "map" in value:
        yield from [str(value.get("id"))] * (value["map"] == map_name)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _named(item, map_name)
