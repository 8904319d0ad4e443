"""A question as every platform and printed page needs it. The formats differ only in how they write this down."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from askmap.core.book import Section
from askmap.core.ids import digest
from askmap.core.records import Question
from askmap.core.text import counted
from askmap.export.escaping import one_line
from askmap.export.marking import Spellings, marking_points
from askmap.export.selected import Selected
from askmap.export.sources import cited, credit
from askmap.kg import ConceptMap

log = logging.getLogger(__name__)

Form = Literal["choice", "yes-no", "typed", "matching", "open"]
_NAME_LENGTH = 90


@dataclass(frozen=True)
class Choice:
    text: str
    is_right: bool
    feedback: str = ""


@dataclass(frozen=True)
class Item:
    """Its texts are plain, on one line, and safe in XML.

    `choices` are for the forms choice and yes-no, `pairs` for matching and `points` for open. A typed one has the
    key's `aliases`, and in `answers` every spelling to accept.
    `sections` are its chapter and its numbered section, where the book has them.
    """

    id: str
    kind: str
    stem: str
    key: str
    hints: tuple[str, ...]
    explanation: str
    quotes: tuple[str, ...]
    sections: tuple[Section, ...]
    terms: tuple[str, ...]
    objective: str
    credit: str
    form: Form = "open"
    choices: tuple[Choice, ...] = ()
    aliases: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    case_matters: bool = False
    pairs: tuple[tuple[str, str], ...] = ()
    points: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """For a list of questions."""
        number = self.sections[-1].number if self.sections else None
        name = f"{number} {self.stem}" if number else self.stem
        return name if len(name) <= _NAME_LENGTH else name[:_NAME_LENGTH].rsplit(" ", 1)[0] + "…"

    @property
    def descriptions(self) -> list[str]:
        """What the terms are matched with: sorted, so that the order is no clue, and equal ones only once."""
        return sorted({description for _, description in self.pairs}, key=lambda text: (text.lower(), text))

    @property
    def options(self) -> list[str]:
        """What is printed with a letter under the stem."""
        return [choice.text for choice in self.choices] if self.form == "choice" else self.descriptions

    @property
    def tags(self) -> tuple[str, ...]:
        return (self.kind, *self.terms)

    @property
    def keys(self) -> tuple[str, ...]:
        """The key, or each pair, in words."""
        return tuple(f"{term}: {description}" for term, description in self.pairs) or (self.key,)

    def as_open(self) -> Item:
        """For a person to mark, where a platform would mark it wrongly."""
        return replace(self, form="open", points=self.keys, choices=(), answers=(), case_matters=False, pairs=())


def items_of(selected: Selected) -> list[Item]:
    spellings = Spellings(selected.concept_map.terms.values())
    items = [_with_form(_bare(each, selected.concept_map), each, spellings) for each in selected.questions]
    unclear = [item for item in items if not _has_one_key(item)]
    report_loss("Choices or terms that read the same cannot be marked, so a person must mark", unclear)
    return [item if _has_one_key(item) else item.as_open() for item in items]


def _bare(question: Question, concept_map: ConceptMap) -> Item:
    book, section = concept_map.book, question.evidence[0].section
    holders = (
        book.section[id] for id in dict.fromkeys((book.chapter(section), book.home(section))) if id in book.section
    )
    return Item(
        question.id,
        question.kind,
        stem=one_line(question.question),
        key=one_line(question.answer),
        hints=tuple(map(one_line, question.hints)),
        explanation=one_line(question.explanation),
        quotes=tuple(cited(book, evidence) for evidence in question.evidence),
        sections=tuple(
            replace(holder, title=one_line(holder.title), number=one_line(holder.number or "") or None)
            for holder in holders
            # A file's one top heading is its title, and no chapter.
            if holder.label != book.title
        ),
        terms=tuple(map(one_line, question.terms)),
        objective=one_line(question.objective or ""),
        credit=credit(book),
        points=marking_points(question, concept_map.facts),
    )


def _with_form(item: Item, question: Question, spellings: Spellings) -> Item:
    if question.pairs:
        pairs = dict.fromkeys((one_line(term), one_line(description)) for term, description in question.pairs)
        return replace(item, form="matching", pairs=tuple(pairs))
    if question.choices:
        said = dict(zip(question.choices, question.feedback, strict=False))
        choices = (
            Choice(one_line(text), text == question.answer, one_line(said.get(text, ""))) for text in question.choices
        )
        return replace(item, form="choice", choices=tuple(choices))
    if question.kind == "verification":
        return replace(item, form="yes-no", choices=tuple(Choice(text, text == item.key) for text in ("Yes", "No")))
    if question.auto_graded:
        answers, case_matters = spellings.of(question)
        aliases = tuple(name for name in map(one_line, question.accepted_answers) if name != item.key)
        return replace(item, form="typed", aliases=aliases, answers=answers, case_matters=case_matters)
    return item


def _has_one_key(item: Item) -> bool:
    if item.choices:
        return [choice.is_right for choice in item.choices if choice.text == item.key] == [True]
    return len(dict(item.pairs)) == len(item.pairs)


def extent(items: Sequence[Item]) -> str:
    """Such as "Sections 1.1 to 1.3". It has no titles, as one may give a key away."""
    numbers = {item.sections[-1].number for item in items if item.sections}
    ordered = sorted(filter(None, numbers), key=lambda number: [part.zfill(9) for part in number.split(".")])
    if len(ordered) < 2:
        return "".join(f"Section {number}" for number in ordered)
    return f"Sections {ordered[0]} to {ordered[-1]}"


def title_of(selected: Selected, items: Sequence[Item]) -> str:
    return ": ".join(filter(None, (one_line(selected.concept_map.book.title), extent(items))))


def package_id(title: str, items: Sequence[Item]) -> str:
    return "askmap_" + digest(title, *(item.id for item in items))


def report_loss(opening: str, affected: Iterable[Item]) -> None:
    """Tell the teacher what a format could not hold. The count of questions ends the sentence."""
    if ids := [item.id for item in affected]:
        log.warning("%s %s%s.", opening, counted(len(ids)), f" ({', '.join(ids)})" * (len(ids) <= 3))
