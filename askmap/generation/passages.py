"""The text around a piece of evidence, for the models to read."""

from askmap.core.records import Evidence, Sentence
from askmap.kg import ConceptMap
from askmap.models.prompts import leading_up

_WORDS = 55


class Passages:
    def __init__(self, concept_map: ConceptMap) -> None:
        self._book, self._sentences = concept_map.book, concept_map.sentences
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
        earlier = [item for item in self._sentences[max(0, end - 2) : end] if item.subsection == evidence.section]
        return earlier[len(earlier) - len(leading_up([item.plain for item in earlier])) :]

    def heading(self, evidence: Evidence) -> str:
        """The title of its numbered section, and that of its subsection."""
        places = dict.fromkeys((self._book.home(evidence.section), evidence.section))
        return ". ".join(self._book.section[place].title for place in places) + "."

    def context(self, evidence: Evidence) -> str:
        """What the writer is shown beside a sentence: its heading and, if it leans on them, the sentences before."""
        before = [] if self.statement(evidence) else self.before(evidence)
        return " ".join([self.heading(evidence), *(sentence.plain for sentence in before)])

    def plain(self, evidence: Evidence) -> str:
        return self._sentences[self._position[evidence]].plain

    def statement(self, evidence: Evidence) -> str | None:
        return self._sentences[self._position[evidence]].statement
