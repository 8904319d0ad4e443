"""Terms that are like a given term: as distractors where they are surely wrong, as rivals where they are not."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from askmap.core.records import Fact, Term
from askmap.core.text import share, stem_list, stems, tokens
from askmap.generation.leaks import leaked
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.encoder import Vectors
from askmap.planner.plans import senses
from askmap.templates.classes import class_of
from askmap.templates.definitions import is_name

DISTRACTORS = 3
_NEAREST = 40
_TEMPTING = 0.5


class Siblings:
    def __init__(self, concept_map: ConceptMap, models: Models) -> None:
        self._map, self._models = concept_map, models
        self._facts = [
            fact for definitions in concept_map.definitions.values() for fact in senses(definitions)
        ]
        self._row = {fact.id: row for row, fact in enumerate(self._facts)}

    @cached_property
    def _entries(self) -> Vectors:
        return self._models.embed([f"{fact.start}: {fact.end}" for fact in self._facts])

    @cached_property
    def _meanings(self) -> Vectors:
        return self._models.embed([fact.end for fact in self._facts])

    def distractors(self, key: Fact, stem: str) -> list[Fact]:
        """The definitions of three terms that tempt and are wrong, or none if there are not three."""
        term = self._map.terms[key.start]
        clues = leaked(term.term, stem)
        scored = [
            (score + 0.3 * bool(clues & stems(other.start)), other)
            for similarity, other in self._nearest(key)
            if self._is_wrong(key, other) and (score := similarity + self._likeness(key, other)) >= _TEMPTING
        ]
        chosen: list[Fact] = []
        for _, other in sorted(scored, key=lambda pair: -pair[0]):
            if len(chosen) < DISTRACTORS and not any(self._same_term(other, fact) for fact in chosen):
                chosen.append(other)
        return chosen if len(chosen) == DISTRACTORS else []

    def neighbours(self, key: Fact, count: int) -> list[Fact]:
        return [other for _, other in self._nearest(key) if not self._same_term(key, other)][:count]

    def rival(self, term: Term, question: str, vector: Vectors) -> str | None:
        """Another term whose definition fits the question as well as this term's does."""
        if not self._facts:
            return None
        fits = self._meanings @ vector
        own = [
            self._row[fact.id] for fact in self._map.definitions.get(term.term, ()) if fact.id in self._row
        ]
        bar = max((float(fits[row]) for row in own), default=0.75)
        for row in np.argsort(-fits, kind="stable")[:5]:
            other = self._facts[row]
            if not _names(term) & _names(self._map.terms[other.start]) and not stems(other.start) <= stems(
                question
            ):
                if (
                    fits[row] >= bar - 0.02
                    or share(stems(question) - {"term", "name", "given"}, stems(other.end)) == 1
                ):
                    return other.start
        return None

    def _nearest(self, key: Fact) -> Iterator[tuple[float, Fact]]:
        similarities = self._entries @ self._entries[self._row[key.id]]
        for row in np.argsort(-similarities, kind="stable")[:_NEAREST]:
            yield float(similarities[row]), self._facts[row]

    def _same_term(self, one: Fact, other: Fact) -> bool:
        return bool(_names(self._map.terms[one.start]) & _names(self._map.terms[other.start]))

    def _is_wrong(self, key: Fact, other: Fact) -> bool:
        """False where the other term could be an alias, a parent, a kind or a part of the key."""
        mine, theirs = stems(key.start), stems(other.start)
        if self._same_term(key, other) or mine <= theirs or theirs <= mine:
            return False
        # A term that the stem itself names, or whose definition is built on the key.
        if (
            theirs <= stems(key.end)
            or mine <= stems(f"{other.wording.kind} {other.wording.genus}")
            or mine <= frozenset(stem_list(other.end)[: len(mine) + 2])
        ):
            return False
        graph = self._map.graph
        for start, end in ((key.start, other.start), (other.start, key.start)):
            if any(
                edge["relation"] in ("is-a", "has-part")
                for edge in (graph.get_edge_data(start, end) or {}).values()
            ):
                return False
        # Siblings differ in a word each way. A definition with nothing of its own is a parent's or a synonym's.
        return not any(
            max(share(stems(key.end), stems(fact.end)), share(stems(fact.end), stems(key.end))) > 0.9
            for fact in self._map.definitions[other.start]
        )

    def _likeness(self, key: Fact, other: Fact) -> float:
        """What to add to similarity of meaning for being of the same kind, form and place in the book."""
        one, two = self._map.terms[key.start], self._map.terms[other.start]
        classes = class_of(key.wording.genus), class_of(other.wording.genus)
        same_head = tokens(one.term)[-1] == tokens(two.term)[-1]
        if not same_head and (
            one.usage.word_class != two.usage.word_class or (all(classes) and classes[0] != classes[1])
        ):
            return -1
        book = self._map.book
        sections = key.evidence[0].section, other.evidence[0].section
        return (
            0.15 * same_head
            + 0.1 * (key.wording.genus == other.wording.genus != "")
            + 0.1 * (classes[0] == classes[1] is not None)
            - 0.1 * (classes[0] != classes[1])
            + 0.1 * (book.home(sections[0]) == book.home(sections[1]))
            + 0.05 * (book.chapter(sections[0]) == book.chapter(sections[1]))
            - 0.08 * (one.usage.plural != two.usage.plural)
            - 0.2 * (is_name(one) != is_name(two) and not same_head)
        )


def _names(term: Term) -> set[tuple[str, ...]]:
    return set(map(tokens, term.names))
