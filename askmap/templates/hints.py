"""Hints (Olney, Graesser and Person): questions that give a fact's start and relation, and ask for its end."""

import re
from dataclasses import dataclass

from askmap.core.records import Fact, Relation
from askmap.core.text import capitalise
from askmap.extraction.qualifiers import MODALS

_LIST = r".+ (and|or) .+"


@dataclass(frozen=True)
class HintTemplate:
    """Fits a fact whose verb and object match. The texts take the fields of the fact's Wording."""

    relation: Relation
    verb: str
    object: str
    question: str
    answer: str
    category: str


_PLAIN = "What {auxiliary} {subject} {verb}?"
TEMPLATES = [
    HintTemplate(
        "has-part",
        "consist of|(composed|made|made up|comprised) of|(sub)?divided into",
        _LIST,
        _PLAIN,
        "{object}",
        "feature specification",
    ),
    HintTemplate(
        "has-part",
        "(composed|made|made up) of",
        r"(?!.*\b(two|three|four|five|several|many|multiple|number)\b).+",
        _PLAIN,
        "{object}",
        "feature specification",
    ),
    HintTemplate("contain", "contain", r".+, .+ and .+", _PLAIN, "{object}", "feature specification"),
    HintTemplate("has-property", "characteri[sz]ed by", ".+", _PLAIN, "{object}", "feature specification"),
    HintTemplate(
        "function",
        "",
        "responsible for (?P<rest>.+)",
        "What {auxiliary} {subject} responsible for?",
        "{rest}",
        "goal orientation",
    ),
    HintTemplate("has-consequence", "cause", r"(?!.*\bto\b).+", _PLAIN, "{object}", "causal consequence"),
    HintTemplate("has-consequence", "lead to|result in|trigger", ".+", _PLAIN, "{object}", "causal consequence"),
    HintTemplate(
        "has-consequence",
        "increase|raise|boost|enhance|promote|stimulate|strengthen|accelerate|improve|activate|decrease|lower|reduce"
        "|inhibit|suppress|weaken|slow|impair|damage|prevent|block|disrupt",
        r"(?!.*\b(and|by|to|from|that|when|through)\b)\S+( \S+){0,6}",
        "What effect {auxiliary} {subject} have on {object}?",
        "{assertion}",
        "causal consequence",
    ),
]


def state_fact(fact: Fact) -> str:
    wording = fact.wording
    return capitalise(f"{wording.subject} {wording.finite} {wording.object}.")


def ask_end(fact: Fact) -> tuple[str, str, str] | None:
    """A question, its answer and its Graesser category, from the first template that fits."""
    wording = fact.wording
    # What a thing "may lead to" is an open list.
    if fact.relation == "has-consequence" and wording.auxiliary in MODALS:
        return None
    for template in TEMPLATES:
        match = re.fullmatch(template.object, wording.object)
        verb_fits = re.fullmatch(
            rf"(\w+ly |often |sometimes |be )*({template.verb})" if template.verb else "", wording.verb
        )
        if template.relation == fact.relation and match and verb_fits:
            parts = {name: getattr(wording, name) for name in ("subject", "auxiliary", "verb", "object")}
            parts |= {"assertion": state_fact(fact), **match.groupdict()}
            return template.question.format(**parts), template.answer.format(**parts), template.category
    return None
