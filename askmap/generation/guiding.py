"""Write each reading's guiding questions in order, so that each knows its role and the ones before."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from askmap.core.records import Qud, Question, Sentence
from askmap.core.text import share, stems
from askmap.generation.guiding_wording import Wording, Wordings
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.qud import read_forward
from askmap.planner.readings import Reading
from askmap.planner.slots import Signals, Slot, Slots
from askmap.planner.stretches import Stretch, share_out, stretches

# A stretch tries so many slots at once, so many times. Then only templates, which cost nothing, try the rest.
_AT_ONCE, _ATTEMPTS = 2, 3
# The least gap between two questions, as a share of the usual one.
_APART = 0.3
_ALIKE = 0.75
# The chance of being usable that ends a search, that a question needs, and that one needs to give a chapter its role.
_SURE, _GOOD_ENOUGH, _FAIR = 0.65, 0.3, 0.15


@dataclass
class Thread:
    """A reading's questions so far, each with its place. `fixed` are those that a teacher has accepted or edited."""

    reading: Reading
    stretches: Sequence[Stretch]
    fixed: list[tuple[int, Question]] = field(default_factory=list)
    written: list[tuple[int, Question]] = field(default_factory=list)

    @property
    def questions(self) -> list[tuple[int, Question]]:
        return sorted([*self.fixed, *self.written], key=lambda item: item[0])

    def earlier(self, place: int) -> str:
        return next((question.question for at, question in reversed(self.questions) if at <= place), "")

    def add(self, wording: Wording) -> None:
        self.written.append((wording.slot.place, wording.as_question()))

    def has_room(self, slot: Slot, passage: Sequence[Sentence], every: int) -> bool:
        """Whether it is clear of the other questions, and asks about other sentences. A title, at 0, is set apart."""
        place, starts = slot.place, self.reading.starts
        evidence = {sentence.evidence for sentence in passage if slot.role != "provoke-thought"}
        return not place or not any(
            abs(starts[place] - starts[at]) < _APART * every or not evidence.isdisjoint(question.evidence)
            for at, question in self.questions
            if at
        )

    def repeats(self, text: str) -> bool:
        mine, others = stems(text), (stems(question.question) for _, question in self.questions)
        return any(share(mine, other) >= _ALIKE and share(other, mine) >= 0.5 for other in others)


def guide_readings(
    readings: Sequence[Reading], concept_map: ConceptMap, models: Models, every: int, signals: Signals | None = None
) -> tuple[list[Qud], list[Question], int]:
    """The QUDs, the guiding questions in reading order, and how many there was room for."""
    quds = read_forward([reading.sentences for reading in readings], concept_map.book, models)
    threads = [
        Thread(reading, stretches(reading, roles, Slots(reading, concept_map, found, signals or Signals(), models)))
        for reading, found, roles in zip(readings, quds, share_out(readings, every), strict=True)
    ]
    write_threads(threads, concept_map, models, every)
    questions = [question for thread in threads for _, question in thread.questions]
    return [qud for found in quds for qud in found], questions, sum(len(thread.stretches) for thread in threads)


def write_threads(threads: Sequence[Thread], concept_map: ConceptMap, models: Models, every: int) -> None:
    """Every thread takes its next step at the same time, so that the models get full batches."""
    stored = {id: question for id, question in concept_map.questions.items() if question.kind == "guiding"}
    refused = {question.question for question in stored.values() if question.status == "rejected"}
    wordings, spares = Wordings(concept_map, models), list[tuple[Thread, Wording]]()
    for thread in threads:
        _fix(thread, [item for item in stored.values() if item.is_usable and item.status != "new"])
    for step in range(max(len(thread.stretches) for thread in threads)):
        waiting = []
        for thread in (thread for thread in threads if step < len(thread.stretches)):
            stretch = thread.stretches[step]
            slots = [slot for slot in stretch.slots if slot.id not in stored or stored[slot.id].status == "new"]
            # One that the teacher has seen stays as it is, whatever they have rejected before it.
            seen = [slot for slot in slots if slot.id in stored and stored[slot.id].anchor == slot.anchor]
            slots = [slot for slot in slots if thread.has_room(slot, slot.passage, every)]
            if any(at in stretch.places for at, _ in thread.fixed):
                continue
            if seen:
                thread.written.append((seen[0].place, stored[seen[0].id]))
            else:
                waiting.append((thread, slots))
        for (thread, _), found in zip(waiting, _search(waiting, wordings, refused), strict=True):
            if found and found[0].usable >= _GOOD_ENOUGH:
                thread.add(found[0])
            spares += [(thread, wording) for wording in found]
    _make_up_roles(threads, spares, every)


def _search(waiting: Sequence[tuple[Thread, list[Slot]]], wordings: Wordings, refused: set[str]) -> list[list[Wording]]:
    """For each thread the best wording of each attempt, the best first. It stops at one that is surely good."""
    found: list[list[Wording]] = [[] for _ in waiting]
    for attempt in range(_ATTEMPTS + 1):
        is_last, start = attempt == _ATTEMPTS, attempt * _AT_ONCE
        part = slice(start, None if is_last else start + _AT_ONCE)
        going = [index for index, best in enumerate(found) if all(item.usable < _SURE for item in best)]
        jobs = [(index, waiting[index][0], slot) for index in going for slot in waiting[index][1][part]]
        asked = [(thread.reading, slot, thread.earlier(slot.place)) for _, thread, slot in jobs]
        written = wordings.write(asked, templates_only=is_last)
        options: list[list[Wording]] = [[] for _ in waiting]
        for (index, thread, _), ways in zip(jobs, written, strict=True):
            options[index] += [item for item in ways if item.text not in refused and not thread.repeats(item.text)]
        for best, wording in zip(found, wordings.best(options), strict=True):
            best += [wording] if wording else []
    return [sorted(best, key=lambda item: (item.usable < _GOOD_ENOUGH, -wordings.value(item))) for best in found]


def _make_up_roles(threads: Sequence[Thread], spares: Sequence[tuple[Thread, Wording]], every: int) -> None:
    """A chapter that lacks a role gets the best question that was passed over for it, if that is fair."""
    used = {(thread.reading.chapter, question.role) for thread in threads for _, question in thread.questions}
    for thread, wording in sorted(spares, key=lambda spare: -spare[1].usable):
        key = thread.reading.chapter, wording.slot.role
        fits = thread.has_room(wording.slot, wording.sentences, every // 2) and not thread.repeats(wording.text)
        if key not in used and wording.usable >= _FAIR and fits:
            thread.add(wording)
            used.add(key)


def _fix(thread: Thread, decided: Sequence[Question]) -> None:
    section, sentences = thread.reading.section, thread.reading.sentences
    after = {(item.subsection, item.text): index for index, item in enumerate(sentences, 1)} | {
        (section.id, section.title): 0
    }
    anchored = ((question.anchor, question) for question in decided if question.anchor)
    thread.fixed += [(after[at.section, at.text], item) for at, item in anchored if (at.section, at.text) in after]
