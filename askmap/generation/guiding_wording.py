"""Word a slot's guiding question, and check it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from askmap.core.records import Question, Sentence, Source
from askmap.core.text import share, stem_list, stems
from askmap.extraction.citations import POINTER
from askmap.generation.guiding_features import WEIGHTS, Described, describe
from askmap.generation.logistic import log_odds, together
from askmap.generation.mending import mend
from askmap.generation.neural import category_of
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.encoder import Vectors
from askmap.models.prompts import as_guiding, prompt
from askmap.planner.keywords import Keywords
from askmap.planner.readings import Reading, passage_of
from askmap.planner.slots import Slot
from askmap.templates.definitions import ask_meaning
from askmap.templates.guiding import ask_to_ponder

# The confirmer reads so many of a group, if the logistic model gives them these log odds.
_CONFIRMED, _HOPEFUL, _PRIOR = 3, -1.8, -0.9
_ANSWERS, _ANSWERED_BEFORE = 0.5, 0.6
_LEANS = re.compile(
    r"\b(this|these|here|the (latter|former|text|passage|study|section))\b|^(\w+ ){1,3}(he|she|they|his|her|their)\b",
    re.I,
)
_OPENING = ("arouse-interest", "frame-purpose")
_NEAREST = 2
_OF_A_QUD = -0.6


@dataclass(frozen=True)
class Wording:
    text: str
    slot: Slot
    reading: Reading
    sentences: tuple[Sentence, ...]
    log_probability: float = 0.0
    source: Source = "neural"
    keywords: tuple[str, ...] = ()
    usable: float = 0.0

    @property
    def passage(self) -> str:
        return " ".join(sentence.plain for sentence in self.sentences)

    @property
    def is_left_open(self) -> bool:
        return self.slot.role == "provoke-thought"

    @property
    def described(self) -> Described:
        written = None if self.source == "template" else self.log_probability
        return self.slot.role, self.text, self.reading.section.title, self.slot.topic, self.sentences, written

    @property
    def as_confirmed(self) -> tuple[str, str]:
        return as_guiding(self.slot.role, self.text, self.reading.section.title, self.passage)

    def as_question(self) -> Question:
        slot, answer = self.slot, "" if self.is_left_open else self.passage
        return Question(
            slot.id,
            "guiding",
            self.text,
            answer,
            (answer,) if answer else (),
            explanation=answer,
            evidence=tuple(sentence.evidence for sentence in self.sentences),
            terms=tuple(dict.fromkeys(name for sentence in self.sentences for name in sentence.terms)),
            objective=slot.objective,
            category="judgmental" if self.is_left_open else category_of(self.text, answer) or "concept completion",
            source=self.source,
            score=round(self.usable, 4),
            role=slot.role,
            anchor=slot.anchor,
            keywords=self.keywords,
        )


def is_well_formed(text: str, given: str) -> bool:
    """One whole question that stands alone, with no name or number but those `given`."""
    names = stems(" ".join(re.findall(r"(?<= )[A-Z\d]\w+", text)))
    return (
        bool(re.fullmatch(r"[A-Z][^?<]+[\w”)]\?", text))
        and 4 <= len(text.split()) <= 22
        and not (_LEANS.search(text) or POINTER.search(text))
        and len(stem_list(text)) - len(stems(text)) <= 1
        and names <= stems(given)
        and not stems(text).isdisjoint(stems(given))
    )


def fits_its_role(item: Wording) -> bool:
    """A title names its section's subject, an aim keeps to its objective, and none asks for a mere detail."""
    asked, title = stems(item.text), stems(item.reading.section.title)
    match item.slot.role:
        case "arouse-interest":
            return share(title, asked) >= 0.5 and share(asked, title) >= 0.3
        case "frame-purpose":
            return item.source != "template" and share(asked, stems(item.slot.topic) | title) >= 0.6
    return not re.match(r"How (many|much|long)|When |Where d|Who w", item.text)


class Wordings:
    def __init__(self, concept_map: ConceptMap, models: Models) -> None:
        self._map, self._models, self._keywords = concept_map, models, Keywords(concept_map)
        self._embedded: dict[int, Vectors] = {}

    def write(self, jobs: Sequence[tuple[Reading, Slot, str]], *, templates_only: bool = False) -> list[list[Wording]]:
        """For each slot and the question before it: the guide's wordings, a QUD's, and those of templates."""
        prompts = [
            prompt(
                "guiding",
                role=slot.role,
                title=reading.section.title,
                topic=slot.topic,
                earlier=earlier,
                keywords=", ".join(self._keywords.of(slot.passage, f"{reading.section.title} {slot.topic}")),
                text=" ".join(sentence.plain for sentence in slot.passage),
            )
            for reading, slot, earlier in jobs
        ]
        # The guide seldom leaves a question open as well as a template does.
        needed = [
            text
            for text, (_, slot, _) in zip(prompts, jobs, strict=True)
            if not (templates_only or (slot.role == "provoke-thought" and any(self._from_templates(slot))))
        ]
        found, written = [], dict(zip(needed, self._models.guide_in_ways(needed), strict=True))
        for (reading, slot, _), given in zip(jobs, prompts, strict=True):
            wording = partial(Wording, slot=slot, reading=reading, sentences=slot.passage)
            ways = [wording(mend(text, given), log_probability=score) for text, score in written.get(given, ())]
            ways += [wording(text, log_probability=_OF_A_QUD) for text in slot.quds[:1]]
            ways += [wording(text, source="template") for text in self._from_templates(slot)]
            found.append(
                list(
                    {
                        item.text: item for item in ways if is_well_formed(item.text, given) and fits_its_role(item)
                    }.values()
                )
            )
        self._models.embed([item.text for ways in found for item in ways if item.slot.reach])
        return [list(map(self._grounded, ways)) for ways in found]

    def _from_templates(self, slot: Slot) -> Iterator[str]:
        for name in (name for sentence in slot.passage for name in sentence.introduces):
            for fact in self._map.definitions.get(name, [])[:1]:
                term = self._map.terms[name]
                if slot.role == "provoke-thought":
                    yield from ask_to_ponder(term, fact)
                elif slot.role == "establish-claim" or stems(name) <= stems(slot.topic or self._title(slot)):
                    yield ask_meaning(term, fact)

    def _title(self, slot: Slot) -> str:
        return self._map.book.section[slot.anchor.section].title

    def _grounded(self, item: Wording) -> Wording:
        """With the sentences in its reach that answer it best, and their keywords."""
        text, reach = item.reading.sentences, item.slot.reach
        if reach and item.source != "template":
            near = self._vectors(item.reading)[reach.start : reach.stop] @ self._models.embed([item.text])[0]
            values = {
                index: float(nearness) + 0.1 * bool(text[index].claim) + 0.08 * (text[index] in item.sentences)
                for index, nearness in zip(reach, near, strict=True)
            }
            item = replace(item, sentences=tuple(text[index] for index in passage_of(text, values)))
        return replace(item, keywords=self._keywords.of(item.sentences, item.text))

    def _vectors(self, reading: Reading) -> Vectors:
        if id(reading) not in self._embedded:
            self._embedded[id(reading)] = self._models.embed([sentence.plain for sentence in reading.sentences])
        return self._embedded[id(reading)]

    def best(self, groups: Sequence[Sequence[Wording]]) -> list[Wording | None]:
        """Of each group, the likeliest to be usable that its passage answers and the text before it does not."""
        features = iter(describe([item.described for group in groups for item in group], self._models))
        ranked = [[(log_odds(WEIGHTS, next(features)), item) for item in group] for group in groups]
        hopeful = [sorted(group, key=lambda pair: pair[0])[-_CONFIRMED:] for group in ranked]
        hopeful = [[(odds, item) for odds, item in group if odds >= _HOPEFUL] for group in hopeful]
        verdicts, waiting = (
            iter(self._models.confirm([item.as_confirmed for group in hopeful for _, item in group])),
            [],
        )
        for group in hopeful:
            passing = (
                replace(item, usable=together(odds, verdict.usable, _PRIOR))
                for (odds, item), verdict in zip(group, verdicts, strict=False)
                if item.is_left_open or verdict.answers >= _ANSWERS
            )
            waiting.append(sorted(passing, key=self.value))
        found: list[Wording | None] = [None] * len(groups)
        while tried := [(index, left.pop()) for index, left in enumerate(waiting) if left and not found[index]]:
            for (index, item), is_answered in zip(tried, self._answered([item for _, item in tried]), strict=True):
                found[index] = None if is_answered else item
        return found

    def value(self, item: Wording) -> float:
        """A reader starts with an easy one: short, and in common words. Bare definitions soon pall."""
        hardness = 0.01 * len(item.text.split()) + 0.1 * self._map.index.rarity(item.text)
        defines = item.source == "template" and not item.is_left_open
        return item.usable + 0.15 * item.slot.score - 0.15 * defines - hardness * (item.slot.role in _OPENING)

    def _answered(self, items: Sequence[Wording]) -> list[bool]:
        """Whether one of the earlier sentences that are nearest to it answers it."""
        nearest = []
        for item, vector in zip(items, self._models.embed([item.text for item in items]), strict=True):
            order = (self._vectors(item.reading)[: item.slot.place] @ vector).argsort()[-_NEAREST:]
            nearest.append([(item.text, item.reading.sentences[index].plain) for index in order])
        verdicts = iter(self._models.confirm([pair for pairs in nearest for pair in pairs]))
        return [max((next(verdicts).answers for _ in pairs), default=0.0) >= _ANSWERED_BEFORE for pairs in nearest]
