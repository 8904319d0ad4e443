"""The verbs that learning objectives start with, and what each asks a student to do."""

import re
from typing import Literal

from askmap.core.text import wordset

Demand = Literal["define", "compare", "explain", "describe"]

_VERBS: dict[Demand, frozenset[str]] = {
    "define": wordset("define identify name list state recall recognize recognise label match know"),
    "compare": wordset("compare contrast differentiate distinguish classify categorize categorise"),
    "explain": wordset("""
        explain analyze analyse evaluate assess justify predict interpret account critique argue infer deduce
    """),
    "describe": wordset("""
        describe discuss understand summarize summarise outline trace review examine explore appreciate apply
        demonstrate illustrate relate determine calculate provide give use show articulate characterize consider
        express learn locate map recount investigate develop solve draw construct create design write read
        formulate comprehend specify indicate select estimate measure interpret diagram note detail recite
    """),
}
_DEMANDS = {verb: demand for demand, verbs in _VERBS.items() for verb in verbs}
_VERB = rf"(?:{'|'.join(_DEMANDS)})"
_LEAD = r"(?:.{0,80}?\b(?:be able to|(?:students?|you|learners?) (?:will|should|can)):? |SWBAT:? |I can |to )?"
_OPENING = re.compile(rf"{_LEAD}(?:\w+ly )?({_VERB})(?:(?:,| and|, and| or) {_VERB})*\b ?", re.I)


def opens_with_verb(objective: str) -> bool:
    return bool(_OPENING.match(objective))


def subject_of(objective: str) -> str:
    """What it is about: "Explain how cells divide" gives "how cells divide"."""
    opening = _OPENING.match(objective)
    rest = objective[opening.end() :] if opening else objective
    return re.sub(rf"\b(?:and|then) {_VERB}\b", "and", rest).rstrip(". ") or objective


def demand_of(objective: str) -> Demand:
    """The verb decides, but "Describe the difference between ..." compares, and "Describe why ..." explains."""
    opening, subject = _OPENING.match(objective), subject_of(objective).lower()
    demand = _DEMANDS.get(opening[1].lower(), "describe") if opening else "describe"
    if re.search(r"\b(differences?|distinctions?|similarities) (between|among)|\bdiffers?\b", subject):
        return "compare"
    if re.match(r"what .* (is|are|means?)$|what is meant by|the (meaning|concept|term)s? ", subject):
        return "define"
    return "explain" if demand != "compare" and re.match(r"(why|how)\b", subject) else demand
