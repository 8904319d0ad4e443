"""Correct the terms and facts of a map. Questions that rested on what changes go stale."""

from collections.abc import Iterator, Sequence
from typing import cast, get_args

from askmap.api.places import Map, open_store
from askmap.core.records import Decision, Fact, Relation, Term
from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.concept_edits import adding, corrected, defining, merging, renaming, saying
from askmap.kg.filters import find_section, one_of
from askmap.kg.focus import find_fact
from askmap.kg.typing_in import typed


def add_term(
    map: Map, name: str, *, definition: str | None = None, aliases: Sequence[str] = (), section: str | None = None
) -> Term:
    """Add a key term, or bring back one that was removed."""

    def step(concept_map: ConceptMap) -> Iterator[Decision]:
        added = adding(concept_map, name, aliases, find_section(concept_map.book, section).id if section else None)
        yield added
        if definition is not None:
            yield from _defined(concept_map.with_log([added]), added.record.id, definition)

    return _last_changed(open_store(map).record(step))


def edit_term(
    map: Map, term: str, *, name: str | None = None, aliases: Sequence[str] | None = None, definition: str | None = None
) -> Term:
    """Change those of these that are given. The term keeps its id."""
    store = open_store(map)
    # The name that was given may not outlive the edit.
    id = _term(store.load(), term).id

    def step(concept_map: ConceptMap) -> Iterator[Decision]:
        yield from (renamed := list(renaming(concept_map, _term(concept_map, id), name, aliases)))
        if definition is not None:
            yield from _defined(concept_map.with_log(renamed), id, definition)

    return _term(store.record(step), id)


def merge_terms(map: Map, term: str, into: str) -> Term:
    """Make two terms one. The second takes the facts of the first, and its names as aliases."""
    return _last_changed(open_store(map).record(lambda before: [merging(_term(before, term), _term(before, into))]))


def correct_fact(
    map: Map,
    id: str,
    *,
    start: str | None = None,
    relation: str | None = None,
    end: str | None = None,
    negated: bool | None = None,
    qualifier: str | None = None,
) -> Fact:
    """Change those of these that are given; an empty `qualifier` clears it. The fact keeps its id and evidence."""

    def step(concept_map: ConceptMap) -> Iterator[Decision]:
        old = find_fact(concept_map, id)
        said = (
            old.start if start is None else _term(concept_map, start).term,
            old.relation
            if relation is None
            else cast(Relation, one_of("relation", relation, get_args(Relation)).pop()),
            old.end if end is None else typed(end, "A fact's end"),
            old.negated if negated is None else negated,
            old.qualifier if qualifier is None else typed(qualifier, "A qualifier", may_be_empty=True) or None,
        )
        if said != saying(old):
            yield Decision.on(corrected(concept_map, id, said), "edit")

    return open_store(map).record(step).corrected_facts[id]


def _term(concept_map: ConceptMap, wanted: str) -> Term:
    return Scope(concept_map, Filters()).find_term(wanted.strip())


def _last_changed(concept_map: ConceptMap) -> Term:
    """The term of the latest decision on one, as it is now."""
    return _term(concept_map, next(item.term.id for item in reversed(concept_map.decisions) if item.term))


def _defined(concept_map: ConceptMap, id: str, definition: str) -> Iterator[Decision]:
    return defining(concept_map, _term(concept_map, id), definition)
