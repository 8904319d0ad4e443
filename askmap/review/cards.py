"""A question as the app shows it: beside its evidence, with the key marked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from askmap.core.ids import digest
from askmap.core.records import Evidence, Question
from askmap.export.sources import section_label
from askmap.generation import replacements
from askmap.kg import ConceptMap, Filters, Scope

_OFFERS = 3


@dataclass(frozen=True)
class Passage:
    """A sentence between its neighbours. Every other one of its `pieces` is to be stressed."""

    evidence: Evidence
    where: str
    pieces: list[str]
    before: str = ""
    after: str = ""
    is_gone: bool = False


@dataclass(frozen=True)
class Offer:
    """The questions that could replace one in a quiz, the best first."""

    quiz: str
    questions: list[Question]


@dataclass(frozen=True)
class Card:
    question: Question
    passages: list[Passage]
    fault: str | None
    quizzes: list[str]
    offers: list[Offer]
    seen: str


def seen(question: Question) -> str:
    """Stands for what the teacher saw, and so could vouch for."""
    return digest(question.question, question.answer, question.choices, question.stale, question.status)


def passage_of(evidence: Evidence, stressed: Iterable[str], concept_map: ConceptMap) -> Passage:
    book, index = concept_map.book, concept_map.index
    where = ", ".join(filter(None, (section_label(book, evidence), evidence.place)))
    if evidence.section in book.section and evidence.text == book.section[evidence.section].title:
        return Passage(evidence, where, [])
    # Of several, the first that the sentence has: the key before the term.
    patterns = (
        re.compile(rf"(?<!\w)({re.escape(text)})(?!\w)", re.I)
        for text in stressed
        if text.lower() in evidence.text.lower()
    )
    pieces = next((found for pattern in patterns if len(found := pattern.split(evidence.text)) > 1), [evidence.text])
    if (row := index.row_of.get(evidence)) is None:
        is_gone = evidence.text not in index.places and evidence.text not in concept_map.concepts.own_evidence
        return Passage(evidence, where, pieces, is_gone=is_gone)
    before, after = (
        index.sentences[near].text
        if 0 <= near < len(index.sentences) and index.sentences[near].block == index.sentences[row].block
        else ""
        for near in (row - 1, row + 1)
    )
    return Passage(evidence, where, pieces, before, after)


def card_of(question: Question, concept_map: ConceptMap) -> Card:
    terms = (concept_map.terms[name] for name in question.terms if name in concept_map.terms)
    keys = [] if question.kind == "verification" else [question.answer, re.sub(r"^(an?|the) ", "", question.answer)]
    stressed = [*keys, *(name for term in terms for name in term.names)]
    quizzes = [
        name for name, saved in concept_map.sets.items() if any(item.id == question.id for item in saved.questions)
    ]
    return Card(
        question,
        [passage_of(evidence, stressed, concept_map) for evidence in question.evidence],
        concept_map.fault_of(question.id),
        quizzes,
        [] if question.is_usable else [_offer(question, name, concept_map) for name in quizzes],
        seen(question),
    )


def _offer(lost: Question, name: str, concept_map: ConceptMap) -> Offer:
    """From the spares of the request that made the quiz, or else from the sections that it is on."""
    saved, questions, book = concept_map.sets[name], concept_map.questions, concept_map.book
    members = [questions[item.id] for item in saved.questions]
    spares = (questions[id] for id in saved.spares if id in questions)
    if found := list(islice(replacements(members, lost, spares, concept_map), _OFFERS)):
        return Offer(name, found)
    homes = [home for item in members if (home := book.home(item.evidence[0].section)) in book.section]
    near = Scope(concept_map, Filters(section=homes)).for_quizzes() if homes else []
    # A quiz that a platform can mark must stay so.
    fitting = (item for item in near if item.auto_graded or not all(member.auto_graded for member in members))
    return Offer(name, list(islice(replacements(members, lost, fitting, concept_map), _OFFERS)))
