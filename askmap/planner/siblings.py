"""Terms that are like a given term: as distractors where they are surely wrong, as rivals where they are not."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from askmap.core.leaks import leaked
from askmap.core.records import Fact, Term
from askmap.core.text import share, stems, tokens
from askmap.extraction.classes import CONCRETE, class_of
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.encoder import Vectors
from askmap.planner.kinship import Kinship

DISTRACTORS = 3
_NEAREST = 40
_RELATED = 0.33
_TEMPTING = 0.48
_LIKE_GENUS = 0.5
_TELLS = 0.1


def senses(definitions: list[Fact]) -> list[Fact]:
    """One definition for each wording: two chapters may each define a term by what matters there."""
    plain = [fact for fact in definitions if not fact.qualifier]
    found: list[Fact] = []
    for fact in [fact for fact in plain if fact.role == "glossary"] or plain[:1]:
        mine = stems(fact.end)
        if not any(max(share(mine, stems(other.end)), share(stems(other.end), mine)) >= 0.4 for other in found):
            found.append(fact)
    return found


def _highest(scores: Vectors, count: int) -> list[int]:
    """The rows of the highest scores, in order, without sorting them all."""
    least = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    rows = np.flatnonzero(scores >= least)
    return [int(row) for row in rows[np.argsort(-scores[rows], kind="stable")[:count]]]


class Siblings:
    def __init__(self, concept_map: ConceptMap, models: Models) -> None:
        self._map, self._models = concept_map, models
        self.kinship = Kinship(concept_map)
        self._found: dict[str, list[tuple[float, Fact]]] = {}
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

    def of(self, key: Fact) -> list[tuple[float, Fact]]:
        """The definitions of terms that tempt and are wrong, each with how much it tempts, the most first."""
        if key.id not in self._found:
            scored = [
                (score, other)
                for similarity, other in self._nearest(key)
                if similarity >= _RELATED
                and (score := self.likeness(key, other)) >= _TEMPTING
                and not self.kinship.could_be_true(key, other)
            ]
            self._found[key.id] = sorted(scored, key=lambda pair: -pair[0])
        return self._found[key.id]

    def distractors(self, key: Fact, stem: str, place: str, fits: Callable[[Fact], bool]) -> list[Fact]:
        """Three siblings that fit, or none if there are not three. Those taught by the section `place` come first."""
        book, clues = self._map.book, leaked(self._map.terms[key.start].spelling, stem)

        def rank(pair: tuple[float, Fact]) -> tuple[bool, float]:
            is_later = book.taught_at(pair[1].evidence[0].section) > book.taught_at(place)
            return is_later, -pair[0] - 0.3 * bool(clues & stems(pair[1].start))

        chosen: list[Fact] = []
        for _, other in sorted(self.of(key), key=rank):
            if fits(other) and not any(self.kinship.names_nest(other, fact) for fact in chosen):
                chosen.append(other)
            if len(chosen) == DISTRACTORS:
                return chosen
        return []

    def are_alike(self, one: str, other: str) -> bool:
        """Whether two terms are siblings, and neither is a kind of the other."""
        mine, theirs = (senses(self._map.definitions.get(name, [])) for name in (one, other))
        return any(sibling in theirs for fact in mine for _, sibling in self.of(fact))

    def similarity(self, one: Fact, other: Fact) -> float:
        return float(self._entries[self._row[one.id]] @ self._entries[self._row[other.id]])

    def name_tells(self, key: Fact, among: Sequence[Fact]) -> bool:
        """Whether someone who has not read the book could match the definition to its term by the names alone."""
        names = self._models.embed([key.start, *(fact.start for fact in among if fact != key)])
        own, *others = names @ self._meanings[self._row[key.id]]
        return bool(own - max(others) > _TELLS)

    def neighbours(self, key: Fact, count: int) -> list[Fact]:
        return [other for _, other in self._nearest(key) if not self.kinship.same_term(key.start, other.start)][:count]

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
            for row in _highest(fits, 5)
            if not self.kinship.same_term(term.term, (other := self._facts[row]).start)
            and not stems(other.start) <= asked
        )

    def _nearest(self, key: Fact) -> Iterator[tuple[float, Fact]]:
        similarities = self._entries @ self._entries[self._row[key.id]]
        for row in _highest(similarities, _NEAREST):
            yield float(similarities[row]), self._facts[row]

    def likeness(self, key: Fact, other: Fact) -> float:
        """Nearness in meaning, and more for being of the same kind, form and place in the book."""
        if other.id not in self._row:
            return _TEMPTING
        one, two = self._map.terms[key.start], self._map.terms[other.start]
        same_head = head_word(one) == head_word(two)
        kinds = 1.0 if same_head else self.same_kind(key, other)
        if not kinds or (not same_head and one.usage.word_class != two.usage.word_class):
            return -1
        book = self._map.book
        sections = key.evidence[0].section, other.evidence[0].section
        return (
            0.6 * self.similarity(key, other)
            + 0.4 * float(self._meanings[self._row[key.id]] @ self._meanings[self._row[other.id]])
            + 0.08 * (sections[0] == sections[1])
            + 0.08 * self.kinship.side_by_side(key.start, other.start)
            + 0.12 * same_head
            - 0.1 * (1 - kinds)
            + 0.15 * (key.wording.genus == other.wording.genus != "")
            + 0.1 * (book.home(sections[0]) == book.home(sections[1]))
            + 0.05 * (book.chapter(sections[0]) == book.chapter(sections[1]))
            - 0.12 * (one.usage.plural != two.usage.plural)
            - 0.2 * (one.is_name != two.is_name and not same_head)
        )

    def same_kind(self, key: Fact, other: Fact) -> float:
        """1 for two things of a kind, 0 for two that no student would confuse, and a half where it is open."""
        classes = [class_of(head_word(self._map.terms[f.start])) or class_of(f.wording.genus) for f in (key, other)]
        if all(classes) and classes[0] == classes[1]:
            return 1
        has_genera = key.wording.genus and other.wording.genus and not all(classes) and other.id in self._row
        if has_genera and self._genera[self._row[key.id]] @ self._genera[self._row[other.id]] >= _LIKE_GENUS:
            return 1
        # A process, a view and a tendency can pass for each other, but not for an organ or a person.
        concrete = [name in CONCRETE for name in classes]
        return 0.0 if any(concrete) and (all(classes) or "person" in classes) else 0.5


def head_word(term: Term) -> str:
    return tokens(term.spelling.partition(" of ")[0])[-1]
