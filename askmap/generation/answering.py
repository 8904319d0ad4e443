"""The answerer's check: reading the book, does it come to the same key?"""

import re
from collections.abc import Sequence
from dataclasses import replace

from askmap.core.text import share, stems, tokens
from askmap.generation.drafts import Draft
from askmap.models import Models
from askmap.templates.cloze import BLANK

_SURE_ENOUGH = 0.3


def _as_question(text: str) -> str:
    if BLANK not in text:
        return text
    return re.sub(rf"(?:\b(?:[Aa]\(n\)|[Tt]he) )?{BLANK}", "what", text).rstrip(".") + "?"


def _matches(span: str, draft: Draft) -> bool:
    found = stems(span)
    if draft.key_term:
        names = draft.question.accepted_answers
        return any(
            tokens(span) == tokens(name) or (share(stems(name), found) == 1 and len(found) <= len(stems(name)) + 4)
            for name in names
        )
    key = stems(draft.question.answer)
    # Of a long key the answerer may give only the start; of a short one it must give most.
    needed = 0.5 if draft.question.source == "neural" else 0.0
    return share(found, key) >= 0.6 and share(key, found) >= needed and bool(found - stems(draft.question.question))


def _overlap(span: str, key: str) -> float:
    return min(share(stems(span), stems(key)), share(stems(key), stems(span)))


def recover_keys(drafts: Sequence[Draft], models: Models) -> list[Draft | None]:
    """Each draft with the answerer's confidence, or None if it misses the key. One without a passage passes."""
    read = [draft for draft in drafts if draft.passage]
    requests = [(_as_question(draft.question.question), draft.passage) for draft in read]
    found = (
        replace(draft, confidence=confidence, overlap=_overlap(span, draft.question.answer))
        if confidence >= _SURE_ENOUGH and _matches(span, draft)
        else None
        for draft, (span, confidence) in zip(read, models.answer(requests, stage="Answering questions"), strict=True)
    )
    return [next(found) if draft.passage else draft for draft in drafts]
