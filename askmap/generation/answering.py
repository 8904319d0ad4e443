"""The answerer's check: reading the book, does it come to the same key?"""

import re
from collections.abc import Sequence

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


def recover_keys(drafts: Sequence[Draft], models: Models) -> list[bool]:
    """Whether the answerer comes to each draft's key. One without a passage passes."""
    read = [draft for draft in drafts if draft.passage]
    requests = [(_as_question(draft.question.question), draft.passage) for draft in read]
    found = (
        confidence >= _SURE_ENOUGH and _matches(span, draft)
        for draft, (span, confidence) in zip(read, models.answer(requests, stage="Answering questions"), strict=True)
    )
    return [not draft.passage or next(found) for draft in drafts]
