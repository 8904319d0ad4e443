"""Wordings for a definition: asking for the meaning, asking for the term, and stating it."""

import re

from askmap.core.records import Fact, Term
from askmap.core.text import capitalise, words
from askmap.extraction.classes import NAMED_THINGS, class_of

_DESCRIBES = re.compile(r"(?:describes|describing|used to describe) ([^;]+)")
# A glossary's shorthand, which reads badly inside a question.
_BROKEN = re.compile(r";|[a-z]/[a-z]|^aka\b|^(?:(?!\b(?:that|which|who)\b).)*\b(?:and|but) (?:that|does)\b")
_TAXA = ("division", "clade", "phylum")
_COLLECTIVE = (*_TAXA, "group", "class", "set", "series", "pair", "type", "kind", "form", "category", "collection")
_WHEN = re.compile(r"(?:occurs )?when ([^;]+)")


def named(term: Term) -> str:
    """The term as it stands inside a sentence."""
    return term.usage.phrase or term.spelling


def is_shorthand(fact: Fact) -> bool:
    # Each kind of a thing is "one of" them too.
    return bool(_BROKEN.search(fact.end)) or fact.wording.object.startswith("one of the")


def as_description(fact: Fact) -> str | None:
    """The definition as a choice."""
    return None if is_shorthand(fact) else fact.wording.object or None


def is_stiff(question: str) -> bool:
    """Whether the question only wraps a definition, so that the rewriter may do better."""
    return question.startswith(("What term matches", "What is the term for", "What name"))


def ask_meaning(term: Term, fact: Fact) -> str:
    describes = fact.end.startswith(("describ", "referring", "relating", "pertaining", "having"))
    if term.usage.phrase is None or term.usage.word_class != "noun" or describes:
        return f"What does the term “{term.spelling}” mean?"
    genus = fact.wording.genus
    people = (
        term.usage.plural
        and term.usage.past
        and (class_of(genus) == "person" or genus.endswith(("ist", "ian", "ican")))
    )
    return f"{'Who' if people else 'What'} {term.usage.copula} {term.usage.phrase}?"


def equates(term: Term, fact: Fact) -> bool:
    """Whether the term can be said to be its meaning. "A moss is a clade ..." and "memory is memories ..." cannot."""
    genus, meaning = fact.wording.genus, fact.wording.object
    is_one_of_them = named(term).startswith(("a ", "an "))
    if term.usage.plural:
        return not meaning.startswith(("a ", "an ")) or genus in _COLLECTIVE or genus.endswith(("ion", "ing"))
    return (term.usage.past or genus in ("", "act", *words(meaning))) and not (is_one_of_them and genus in _TAXA)


def state_meaning(term: Term, fact: Fact) -> str:
    """The definition as a sentence."""
    subject, rest = capitalise(named(term)), "".join(fact.end.partition(";")[1:])
    if fact.wording.object and term.usage.word_class == "noun":
        verb = term.usage.copula if equates(term, fact) else "refers to"
        subject = subject if equates(term, fact) else f"The term “{term.spelling}”"
        return f"{subject} {verb} {fact.wording.object}{rest}."
    if fact.wording.trait:
        return f"{subject} {fact.wording.trait}{rest}."
    return f"The term “{term.spelling}” is defined as: {fact.end}."


def ask_term(term: Term, fact: Fact, *, with_choices: bool, by_kind: bool) -> str | None:
    """Ask for the term. `by_kind` allows "Which hormone ...?", which needs every choice to be one."""
    wording = fact.wording
    if wording.object.startswith("one of the"):
        return None
    if _BROKEN.search(wording.object or wording.trait or fact.end):
        return f"What term matches the definition “{fact.end}”?"
    opener = "Which" if with_choices else "What"
    nameable = class_of(wording.genus) in NAMED_THINGS or wording.kind.startswith("type of")
    if by_kind and wording.kind and nameable and len(wording.kind.split()) <= 5:
        return f"Which {wording.kind} {wording.trait}?"
    if wording.trait and not wording.kind and with_choices:
        return f"Which of the following {wording.trait}?"
    if described := _DESCRIBES.fullmatch(fact.end):
        return f"{opener} term describes {described[1]}?"
    if when := _WHEN.fullmatch(fact.end):
        return f"{opener} term describes the situation in which {when[1]}?"
    if not wording.object or term.usage.word_class == "verb":
        return f"What term matches the definition “{fact.end}”?"
    if term.usage.word_class == "adjective":
        return f"{opener} term describes {wording.object}?"
    if term.is_name:
        be = "was" if term.usage.past else "is"
        if wording.genus == "name":
            return f"What {be} {wording.object}?"
        return f"What name {be} given to {wording.object}?"
    return f"Which term refers to {wording.object}?" if with_choices else f"What is the term for {wording.object}?"
