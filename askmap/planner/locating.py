"""Where a book teaches an objective, if it does, and which of its sentences bear on it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from askmap.core.records import Sentence
from askmap.core.text import stems
from askmap.core.verbs import subject_of
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.tfidf import TfIdf

# Only the sentences with most of the objective's words are embedded, so that a search takes no longer in a long book.
_READ = 60
_WEIGHTS = {"nearest": 8.3, "three nearest": 4.5, "nearest title": 3.4, "all titles": 8.3, "words": 1.8}
_TAUGHT, _AS_GOOD, _MOST_SECTIONS = 12.2, 0.8, 3
# Words of objectives on any subject.
_FRAME = stems("""
    basic major main key various different difference important importance role concept type kind example
    characteristic feature way relationship between several significance impact general common
""")


class Locator:
    def __init__(self, concept_map: ConceptMap, models: Models) -> None:
        self._map, self._models = concept_map, models

    def sections(self, objective: str, among: Collection[str] = ()) -> tuple[str, ...]:
        """The numbered sections that teach it, the best first: none, if the book does not."""
        signs = self.signs(objective, among)
        scores = {id: sum(_WEIGHTS[name] * value for name, value in found.items()) for id, found in signs.items()}
        ranked = sorted(scores, key=lambda id: -scores[id])[:_MOST_SECTIONS]
        taught = tuple(id for id in ranked if scores[id] >= max(_TAUGHT, scores[ranked[0]] - _AS_GOOD))
        return taught or self._defining(objective, among)

    def _defining(self, objective: str, among: Collection[str]) -> tuple[str, ...]:
        """An objective that names nothing but key terms is taught where they are defined, whatever the headings."""
        wanted = stems(subject_of(objective)) - _FRAME
        named = [name for name in self._map.definitions if stems(name) and stems(name) <= wanted]
        places = (self._map.definitions[name][0].evidence[0].section for name in named)
        homes = dict.fromkeys(self._map.book.home(id) for id in places if not among or id in among)
        return tuple(homes)[:_MOST_SECTIONS] if wanted <= stems(" ".join(named)) else ()

    def signs(self, objective: str, among: Collection[str] = ()) -> dict[str, dict[str, float]]:
        """For each section that might teach it, the signs that it does."""
        subject, sentences = subject_of(objective), self._map.sentences
        rows = [row for row, sentence in enumerate(sentences) if not among or sentence.subsection in among]
        likeness = self._space.likeness([subject], rows)
        read = [sentences[rows[index]] for index in np.argsort(-likeness, kind="stable")[:_READ] if likeness[index]]
        near = defaultdict(list)
        for sentence, nearness in zip(read, self._near(subject, [item.plain for item in read]), strict=True):
            near[sentence.section].append(nearness)
        chapters = {id: self._map.book.section[self._map.book.chapter(id)].title for id in near}
        outlines = {id: ". ".join([chapters[id], *self._titles[id]]) for id in near}
        titles = sorted({title for id in near for title in (*self._titles[id], outlines[id])})
        near_title = dict(zip(titles, self._near(subject, titles), strict=True))
        weights = {stem: self._space.weight(stem) for stem in stems(subject) - _FRAME or stems(subject)}
        total = sum(weights.values())
        return {
            id: {
                "nearest": max(found),
                "three nearest": sum(sorted([*found, 0.2, 0.2])[-3:]) / 3,
                "nearest title": max(near_title[title] for title in self._titles[id]),
                "all titles": near_title[outlines[id]],
                "words": sum(w for stem, w in weights.items() if stem in self._stems_in[id]) / total,
            }
            for id, found in near.items()
        }

    def bearing_on(self, objective: str, sentences: Sequence[Sentence]) -> list[Sentence]:
        """These sentences, those first that are nearest to the objective and most worth asking about."""
        subject, book = subject_of(objective), self._map.book
        meaning = self._near(subject, [sentence.plain for sentence in sentences])
        title = self._near(subject, [book.section[sentence.subsection].title for sentence in sentences])
        words = self._space.likeness([subject], [self._rows[sentence.text] for sentence in sentences])
        values = np.array(meaning) + 0.3 * np.array(title) + 0.4 * words + [0.1 * item.score for item in sentences]
        return [sentences[index] for index in np.argsort(-values, kind="stable")]

    def _near(self, subject: str, texts: Sequence[str]) -> list[float]:
        vectors = self._models.embed([subject, *texts])
        return list((vectors[1:] @ vectors[0]).tolist())

    @cached_property
    def _space(self) -> TfIdf:
        return TfIdf([sentence.plain for sentence in self._map.sentences])

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {sentence.text: row for row, sentence in enumerate(self._map.sentences)}

    @cached_property
    def _stems_in(self) -> dict[str, set[str]]:
        stems_in: dict[str, set[str]] = defaultdict(set)
        for sentence in self._map.sentences:
            stems_in[sentence.section] |= stems(sentence.plain)
        return stems_in

    @cached_property
    def _titles(self) -> dict[str, list[str]]:
        titles, book = defaultdict(list), self._map.book
        for section in book.sections:
            titles[book.home(section.id)].append(section.title)
        return titles
