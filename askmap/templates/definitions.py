"""Wordings for a definition: asking for the meaning, asking for the term, and stating it."""

import re
from dataclasses import replace

from askmap.core.records import Fact, Term
from askmap.core.text import capitalise, indefinite, words
from askmap.core.word_forms import lemmas_of
from askmap.extraction.classes import NAMED_THINGS, class_of
from askmap.extraction.inflection import lemma

_DESCRIBES = re.compile(r"(?:describes|describing|used to describe) ([^;]+)")
# A glossary's shorthand, which reads badly inside a question.
_BROKEN = re.compile(r";|[a-z]/[a-z]|^aka\b|^(?:(?!\b(?:that|which|who)\b).)*\b(?:and|but) (?:that|does)\b")
_TAXA = ("division", "clade", "phylum")
_COLLECTIVE = (*_TAXA, "group", "class", "set", "series", "pair", "type", "kind", "form", "category", "collection")
_A_COINAGE = re.compile(r"(?:an?|the) (?:term|expression|phrase|slogan) ")
_PRESENT = re.compile(r"^is |\b(?:that|which|who),? (?:[^,]+, )?(?:is|are|has|have|(?!was\b)[a-z]+[^su]s)\b")
# Without a date, a name or a past verb, a history's "monarchy" or "cash crop" is as much a thing of today.
_BYGONE = re.compile(r"\d|century|[A-Z]|\b(?:was|were|had|did|would|could|(?:that|which|who) (?:\w+ly )?\w+ed)\b")
_WHO = re.compile(r"(?!an? |this )(?:(?!\b(?:that|which|of|by|to)\b).)*\bwho\b")
# "Which idea ...?" asks for the idea, and not for what it is called.
_NEVER_NAMED = ("idea", "study", "belief", "view", "notion", "concept", "explanation", "assumption")
_WHEN = re.compile(r"(?:occurs )?when ([^;]+)")


def named(term: Term) -> str:
    """The term as it stands inside a sentence."""
    return term.usage.phrase or term.spelling


def is_nameable(genus: str) -> bool:
    """Whether "Which hormone ...?", with this noun, asks for a name."""
    return class_of(genus) in NAMED_THINGS and genus not in _NEVER_NAMED


def is_shorthand(fact: Fact) -> bool:
    # Each kind of a thing is "one of" them too.
    return bool(_BROKEN.search(fact.end)) or fact.wording.object.startswith("one of the")


def as_description(fact: Fact) -> str | None:
    """The definition as a choice."""
    return None if is_shorthand(fact) else fact.wording.object or None


def ask_meaning(term: Term, fact: Fact) -> str:
    describes = fact.end.startswith(("describ", "referring", "relating", "pertaining", "having", "to ", "To "))
    genus, phrase = fact.wording.genus, term.usage.phrase
    past = term.usage.past and not _PRESENT.search(fact.end) and (term.is_name or bool(_BYGONE.search(fact.end)))
    if _A_COINAGE.match(fact.wording.object or fact.end):
        return f"What {'did' if past else 'does'} the term “{term.spelling}” refer to?"
    # "The Iron Curtain" and "the Clark Memorandum" are each one thing, whatever article the book happens to show.
    if term.is_name and " " in term.spelling and (phrase is None or phrase.startswith(("a ", "an "))):
        phrase = f"the {term.spelling}" if "NOUN" in lemmas_of(term.spelling.split()[-1].lower()) else phrase
    if phrase is None or term.usage.word_class != "noun" or describes:
        return f"What does the term “{term.spelling}” mean?"
    is_people = class_of(genus) == "person" or genus.endswith(("ist", "ian", "ican")) or _WHO.match(fact.end)
    is_one = not term.usage.plural and genus != "people" and genus in words(fact.end)
    if is_people and past and (term.usage.plural or term.is_name) and (is_one or not re.match("an? ", fact.end)):
        return f"Who {'was' if is_one else 'were'} {'the ' * (phrase == term.spelling and not is_one)}{phrase}?"
    # "What are formal regions?" is not answered by "an area that ...".
    if (
        term.usage.plural
        and term.spelling.islower()
        and genus
        and not equates(term, fact)
        and lemma(term.spelling) != term.spelling
    ):
        return f"What {'was' if past else 'is'} {indefinite(lemma(term.spelling))}?"
    return f"What {replace(term.usage, past=past).copula} {phrase}?"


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
    nameable = is_nameable(wording.genus) or wording.kind.startswith("type of")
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
