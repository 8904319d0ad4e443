"""The keywords of a passage: what a question about it is to draw out."""

import re
from collections.abc import Sequence

from askmap.core.records import Sentence
from askmap.core.text import stems
from askmap.kg import ConceptMap
from askmap.planner.entropy import LogEntropy

_MOST = 3


class Keywords:
    def __init__(self, concept_map: ConceptMap) -> None:
        self._terms, self._entropy = concept_map.terms, LogEntropy(concept_map.sentences)

    def of(self, passage: Sequence[Sentence], topic: str) -> tuple[str, ...]:
        """Its most central key terms and then its most informative words, less those that the `topic` gives."""
        terms = [self._terms[name] for sentence in passage for name in sentence.terms if name in self._terms]
        names = [term.spelling for term in sorted(terms, key=lambda term: -term.centrality)]
        words = [word for sentence in passage for word in re.findall(r"[^\W\d_]{4,}", sentence.plain)]
        words.sort(key=lambda word: -self._entropy.weight(word, passage[0].section))
        found, known = [], stems(topic)
        for name in (*names, *words):
            if stems(name) - known:
                found.append(name)
                known |= stems(name)
        return tuple(found[:_MOST])
