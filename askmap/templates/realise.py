"""Inflect and invert a predicate. simplenlg builds the verb group, from the word forms of the book and lemminflect."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from askmap.core.text import wordset
from askmap.core.word_forms import forms_of, lemmas_of

_MODALS = wordset("can could may might must should will")
_BE = {"is": (False, False), "are": (False, True), "was": (True, False), "were": (True, True)}
_OPENING = re.compile(r"((?:(?:\w+[^p]ly|often|sometimes|always) )*)([a-z]+)( .*)?", re.S)
# simplenlg inverts "be" only in a clause that has an object.
_SUBJECT, _OBJECT = "SUBJECT", "OBJECT"


@dataclass(frozen=True)
class Predicate:
    """ "Often lowers blood glucose" has the adverbs "often ", the lemma "lower" and the rest " blood glucose".

    `plural` is None where the verb does not show number, and `printed` is the verb as the book has it.
    """

    adverbs: str
    modal: str
    lemma: str
    printed: str
    rest: str
    past: bool
    plural: bool | None

    @property
    def has_second_verb(self) -> bool:
        """Whether the rest may hold a verb that agrees with the first, as in "stores and releases bile"."""
        following = re.findall(r"(?:,|\b(?:and|or|but)) (?:\w+ly |then |also )?([a-z]+)", self.rest)
        forms = (word in _BE or word in _MODALS or _reads_as(word, self) for word in following)
        return any(forms)

    def stated(self, *, plural: bool, negated: bool = False) -> str:
        return self.adverbs + _group(self, plural, negated, question=False).removeprefix(f"{_SUBJECT} ") + self.rest

    def inverted(self, subject: str, *, plural: bool) -> str:
        """ "Does insulin lower blood glucose", in lower case."""
        group = _group(self, plural, False, question=True)
        return group.replace(_SUBJECT, f"{subject} {self.adverbs}".rstrip()) + self.rest


def read_predicate(text: str) -> Predicate | None:
    """None unless it opens with a simple finite verb, or a modal and a verb."""
    match = _OPENING.fullmatch(text)
    if not match:
        return None
    adverbs, word, rest = match[1], match[2], match[3] or ""
    if re.match(r" (not|never|no)\b", rest):
        return None
    if word in _MODALS:
        inner = _OPENING.fullmatch(rest.lstrip())
        if not inner or inner[2] not in _lemmas(inner[2]):
            return None
        return Predicate(adverbs + inner[1], word, inner[2], inner[2], inner[3] or "", False, None)
    if word in _BE:
        return Predicate(adverbs, "", "be", word, rest, *_BE[word])
    for lemma in _lemmas(word):
        forms = forms_of(lemma, upos="VERB")
        next_word = _OPENING.fullmatch(rest.lstrip())
        if lemma in ("be", "do") or (lemma == "have" and next_word and _is_participle(next_word[2])):
            return None
        if word == lemma or word in forms.get("VBZ", ()):
            return Predicate(adverbs, "", lemma, word, rest, False, word == lemma)
        if word in forms.get("VBD", ()):
            return Predicate(adverbs, "", lemma, word, rest, True, None)
    return None


def read_participle(text: str, *, past: bool) -> Predicate | None:
    """ "Connecting the hemispheres" as "connects the hemispheres"."""
    word, _, rest = text.partition(" ")
    forms = [forms_of(lemma, upos="VERB").get("VBD" if past else "VBZ") for lemma in _lemmas(word)]
    return read_predicate(f"{forms[0][0]} {rest}") if forms and forms[0] and not re.search(r"ing\b", rest) else None


@cache
def _lemmas(word: str) -> tuple[str, ...]:
    return tuple(lemmas_of(word, upos="VERB").get("VERB", ()))


def _is_participle(word: str) -> bool:
    return any(word != lemma and not word.endswith(("s", "ing")) for lemma in _lemmas(word))


def _reads_as(word: str, like: Predicate) -> bool:
    other = read_predicate(word)
    return other is not None and (other.past, other.plural) == (like.past, True if like.modal else like.plural)


@cache
def _tools() -> tuple[Any, Any]:
    import simplenlg

    lexicon = simplenlg.Lexicon.getDefaultLexicon()
    return simplenlg.NLGFactory(lexicon), simplenlg.Realiser(lexicon)


def _group(predicate: Predicate, plural: bool, negated: bool, *, question: bool) -> str:
    """The subject's place and the verbs. The book's own words stay out of simplenlg, which would inflect them."""
    return _realised(replace(predicate, adverbs="", rest=""), plural, negated, question)


@cache
def _realised(predicate: Predicate, plural: bool, negated: bool, question: bool) -> str:
    import simplenlg

    factory, realiser = _tools()
    subject = simplenlg.WordElement(_SUBJECT, simplenlg.LexicalCategory.NOUN)
    subject.setFeature(simplenlg.LexicalFeature.PLURAL, _SUBJECT)
    phrase = factory.createNounPhrase(subject)
    phrase.setPlural(plural)
    verb: Any = predicate.lemma
    if verb != "be":
        verb = simplenlg.WordElement(predicate.lemma, simplenlg.LexicalCategory.VERB)
        third = forms_of(predicate.lemma, upos="VERB").get("VBZ", [f"{predicate.lemma}s"])[0]
        verb.setFeature(simplenlg.LexicalFeature.PRESENT3S, predicate.printed if predicate.plural is False else third)
        verb.setFeature(simplenlg.LexicalFeature.PAST, predicate.printed)
    clause = factory.createClause(phrase, verb, _OBJECT)
    clause.setFeature(simplenlg.Feature.NEGATED, negated)
    if predicate.past:
        clause.setTense(simplenlg.Tense.PAST)
    if predicate.modal:
        clause.setFeature(simplenlg.Feature.MODAL, predicate.modal)
    if question:
        clause.setFeature(simplenlg.Feature.INTERROGATIVE_TYPE, simplenlg.InterrogativeType.YES_NO)
    return str(realiser.realise(clause).getRealisation()).removesuffix(f" {_OBJECT}").replace("can not", "cannot")
