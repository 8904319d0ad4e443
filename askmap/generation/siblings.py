"""Terms that are like a given term: as distractors where they are surely wrong, as rivals where they are not."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from askmap.core.records import Fact, Term
from askmap.core.text import stems, tokens
from askmap.extraction.classes import class_of
from askmap.generation.kinship import Kinship
from askmap.generation.leaks import leaked
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.encoder import Vectors
from askmap.planner.plans import senses
from askmap.templates.definitions import is_name

DISTRACTORS = 3
_NEAREST = 40
_RELATED = 0.42
_TEMPTING = 0.62
_LIKE_GENUS = 0.5


class Siblings:
    def __init__(self, concept_map: ConceptMap, models: Models) -> None:
        self._map, self._models = concept_map, models
        self._kinship = Kinship(concept_map)
        self._facts = [fact for definitions in concept_map.definitions.values() for fact in senses(definitions)]
        self._row = {fact.id: row for row, fact in enumerate(self._facts)}

    @cached_property
    def _entries(self) -> Vectors:
        return self._models.embed([f"{fact.start}: {fact.end}" for fact in self._facts])

    @cached_property
    def _meanings(self) -> Vectors:
        return self._models.embed([fact.end for fact in self._facts])

    @cached_property
    def _genera(self) -> Vectors:
        return self._models.embed([fact.wording.genus or "thing" for fact in self._facts])

    def distractors(self, key: Fact, stem: str) -> list[Fact]:
        """The definitions of three terms that tempt and are wrong, or none if there are not three."""
        term = self._map.terms[key.start]
        clues = leaked(term.spelling, stem)
        scored = [
            (score + 0.3 * bool(clues & stems(other.start)), other)
            for similarity, other in self._nearest(key)
            if similarity >= _RELATED
            and (score := similarity + self._likeness(key, other)) >= _TEMPTING
            and not self._kinship.could_be_true(key, other)
        ]
        chosen: list[Fact] = []
        for _, other in sorted(scored, key=lambda pair: -pair[0]):
            if len(chosen) < DISTRACTORS and not any(self._kinship.names_nest(other, fact) for fact in chosen):
                chosen.append(other)
        return chosen if len(chosen) == DISTRACTORS else []

    def neighbours(self, key: Fact, count: int) -> list[Fact]:
        return [other for _, other in self._nearest(key) if not self._kinship.same_term(key.start, other.start)][:count]

    def has_rival(self, term: Term, question: str, vector: Vectors) -> bool:
        """Whether another term's definition fits the question as well as this term's does."""
        if not self._facts:
            return False
        fits = self._meanings @ vector
        own = [self._row[fact.id] for fact in self._map.definitions.get(term.term, ()) if fact.id in self._row]
        bar = max((float(fits[row]) for row in own), default=0.75) - 0.02
        asked = stems(question) - {"term", "name", "given"}
        return any(
            fits[row] >= bar or asked <= stems(other.end)
            for row in np.argsort(-fits, kind="stable")[:5]
            if not self._kinship.same_term(term.term, (other := self._facts[row]).start)
            and not stems(other.start) <= asked
        )

    def _nearest(self, key: Fact) -> Iterator[tuple[float, Fact]]:
        similarities = self._entries @ self._entries[self._row[key.id]]
        for row in np.argsort(-similarities, kind="stable")[:_NEAREST]:
            yield float(similarities[row]), self._facts[row]

    def _likeness(self, key: Fact, other: Fact) -> float:
        """What to add to similarity of meaning for being of the same kind, form and place in the book."""
        one, two = self._map.terms[key.start], self._map.terms[other.start]
        same_head = _head(one) == _head(two)
        if not same_head and (one.usage.word_class != two.usage.word_class or not self._same_kind(key, other)):
            return -1
        book = self._map.book
        sections = key.evidence[0].section, other.evidence[0].section
        return (
            0.15 * same_head
            + 0.15 * (key.wording.genus == other.wording.genus != "")
            + 0.1 * (book.home(sections[0]) == book.home(sections[1]))
            + 0.05 * (book.chapter(sections[0]) == book.chapter(sections[1]))
            - 0.08 * (one.usage.plural != two.usage.plural)
            - 0.2 * (is_name(one) != is_name(two) and not same_head)
        )

    def _same_kind(self, key: Fact, other: Fact) -> bool:
        classes = [
            class_of(_head(self._map.terms[fact.start])) or class_of(fact.wording.genus) for fact in (key, other)
        ]
        if all(classes):
            return classes[0] == classes[1]
        if key.wording.genus and other.wording.genus:
            return float(self._genera[self._row[key.id]] @ self._genera[self._row[other.id]]) >= _LIKE_GENUS
        # With no noun to go by, only terms that the book explains side by side will do.
        places = [self._map.introductions.get(fact.start, [])[:1] for fact in (key, other)]
        return all(places) and places[0][0].section == places[1][0].section


def _head(term: Term) -> str:
    return tokens(term.spelling.partition(" of ")[0])[-1]
