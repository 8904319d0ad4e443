"""Which sentences are worth asking about: the nine strategies of Chen, Yang and Gašević, and the default."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from askmap.core.errors import RequestError
from askmap.core.ids import digest
from askmap.core.records import Sentence
from askmap.core.text import words
from askmap.extraction.classes import class_of
from askmap.kg import ConceptMap
from askmap.planner.lexrank import lexrank
from askmap.planner.tfidf import Scores, TfIdf
from askmap.planner.worth import Worth

_RELEVANCE = 0.7
# MMR picks one sentence at a time. Past so many, the rest keep the order that they have then.
_MMR_PICKS = 300
_ENTITIES = {
    "date": r"\b(?:1\d|20)\d\ds?\b",
    "number": r"\b(?!(?:1\d|20)\d\ds?\b)\d[\d,.]*",
    "name": r"(?<=[\w,] )[A-Z]\w+(?: (?:of )?[A-Z]\w+)*",
}


@dataclass(frozen=True)
class Whole:
    """What is known of the whole book. Few strategies need it, so it is worked out on first use."""

    concept_map: ConceptMap

    @cached_property
    def space(self) -> TfIdf:
        return TfIdf([sentence.plain for sentence in self.concept_map.sentences])

    @cached_property
    def worth(self) -> Worth:
        return Worth(self.concept_map, self.space)


@dataclass(frozen=True)
class Text:
    """One numbered section. `rows` are the places of its sentences in the book's `space`."""

    sentences: Sequence[Sentence]
    rows: list[int]
    whole: Whole


def _entities(sentence: Sentence, concept_map: ConceptMap) -> dict[str, str]:
    """Each key term, name, date and number, with its type. A term's type is the class of its definition."""
    found = {match: kind for kind, form in _ENTITIES.items() for match in re.findall(form, sentence.plain)}
    for name in sentence.terms:
        classes = (class_of(fact.wording.genus) for fact in concept_map.definitions.get(name, ()))
        found[name] = next(filter(None, classes), found.get(name, "term"))
    return found | dict.fromkeys(sentence.people, "person")


def _hardness(sentence: Sentence) -> float:
    """Flesch's reading ease, turned round. A syllable is a run of vowels, less a silent ending."""
    found = words(sentence.plain) or [""]
    syllables = (len(re.findall("[aeiouy]+", re.sub(r"(?<=[^aeiouylt])e[ds]?$", "", word))) or 1 for word in found)
    return 1.015 * len(found) + 84.6 * sum(syllables) / len(found) - 206.835


def _novel(text: Text) -> Iterator[float]:
    seen: set[str] = set()
    for found in (set(words(sentence.plain)) for sentence in text.sentences):
        yield len(found - seen)
        seen |= found


def _mmr(text: Text) -> Scores:
    """Near the section's centroid, and far from the sentences picked before."""
    vectors, count = text.whole.space.rows[text.rows], len(text.rows)
    relevance = vectors @ np.asarray(vectors.sum(axis=0))
    relevance /= max(relevance.max(), 1e-9)
    redundancy, picked = np.zeros(count), np.zeros(count)
    for turn in range(min(count, _MMR_PICKS)):
        best = int(np.where(picked, -np.inf, _RELEVANCE * relevance - (1 - _RELEVANCE) * redundancy).argmax())
        picked[best] = _MMR_PICKS + 1 - turn
        redundancy = np.maximum(redundancy, vectors @ vectors[[best]].toarray()[0])
    return np.where(picked, picked, _RELEVANCE * relevance - (1 - _RELEVANCE) * redundancy)


STRATEGIES: dict[str, Callable[[Text], Iterable[float]]] = {
    "default": lambda text: text.whole.worth.of(text.rows),
    "random": lambda text: (int(digest(sentence.text), 16) for sentence in text.sentences),
    "longest": lambda text: (len(sentence.plain.split()) for sentence in text.sentences),
    "concept": lambda text: (len(_entities(item, text.whole.concept_map)) for item in text.sentences),
    "concept-type": lambda text: (
        len(set(_entities(item, text.whole.concept_map).values())) for item in text.sentences
    ),
    "hardest": lambda text: map(_hardness, text.sentences),
    "novel": _novel,
    "beginning": lambda text: range(len(text.sentences), 0, -1),
    "lexrank": lambda text: lexrank(text.whole.space.rows[text.rows]),
    "mmr": _mmr,
}


def rescored(concept_map: ConceptMap, strategy: str = "default") -> ConceptMap:
    """The map with each sentence's score: the share of its numbered section that scores no higher."""
    if (score := STRATEGIES.get(strategy.strip().lower())) is None:
        raise RequestError(f"There is no strategy {strategy!r}. Choose from: {', '.join(STRATEGIES)}.")
    sentences, sections = concept_map.sentences, defaultdict(list)
    whole = Whole(concept_map)
    for row, sentence in enumerate(sentences):
        sections[sentence.section].append(row)
    scored = list(concept_map.derived_sentences)
    for rows in sections.values():
        values = np.fromiter(score(Text([sentences[row] for row in rows], rows, whole)), float)
        shares = np.searchsorted(np.sort(values), values, side="right") / len(rows)
        for row, share in zip(rows, shares.round(4).tolist(), strict=True):
            scored[row] = replace(scored[row], score=share)
    return replace(concept_map, derived_sentences=tuple(scored))
