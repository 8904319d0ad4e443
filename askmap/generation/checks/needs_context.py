"""The question or its key leans on the text around it."""

import re

from askmap.extraction.citations import POINTER
from askmap.generation.drafts import Draft

_LEANS = re.compile(
    r"\b(this|these|here|the (latter|former|above|following|author|text|passage))\b"
    r"|\bthe (case )?(study(?! of)|experiment|researchers)\b",
    re.I,
)
_KEY_LEANS = re.compile(r"\b(this|these|those|here|such an?|the (latter|former|same))\b", re.I)
_OPENS_WITH_PRONOUN = re.compile(r"^(According to [^,]+, )?(\w+ ){1,4}(he|she|it|they|his|her|its|their|them|him)\b")


def needs_context(draft: Draft) -> bool:
    question = draft.question
    if POINTER.search(question.question) or POINTER.search(question.answer):
        return True
    if draft.is_neural:
        text = question.question
        return bool(_LEANS.search(text) or _OPENS_WITH_PRONOUN.match(text) or _KEY_LEANS.search(question.answer))
    # A glossary's "these vessels" may point inside its own entry; running text's seldom does.
    return question.kind not in ("definition", "matching") and bool(
        re.search(r"\bthis\b|_ are those\b", question.question)
    )
