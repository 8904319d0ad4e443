"""Hints (Olney, Graesser and Person): questions that give a fact's start and relation, and ask for its end."""

import re
from dataclasses import dataclass

from askmap.core.records import Fact, Relation, Term
from askmap.templates.assertions import Assertion


@dataclass(frozen=True)
class HintTemplate:
    """Fits an assertion whose verb, as a lemma, and whose rest match.

    The rest's group `key` is the answer; without one, the answer is the whole assertion. `question` is either a
    question word, which is followed by the assertion less its key, or a sentence with fields.
    """

    relation: Relation
    verb: str
    rest: str
    question: str
    category: str = "concept completion"


_LIST = r"(?P<key>.+ and .+)"
_NAMED = r"(?P<key>(?!.*\b(?:two|three|four|five|several|many|multiple|number|various|different)\b).+)"
_PLAIN_WORD = r"(?!(?:to|by|from|that|which|when|into|through|during)\b)[^\s,]+"
_SHORT = rf"(?P<key>{_PLAIN_WORD}(?: (?!in\b){_PLAIN_WORD}){{0,5}})"
_THING = rf"(?P<thing>{_PLAIN_WORD}(?: (?!and\b){_PLAIN_WORD}){{0,6}})"
_CHANGES = (
    "increase|raise|boost|enhance|promote|stimulate|strengthen|accelerate|improve|activate|decrease|lower|reduce"
    "|inhibit|suppress|weaken|slow|impair|damage|prevent|block|disrupt"
)
_FEATURE, _GOAL, _EFFECT = "feature specification", "goal orientation", "causal consequence"
TEMPLATES = [
    HintTemplate("has-part", "consist", rf" of {_LIST}", "what", _FEATURE),
    HintTemplate("has-part", "be", rf" (?:sub)?divided into {_LIST}", "what", _FEATURE),
    HintTemplate("has-part", "be", rf"(?: \w+ly)? (?:composed|made|made up|comprised) of {_NAMED}", "what", _FEATURE),
    HintTemplate("contain", "contain", r" (?P<key>.+, .+ and .+)", "what", _FEATURE),
    HintTemplate("has-property", "be", r"(?: \w+ly| often)? characteri[sz]ed by (?P<key>.+)", "what", _FEATURE),
    HintTemplate("has-property", "focus", r" on (?P<key>.+)", "what", _FEATURE),
    HintTemplate("has-property", "measure|assess", r" (?P<key>.+)", "what", _FEATURE),
    HintTemplate("has-property", "be", r" caused by (?P<key>.+)", "What causes {subject}?", "causal antecedent"),
    HintTemplate("function", "be", r" responsible for (?P<key>.+)", "what", _GOAL),
    HintTemplate("function", "regulate|control|detect|store", r" (?P<key>(?!.* by ).+)", "what", _GOAL),
    HintTemplate("function", "serve|function|act", r" (?:to|as) .+", "What is the function of {subject}?", _GOAL),
    HintTemplate("purpose", "be", r"(?: \w+ly| often)? used (?P<key>to .+)", "What {be} {subject} used for?", _GOAL),
    HintTemplate("purpose", "aim|seek", r" (?P<key>to .+)", "What is the aim of {subject}?", _GOAL),
    HintTemplate("enable", "allow|enable", rf" {_THING} (?P<key>to .+)",
                 "What {does} {subject} {verb} {thing} to do?", "enablement"),
    HintTemplate("has-consequence", "cause|trigger", rf" {_SHORT}", "what", _EFFECT),
    HintTemplate("has-consequence", "lead|result", r" (?:to|in) (?P<key>.+)", "what", _EFFECT),
    HintTemplate("has-consequence", _CHANGES, rf" {_THING}", "What effect {does} {subject} have on {thing}?", _EFFECT),
    HintTemplate("produce", "produce|secrete|release", rf" {_SHORT}", "what"),
    HintTemplate("convert", "convert|transform", r" .+ (?:in)?to (?P<key>.+)", "what"),
    HintTemplate("require", "require|need", rf" {_SHORT} to .+", "what", "enablement"),
    HintTemplate("connect", "connect|link", rf" {_LIST}", "what", _FEATURE),
    HintTemplate("location", "be", r" (?:located|made|produced|stored) (?P<key>(?:in|at|on|behind|near) .+)", "where"),
    HintTemplate("location", "take", r" place (?P<key>(?:in|at|on) the .+)", "where"),
    HintTemplate("extent", "last", r" (?P<key>.*\d.*)", "how long", "quantification"),
    HintTemplate("example", "include", r" (?P<key>.+, .+ and .+)", "What are some examples of {subject}?", "example"),
    HintTemplate("manner", r"(?!be$)\w+", r"(?: .+)? (?P<key>by \w+ing .+)", "how", "instrumental/procedural"),
    HintTemplate("before", "be", r" followed by (?P<key>.+)", "What comes after {subject}?"),
    HintTemplate("after", "occur|come|begin", r" after (?P<key>.+)", "What comes before {subject}?"),
]  # fmt: skip


def ask_end(fact: Fact, assertion: Assertion) -> tuple[str, str, str] | None:
    """A question, its answer and its Graesser category, from the first template that fits."""
    predicate = assertion.predicate
    # What a thing "may lead to" is an open list.
    if predicate.modal or assertion.denied:
        return None
    for template in TEMPLATES:
        match = re.fullmatch(template.rest, predicate.rest)
        if template.relation != fact.relation or not match or not re.fullmatch(template.verb, predicate.lemma):
            continue
        answer = match.groupdict().get("key", assertion.statement)
        if template.question.islower():
            rest = predicate.rest[: match.start("key")].rstrip() + predicate.rest[match.end("key") :]
            return assertion.asking(template.question, rest), answer, template.category
        if predicate.adverbs or assertion.condition:
            return None
        does = "did" if predicate.past else "do" if assertion.plural else "does"
        fields = {"subject": assertion.subject, "verb": predicate.lemma, "be": predicate.printed, "does": does}
        return template.question.format(**fields, **match.groupdict()), answer, template.category
    return None


def ask_events(fact: Fact, term: Term) -> str | None:
    """For a `during` fact, whose end is a clause of its own."""
    fits = fact.relation == "during" and not fact.qualifier and term.usage.phrase and "," not in fact.end
    return f"What happens during {term.usage.phrase}?" if fits else None
