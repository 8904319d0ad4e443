"""The slots for guiding questions (Cui et al.): where each role could stand in a reading, and on which passage."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from askmap.core.ids import question_id
from askmap.core.records import Evidence, GuidingRole, Qud, Sentence
from askmap.core.text import share, stems
from askmap.core.verbs import subject_of
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.encoder import Vectors
from askmap.planner.keys import EXPLAINING
from askmap.planner.potential import is_question
from askmap.planner.readings import Reading, passage_of

IN_THE_MIDDLE: tuple[GuidingRole, ...] = ("organize-discourse", "establish-claim")
# The words between a guiding question and one of the author's.
_CLEARANCE = 60
_FAR = 8


@dataclass(frozen=True)
class Signals:
    """What slots are chosen by. The benchmark switches each off in turn."""

    centrality: bool = True
    stack: bool = True


@dataclass(frozen=True)
class Slot:
    """It stands before the sentence of number `place`. Its `passage` answers it or, if it provokes, prompts it.

    `quds` are the wordings of the questions under discussion that the passage answers. A broad question may
    turn out to be answered better by other sentences in its `reach`.
    """

    role: GuidingRole
    place: int
    anchor: Evidence
    topic: str
    passage: tuple[Sentence, ...]
    score: float = 0.0
    quds: tuple[str, ...] = ()
    objective: str | None = None
    reach: range = range(0)

    @cached_property
    def id(self) -> str:
        return question_id("guiding", [sentence.text for sentence in self.passage], f"{self.role} {self.topic}")


class Slots:
    """The slots of one reading."""

    def __init__(
        self, reading: Reading, concept_map: ConceptMap, quds: Sequence[Qud], signals: Signals, models: Models
    ) -> None:
        self._models, self._vectors = models, models.embed([sentence.plain for sentence in reading.sentences])
        self._reading, self._map, self._text, self._signals = reading, concept_map, reading.sentences, signals
        headed = {sentence.subsection: index for index, sentence in reversed(list(enumerate(self._text)))}.values()
        asking = (index for index, sentence in enumerate(self._text) if is_question(sentence))
        self._asked_at = sorted({*asking, *(index for index in headed if self._title(index).endswith("?"))})
        place = {sentence.evidence: index for index, sentence in enumerate(self._text)}
        self._answers: dict[int, list[tuple[int, str]]] = defaultdict(list)
        self._left_open, self._spanned = Counter[int](), Counter[int]()
        for qud in quds if signals.stack else ():
            raised = place[qud.raised]
            self._left_open[raised] += not qud.answered and qud.question.startswith(("Why", "How"))
            for answer in (place[item] for item in qud.answered if not qud.explicit):
                self._answers[answer].append((raised, qud.question))
                self._spanned.update(range(raised + 1, answer + 1))
        self._worth = [self._worth_of(index) for index in range(len(self._text))]

    def find(self, role: GuidingRole, places: range) -> list[Slot]:
        """The role's slots before these sentences, the best first."""
        finder = {
            "arouse-interest": self._titles,
            "frame-purpose": self._frames,
            "organize-discourse": self._shifts,
            "establish-claim": self._claims,
            "provoke-thought": self._thoughts,
        }[role]
        clear = [place for place in places if self._is_clear(place)]
        found = sorted((slot for slot in finder(clear) if slot.passage), key=lambda slot: -slot.score)
        return list({slot.id: slot for slot in reversed(found)}.values())[::-1]

    def _titles(self, places: Sequence[int]) -> Iterator[Slot]:
        section, whole = self._reading.section, range(len(self._text))
        for _ in places if not section.title.endswith("?") else ():
            for turn, best in enumerate(self._passages(whole, section.title, 3)):
                slot = self._slot("arouse-interest", 0, "", best, -0.05 * turn, reach=whole)
                yield replace(slot, anchor=Evidence(section.id, section.title))
                # Given the title as its topic, the guide keeps to the whole section.
                yield replace(slot, anchor=Evidence(section.id, section.title), topic=section.title)

    def _frames(self, places: Sequence[int]) -> Iterator[Slot]:
        """After the first paragraph that allows it: on an objective or a later subsection, answered far on."""
        place = next((place for place in places if self._opens_paragraph(place)), next(iter(places), None))
        if place is None:
            return
        far = range(min(max(place + _FAR, self._reading.place_at(0.3)), len(self._text) - 1), len(self._text))
        home, sections = self._map.book.home, {sentence.section for sentence in self._text}
        for objective in self._map.objectives.values():
            if objective.section and home(objective.section) in sections:
                near = self._near(subject_of(objective.text))
                # What the opening is about cannot be held out as the goal.
                lead = float(near[far.start :].max() - near[: max(1, far.start)].max())
                for best in self._passages(far, subject_of(objective.text), 1):
                    slot = self._slot(
                        "frame-purpose", place, objective.text, best, 0.3 + 3 * min(lead, 0.05), reach=far
                    )
                    yield replace(slot, objective=objective.text)
        for title, group in groupby(far, self._title):
            indices = list(group)
            reach = range(indices[0], indices[-1] + 1)
            for best in self._passages(reach, title, 1 if len(reach) < len(far) else 4):
                yield self._slot("frame-purpose", place, title, best, 0.6 * len(reach) / len(far) - 0.5, reach=reach)

    def _shifts(self, places: Sequence[int]) -> Iterator[Slot]:
        """Where a subsection starts, or a paragraph with new words that no question under discussion runs across."""
        for place in (place for place in places if self._opens_paragraph(place) and self._is_prose(place)):
            first, title = self._text[place], self._title(place)
            is_headed = first.subsection != self._text[place - 1].subsection
            ahead = [i for i in range(place, len(self._text))[:20] if self._text[i].subsection == first.subsection]
            blocks = sorted({self._text[index].block for index in ahead})[: 2 if is_headed else 1]
            coming = range(place, max(index for index in ahead if self._text[index].block in blocks) + 1)
            known = share(self._words(place, place + 4), self._words(place - 6, place))
            shift = 0.6 * is_headed + 0.5 * (0.7 - known) - 0.1 * min(self._spanned[place], 3)
            for best in self._passages(coming, title, 1 + is_headed):
                yield self._slot("organize-discourse", place, title, best, shift, reach=coming)

    def _claims(self, places: Sequence[int]) -> Iterator[Slot]:
        for place in (place for place in places if place < len(self._text) and self._is_prose(place)):
            sentence = self._text[place]
            explains = bool(sentence.links) or any(phrase.role in EXPLAINING for phrase in sentence.phrases)
            if sentence.claim:
                yield self._slot("establish-claim", place, self._title(place), [place], 0.3 * explains)

    def _thoughts(self, places: Sequence[int]) -> Iterator[Slot]:
        """After the last paragraph that allows it: on a central term, or on a claim that raised what stays open."""
        ends = [place for place in places if place == len(self._text) or self._opens_paragraph(place)]
        for place in ends[-1:]:
            for index, sentence in enumerate(self._text[:place]):
                is_recent, is_open = place - index <= 12 and sentence.claim, min(self._left_open[index], 1)
                bonus = 0.3 * bool(sentence.introduces) + 0.1 * is_open + 0.5 * index / place
                if is_recent or sentence.introduces:
                    yield self._slot("provoke-thought", place, self._title(index), [index], bonus)

    def _slot(
        self, role: GuidingRole, place: int, topic: str, indices: Sequence[int], bonus: float, reach: range = range(0)
    ) -> Slot:
        answered = (pair for index in indices for pair in self._answers[index] if role in IN_THE_MIDDLE)
        quds = tuple(question for raised, question in answered if raised < place or role == "organize-discourse")
        score = bonus + sum(self._worth[index] for index in indices) / max(1, len(indices))
        passage = tuple(self._text[index] for index in sorted(indices))
        return Slot(role, place, self._text[place - 1].evidence, topic, passage, score, quds, reach=reach)

    def _worth_of(self, index: int) -> float:
        """Central to the section and to the map, the answer to a question under discussion, and fit to be shown."""
        sentence, terms = self._text[index], self._map.terms
        in_the_map = max((terms[name].centrality for name in sentence.terms if name in terms), default=0.0) ** 0.5
        central = 0.8 * sentence.score + 0.2 * in_the_map if self._signals.centrality else 0.5
        is_plain = 8 <= len(sentence.plain.split()) <= 45 and not is_question(sentence) and self._is_prose(index)
        form = 0.15 * bool(sentence.claim) + 0.25 * bool(sentence.statement) - (not is_plain)
        return float(central + 0.2 * bool(self._answers[index]) + form)

    def _passages(self, reach: range, topic: str, count: int) -> list[list[int]]:
        """The passages that are nearest to the topic and worth most, with no sentence in two."""
        near, found = self._near(topic), list[list[int]]()
        left = {index: self._worth[index] + 2 * float(near[index]) for index in reach}
        while len(found) < count and (best := passage_of(self._text, left)):
            found.append(best)
            left = {index: value for index, value in left.items() if index not in best}
        return found

    def _near(self, topic: str) -> Vectors:
        near: Vectors = self._vectors @ self._models.embed([topic])[0]
        return near

    def _words(self, start: int, end: int) -> frozenset[str]:
        return stems(" ".join(sentence.plain for sentence in self._text[max(0, start) : end]))

    def _is_clear(self, place: int) -> bool:
        """Whether the nearest question of the author's is far enough off, before and after."""
        starts, at = self._reading.starts, bisect_left(self._asked_at, place)
        return all(
            min(abs(starts[place] - starts[asked]), abs(starts[place] - starts[asked + 1])) >= _CLEARANCE
            and not place - 3 <= asked <= place + 2
            for asked in self._asked_at[max(0, at - 1) : at + 1]
        )

    def _opens_paragraph(self, place: int) -> bool:
        if not 0 < place < len(self._text) or self._text[place].block == self._text[place - 1].block:
            return False
        one, other = (self._map.book.blocks[self._text[index].block] for index in (place - 1, place))
        return not one.text.endswith(":") and (one.form != other.form or one.form == "paragraph")

    def _is_prose(self, index: int) -> bool:
        return self._map.book.blocks[self._text[index].block].form in ("paragraph", "item")

    def _title(self, index: int) -> str:
        return self._map.book.section[self._text[index].subsection].title
