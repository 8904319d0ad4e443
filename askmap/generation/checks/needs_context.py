"""The question or its key leans on the text around it."""

import re

from askmap.core.text import stems
from askmap.extraction.citations import POINTER
from askmap.generation.drafts import Draft

_LEANS = re.compile(
    r"\b(this|these|here|the (latter|former|above|following|author|text|passage))\b"
    r"|\bthe (case )?(study(?! of)|experiment|researchers)\b",
    re.I,
)
_KEY_LEANS = re.compile(r"\b(this|these|those|here|such an?|the (latter|former|same))\b", re.I)
_ANYONE = re.compile(r"^\w+ (may|might)\b|^\w+ \w+ (some|many) people\b|^When (does|do|are|is)\b|\bstill\b")
_OPENS_WITH_PRONOUN = re.compile(r"^(\w+ ){1,4}(he|she|it|they|his|her|its|their|them|him)\b")


def leans(question: str) -> bool:
    return bool(_LEANS.search(question) or _OPENS_WITH_PRONOUN.match(question))


def needs_context(draft: Draft) -> bool:
    question = draft.question
    if POINTER.search(question.question) or POINTER.search(question.answer):
        return True
    if draft.is_neural:
        # A key term or a name is what tells a student which topic is meant.
        names_its_topic = (
            question.typed
            or any(stems(name) <= stems(question.question) for name in draft.plan.terms)
            or re.search(r"\s[A-Z]|^What are the (?:two|three|four|five|six) ", question.question)
        )
        leaning = leans(question.question) or _ANYONE.search(question.question) or _KEY_LEANS.search(question.answer)
        return bool(leaning) or not names_its_topic
    # A glossary's "these vessels" may point inside its own entry; running text's seldom does.
    return question.kind not in ("definition", "matching") and bool(
        re.search(r"\bthis\b|_ are those\b", question.question)
    )
