"""The text around a piece of evidence, for the models to read."""

from askmap.core.records import Evidence, Sentence
from askmap.kg import ConceptMap
from askmap.models.prompts import SENTENCES_BEFORE

_WORDS = 75


class Passages:
    def __init__(self, concept_map: ConceptMap) -> None:
        self._sentences = concept_map.sentences
        self._position = {sentence.evidence: index for index, sentence in enumerate(self._sentences)}

    def around(self, evidence: Evidence) -> str:
        """The sentence with as many neighbours in its paragraph as fit."""
        centre = self._position[evidence]
        block, chosen = self._sentences[centre].block, [centre]
        for index in (centre - 1, centre + 1, centre - 2, centre + 2):
            if 0 <= index < len(self._sentences) and self._sentences[index].block == block:
                if sum(self._sentences[other].plain.count(" ") + 1 for other in (*chosen, index)) > _WORDS:
                    break
                chosen.append(index)
        return " ".join(self._sentences[index].plain for index in sorted(chosen))

    def before(self, evidence: Evidence) -> list[Sentence]:
        """The last sentences before it in its section."""
        end = self._position[evidence]
        earlier = self._sentences[max(0, end - SENTENCES_BEFORE) : end]
        return [sentence for sentence in earlier if sentence.subsection == evidence.section]

    def plain(self, evidence: Evidence) -> str:
        return self._sentences[self._position[evidence]].plain

    def statement(self, evidence: Evidence) -> str | None:
        return self._sentences[self._position[evidence]].statement
