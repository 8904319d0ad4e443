"""The filters that every command shares, and what they select in a map."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import get_args

from askmap.core.book import Book, Section
from askmap.core.errors import RequestError
from askmap.core.records import Evidence, Fact, Kind, Question, Relation, Sentence, Status, Term
from askmap.core.text import tokens
from askmap.kg.concept_map import ConceptMap
from askmap.kg.focus import Focus

Values = str | Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Filters:
    """Each field takes one value or several. A record must match one value of every field that is given."""

    section: Values = ()
    term: Values = ()
    relation: Values = ()
    kind: Values = ()
    set: Values = ()
    status: Values = ()
    objective: Values = ()

    def allow(self, *names: str, what: str) -> None:
        """Raise if a filter is given that is not among these."""
        for field in fields(self):
            if getattr(self, field.name) and field.name not in names:
                raise RequestError(f"--{field.name} does not apply to {what}. Leave it out.")


def each(values: Values) -> list[str]:
    return [value.strip() for value in ([values] if isinstance(values, str) else values)]


def _singular(name: str) -> tuple[str, ...]:
    return tokens(name.lower().removesuffix("s"))


def _unknown(what: str, value: str, known: Iterable[str], remedy: str) -> RequestError:
    close = difflib.get_close_matches(value, list(known), n=1)
    return RequestError(f"There is no {what} {value!r}. " + (f"Did you mean {close[0]!r}? " if close else "") + remedy)


def one_of(what: str, values: Values, known: Sequence[str]) -> set[str]:
    for value in each(values):
        if value.lower() not in known:
            raise _unknown(what, value, known, f"Choose from: {', '.join(known) or 'none yet'}.")
    return {value.lower() for value in each(values)}


def find_sections(book: Book, wanted: str) -> set[str]:
    """The ids, with their subsections, for an id, a printed number, a range of numbers or part of a title."""
    if wanted in book.section:
        return set(book.within(wanted))
    numbers = [(section.number or "").lower() for section in book.sections]
    text = re.sub(r"^(chapter|section|appendix) ", "", wanted.lower()).rstrip(".")
    ends = re.split(r"\s*(?:[-–]|\.\.)\s*", text)
    if text and text in numbers:
        roots = {section.id for section, number in zip(book.sections, numbers, strict=True) if number == text}
    elif len(ends) == 2 and all(end and end in numbers for end in ends):
        first, last = sorted(map(numbers.index, ends))
        # In 3.4-4.1, chapter 4 starts inside the range but is not wholly in it.
        above = {section.id for section in book.lineage(book.sections[last].id)[1:]}
        roots = {section.id for section in book.sections[first : last + 1]} - above
    else:
        is_number = re.fullmatch(r"[\d.]*|[\d.]{1,3}[-–][\d.]+", text) and not re.fullmatch(r"\d{4}", text)
        roots = {section.id for section in book.sections if wanted.lower() in section.title.lower() and not is_number}
    if not roots:
        raise _unknown(
            "section", wanted, (section.title for section in book.sections), "`askmap query MAP sections` lists them."
        )
    return {id for root in roots for id in book.within(root)}


def find_section(book: Book, wanted: str) -> Section:
    """The one section that is meant, where its subsections are not."""
    found = find_sections(book, wanted.strip())
    first, *others = (item for item in book.sections if item.id in found and item.parent not in found)
    if others:
        raise RequestError(f"{wanted!r} could be “{first.label}” or “{others[0].label}”. Give its number or its id.")
    return first


class Scope:
    """Filters, resolved against one map. A `focus` narrows its sentences and questions further."""

    def __init__(self, concept_map: ConceptMap, filters: Filters, focus: Focus | None = None) -> None:
        self._map, self.focus = concept_map, focus
        self.sections = {id for wanted in each(filters.section) for id in find_sections(concept_map.book, wanted)}
        self.last = max((concept_map.book.position[id] for id in self.sections), default=None)
        self.terms = {name for wanted in each(filters.term) for name in self.find_terms(wanted)}
        self.relations = one_of("relation", filters.relation, get_args(Relation))
        self.kinds = one_of("kind", filters.kind, get_args(Kind))
        self.statuses = one_of("status", filters.status, get_args(Status))
        self.listed: list[str] | None = None
        for name in each(filters.set):
            if name not in concept_map.sets:
                raise _unknown("set", name, concept_map.sets, "Make one with `askmap ask MAP --set NAME`.")
            self.listed = [*(self.listed or []), *(question.id for question in concept_map.sets[name].questions)]

    def find_terms(self, wanted: str) -> list[str]:
        terms, concepts = self._map.terms.values(), self._map.concepts
        # The id of a merged term leads to the one that took it in.
        name = concepts.survivor(wanted).term if wanted in concepts.every_term else wanted
        found = (
            [name] if name in self._map.terms else [term.term for term in terms if tokens(wanted) == tokens(term.term)]
        )
        found = found or [term.term for term in terms if tokens(wanted) in map(tokens, term.names)]
        # "Muscle" finds "muscles", though the book never uses the singular.
        found = found or [term.term for term in terms if _singular(wanted) == _singular(term.spelling)]
        if not found:
            raise _unknown("key term", wanted, self._map.terms, "`askmap query MAP terms` lists them.")
        return found

    def find_term(self, wanted: str) -> Term:
        first, *others = self.find_terms(wanted)
        if others:
            raise RequestError(f"{wanted!r} could be {first!r} or {others[0]!r}. Give one of these names in full.")
        return self._map.terms[first]

    def covers(self, evidence: Iterable[Evidence], terms: Iterable[str]) -> bool:
        in_sections = not self.sections or any(item.section in self.sections for item in evidence)
        return in_sections and (not self.terms or not self.terms.isdisjoint(terms))

    def has_sentence(self, sentence: Sentence) -> bool:
        is_in_focus = not self.focus or self.focus.has_sentence(sentence.evidence, sentence.terms)
        return is_in_focus and self.covers([sentence.evidence], sentence.terms)

    def has_term(self, term: Term) -> bool:
        """A term is in the sections that introduce or define it."""
        places = [item for fact in self._map.definitions.get(term.term, ()) for item in fact.evidence]
        return self.covers([Evidence(term.section or "", ""), *places], [term.term])

    def has_fact(self, fact: Fact) -> bool:
        related = not self.relations or fact.relation in self.relations
        return related and self.covers(fact.evidence, (fact.start, *fact.end_terms))

    def has_question(self, question: Question) -> bool:
        return (
            self.covers(question.evidence, question.terms)
            and (not self.relations or not self.relations.isdisjoint(self._relations_of(question)))
            and (not self.kinds or question.kind in self.kinds)
            and (not self.statuses or question.status in self.statuses)
            and (not self.focus or self.focus.has(question.kind, question.evidence, question.terms, question.facts))
        )

    def _relations_of(self, question: Question) -> set[str]:
        return {self._map.facts[id].relation for id in question.facts if id in self._map.facts}

    def questions(self) -> list[Question]:
        """In the order of the sets that were named, else in the book's."""
        everything = self._map.questions
        if self.listed is not None:
            return [everything[id] for id in dict.fromkeys(self.listed) if self.has_question(everything[id])]
        return in_book_order(self._map.book, filter(self.has_question, everything.values()))

    def for_quizzes(self) -> list[Question]:
        """Guiding questions belong in the text, so they come only where their kind was named."""
        return [question for question in self.questions() if question.kind != "guiding" or self.kinds]


def in_book_order(book: Book, questions: Iterable[Question]) -> list[Question]:
    """By numbered section, the best first in each."""
    return sorted(
        questions, key=lambda question: (book.taught_at(question.evidence[0].section), -question.score, question.id)
    )
