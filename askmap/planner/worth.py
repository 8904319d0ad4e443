"""The default strategy: a weighted sum of the signs that a sentence is worth asking about.

A sign that a text lacks, such as a summary or a glossary, is 0 for every sentence, and the others decide.
"""

import re
from collections import defaultdict

import numpy as np

from askmap.core.text import stems
from askmap.kg import ConceptMap
from askmap.planner.lexrank import lexrank
from askmap.planner.tfidf import Scores, TfIdf

_WEIGHTS = {
    "lexrank": 1.0,
    "like the summary": 0.6,
    "like a glossary entry": 1.7,
    "like an objective": 1.2,
    "like a caption": 0.5,
    "in the summary": 0.4,
    "first mention of a term": 0.25,
    "has a term of this section": 0.4,
    "centrality of its terms": 0.15,
    "marks a term": 0.25,
    "defines a term": 0.35,
    "names something": 0.3,
    "names a person": 0.6,
    "has a number": 0.25,
    "stands alone": 0.15,
    "length": -0.5,
    "in a box": -0.8,
    "asserts nothing": -0.2,
}
_NAMING = re.compile(r"\b(called|known as|refers? to|defined as|termed)\b")


class Worth:
    def __init__(self, concept_map: ConceptMap, space: TfIdf) -> None:
        self._map, self._space, book = concept_map, space, concept_map.book
        self._texts: dict[tuple[str, str], list[str]] = defaultdict(list)
        for block in (block for block in book.blocks if block.role in ("objective", "caption")):
            self._texts[block.role, book.home(block.section)].append(block.text)
        for item in (fact.evidence[0] for fact in concept_map.derived_facts if fact.role == "glossary"):
            self._texts["glossary", book.home(item.section)].append(item.text)
        for sentence in (sentence for sentence in concept_map.sentences if sentence.role == "summary"):
            self._texts["summary", sentence.section].append(sentence.plain)
            self._texts["chapter's summary", book.chapter(sentence.section)].append(sentence.plain)
        backwards = reversed(list(enumerate(concept_map.sentences)))
        self._first_mentions = set({name: row for row, item in backwards for name in item.terms}.values())

    def of(self, rows: list[int]) -> Scores:
        """For the sentences of one numbered section, by their places in the book."""
        section, texts = self._map.sentences[rows[0]].section, self._texts
        signs = [self._signs(row) for row in rows]
        columns = {name: np.array([item[name] for item in signs], float) for name in signs[0]}
        ranks = lexrank(self._space.rows[rows])
        summary = texts["summary", section] or texts["chapter's summary", self._map.book.chapter(section)]
        columns |= {
            "lexrank": ranks / ranks.max(),
            "like the summary": self._space.likeness(summary, rows) * (1 - columns["in the summary"]),
            "like a glossary entry": self._space.likeness(texts["glossary", section], rows),
            "like an objective": self._space.likeness(texts["objective", section], rows),
            "like a caption": self._space.likeness(texts["caption", section], rows),
        }
        return np.asarray(sum(weight * columns[name] for name, weight in _WEIGHTS.items()), np.float64)

    def _signs(self, row: int) -> dict[str, float]:
        sentence, book = self._map.sentences[row], self._map.book
        terms = [self._map.terms[name] for name in sentence.terms if name in self._map.terms]
        return {
            "in the summary": sentence.role == "summary",
            "first mention of a term": row in self._first_mentions,
            "has a term of this section": any(book.home(term.section or "") == sentence.section for term in terms),
            "centrality of its terms": max((term.centrality for term in terms), default=0.0) ** 0.5,
            "marks a term": bool(sentence.marked),
            "defines a term": sentence.evidence in self._map.defining,
            "names something": bool(_NAMING.search(sentence.plain)),
            "names a person": bool(sentence.people),
            "has a number": bool(re.search(r"\d", sentence.plain)),
            "stands alone": bool(sentence.statement),
            "length": min(len(stems(sentence.plain)), 30) / 30,
            "in a box": book.blocks[sentence.block].form == "box",
            "asserts nothing": not sentence.claim,
        }
