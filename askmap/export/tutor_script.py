"""A script for a human tutor: for each objective in teaching order, what to ask, what to expect and how to help."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from askmap.core.records import DEEP_KINDS
from askmap.core.text import capitalise, counted
from askmap.export.aims import aims_of
from askmap.export.document import Document, Line, Passage, labelled
from askmap.export.escaping import one_line
from askmap.export.items import Item, extent, items_of
from askmap.export.mistakes import Mistakes
from askmap.export.selected import Selected
from askmap.export.sources import credit, section_label
from askmap.export.worksheet import key_lines, options

log = logging.getLogger(__name__)

_HOW = (
    "Ask the question, and wait. Tick off each point as the learner makes it. If they are stuck, give one hint at a "
    "time, and tell them only after the last. The wrong answers are foreseen from the book, not taken from learners."
)


@dataclass(frozen=True)
class _Topic:
    """An objective, or what a section has beyond its objectives."""

    position: int
    title: str
    about: str
    items: list[Item]


def tutor_script(selected: Selected) -> tuple[Document]:
    items, book, mistakes = items_of(selected), selected.concept_map.book, Mistakes(selected.concept_map)
    passages: list[Passage] = [[Line("text", _HOW)]]
    number = 1
    for topic in sorted(_topics(selected, items), key=lambda topic: topic.position):
        passages += _lesson(topic, number, mistakes)
        number += len(topic.items)
    subtitle = " · ".join(filter(None, ("Tutor’s script", extent(items), counted(len(items)))))
    return (Document(one_line(book.title), subtitle, passages, credit(book)),)


def _topics(selected: Selected, items: list[Item]) -> Iterator[_Topic]:
    book, by_id = selected.concept_map.book, {item.id: item for item in items}
    homes = {book.home(question.evidence[0].section) for question in selected.questions}
    sections = {id for id in book.section if book.home(id) in homes}
    aims = list(aims_of(selected.questions, selected.concept_map, sections)) if items else []
    # A question that serves several objectives is asked under the one that it names.
    owners = {question.id: aim for aim in reversed(aims) for question in aim.questions}
    owners |= {each.id: aim for aim in aims for each in aim.questions if each.objective == aim.objective.text}
    if bare := sum(not aim.questions for aim in aims):
        log.warning("The script leaves out %s that none of these questions serves.", counted(bare, "objective"))
    for aim in (aim for aim in aims if aim.questions):
        own = [question for question in aim.questions if owners[question.id] is aim] or aim.questions[:1]
        evidence = own[0].evidence[0]
        position = min(map(book.taught_at, aim.places or [evidence.section]))
        about = one_line(f"Objective · {section_label(book, evidence)}").removesuffix(" ·")
        yield _Topic(position, one_line(aim.objective.text), about, [by_id[question.id] for question in own])
    rest = defaultdict(list)
    for question in (question for question in selected.questions if question.id not in owners):
        evidence = question.evidence[0]
        rest[book.taught_at(evidence.section), section_label(book, evidence)].append(by_id[question.id])
    for (position, label), others in rest.items():
        yield _Topic(position, one_line(label) or "Other questions", "Beyond the objectives" * bool(owners), others)


def _lesson(topic: _Topic, first: int, mistakes: Mistakes) -> Iterator[Passage]:
    # The opening question should get the learner talking.
    opening = min(topic.items, key=lambda item: (item.kind not in DEEP_KINDS, item.form != "open"))
    items = [opening, *(item for item in topic.items if item is not opening)]
    heading = [Line("heading", topic.title), *[Line("text", topic.about)] * bool(topic.about)]
    leads = {0: [*heading, Line("subheading", "Opening question")], 1: [Line("subheading", "Follow-up questions")]}
    for index, item in enumerate(items):
        asked = [Line("question", item.stem, f"{first + index}."), *options(item), *key_lines(item, "Expect")]
        yield [*leads.get(index, []), *asked]
        yield list(_help(item, mistakes))
    recap = [Line("option", text, "•") for text in dict.fromkeys(map(_assertion, items)) if text]
    if recap:
        yield [Line("subheading", "Recap"), *recap]


def _help(item: Item, mistakes: Mistakes) -> Iterator[Line]:
    yield from (Line("step", hint, f"Hint {number}") for number, hint in enumerate(item.hints, 1))
    if assertion := _assertion(item):
        yield Line("step", assertion, "Then tell")
    for mistake in mistakes.of(item):
        yield from (Line("slip", mistake.answer, "Wrong answer"), Line("step", mistake.reply, "Reply"))
    yield from labelled("note", "The book", item.quotes)


def _assertion(item: Item) -> str:
    """An edited key has no explanation, and means nothing without its question."""
    return item.explanation or (f"{item.stem} {capitalise(item.key)}" if item.key else "")
