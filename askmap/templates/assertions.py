"""A fact as an assertion: a subject and a predicate, which can be stated, asked, or said of another term."""

import re
from dataclasses import dataclass, replace

from askmap.core.records import Fact, Relation, Term
from askmap.core.text import capitalise, stems
from askmap.extraction.inflection import inflections, lemma
from askmap.extraction.qualifiers import HEDGES, MODALS
from askmap.templates.definitions import equates
from askmap.templates.realise import Predicate, read_predicate

# The verb for a relation whose end is only its object.
_VERBS: dict[Relation, str] = {
    "has-part": "have",
    "contain": "contain",
    "lack": "have",
    "produce": "produce",
    "require": "require",
}
_CONDITION = re.compile(r"(if|unless|when|whenever|in|during|according to) ")
_OWN = re.compile(r"\b(it|its|itself|they|their|them|themselves)\b")


@dataclass(frozen=True)
class Assertion:
    """The predicate is always the positive one; `denied` says that the book denies it."""

    subject: str
    plural: bool
    predicate: Predicate
    condition: str = ""
    denied: bool = False

    @property
    def said(self) -> str:
        return self.predicate.stated(plural=self.plural, negated=self.denied)

    @property
    def statement(self) -> str:
        return self.framed(f"{self.subject} {self.said.removesuffix('.')}.")

    @property
    def yes_or_no(self) -> str:
        if self.predicate.has_second_verb:
            return self.framed(f"is it true that {self.subject} {self.predicate.stated(plural=self.plural)}?")
        return self.framed(f"{self.predicate.inverted(self.subject, plural=self.plural)}?")

    def asking(self, opening: str, rest: str) -> str:
        """ "What does insulin lower?", where `rest` is what stays after the verb."""
        inverted = replace(self.predicate, rest=rest).inverted(self.subject, plural=self.plural)
        return self.framed(f"{opening} {inverted}?")

    def framed(self, clause: str) -> str:
        return capitalise(f"{self.condition}, {clause}" if self.condition else clause)

    def about(self, term: Term) -> Assertion | None:
        """The same said of another term, if it can be made to agree."""
        if subject := subject_of(term, plural=self.plural):
            return replace(self, subject=subject)
        is_fixed = self.predicate.has_second_verb or self.predicate.lemma == "be" or _OWN.search(self.predicate.rest)
        subject = subject_of(term, plural=not self.plural)
        return replace(self, subject=subject, plural=not self.plural) if subject and not is_fixed else None


def subject_of(term: Term, *, plural: bool) -> str | None:
    """The term with its article, in this number, if the book uses it so."""
    if term.usage.word_class != "noun" or term.usage.phrase is None:
        return None
    if term.usage.plural == plural:
        return term.usage.phrase
    is_counted = plural and term.usage.phrase.startswith(("a ", "an "))
    forms = (form for form in term.forms if form in inflections(term.spelling))
    return next(forms, None) if is_counted else None


def assertion_of(fact: Fact, term: Term) -> Assertion | None:
    """None where a part of the fact or of its qualifier has no place in a simple sentence."""
    wording, denied = fact.wording, fact.negated != (fact.relation == "lack")
    if fact.relation == "definition":
        predicate = read_predicate(wording.trait or f"{term.usage.copula} {wording.object}")
        return _agreeing(term, predicate) if wording.trait or (wording.genus and equates(term, fact)) else None
    if wording.finite and not denied:
        predicate = read_predicate(f"{wording.finite} {wording.object}")
        return Assertion(wording.subject, bool(predicate.plural), predicate) if predicate else None
    text = f"{_VERBS[fact.relation]} {fact.end}" if fact.relation in _VERBS else fact.end
    subject, quantifier, condition = "", "", ""
    for part in (fact.qualifier or "").split("; ")[::-1] if fact.qualifier else ():
        if part in MODALS or (part in HEDGES and not denied):
            text = f"{part} {text}"
        elif part in ("some", "many", "most", "all"):
            quantifier = part
        elif _CONDITION.match(part) and not condition and not _OWN.search(part):
            condition = part
        elif stems(part) > stems(term.spelling) and part.endswith(tuple(term.names)):
            subject = part
        else:
            return None
    predicate = read_predicate(text)
    if predicate and fact.relation in _VERBS and not predicate.modal:
        predicate = replace(predicate, plural=None) if not term.usage.past else None
    plain = _agreeing(term, predicate, plural=True if quantifier else None) if not subject else None
    if subject and predicate:
        plural = lemma(subject) != subject.lower()
        plain = Assertion(subject, plural, predicate) if plural and predicate.plural is not False else None
    if plain is None or (quantifier and plain.subject.startswith("the ")):
        return None
    return replace(plain, subject=f"{quantifier} {plain.subject}".lstrip(), condition=condition, denied=denied)


def _agreeing(term: Term, predicate: Predicate | None, *, plural: bool | None = None) -> Assertion | None:
    """The term in the number of the book's verb."""
    if predicate is None or (plural and predicate.plural is False):
        return None
    number = next(value for value in (plural, predicate.plural, term.usage.plural) if value is not None)
    subject = subject_of(term, plural=number)
    return Assertion(subject, number, predicate) if subject else None
