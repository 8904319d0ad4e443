"""Ids come from meaning, never from position or generated wording, so they survive a rebuild."""

import hashlib
from collections.abc import Sequence

from askmap.core.text import ARTICLES, tokens


def digest(*parts: object, length: int = 12) -> str:
    return hashlib.sha256("\x1f".join(map(str, parts)).encode()).hexdigest()[:length]


def _normalise(text: str) -> str:
    words = tokens(text.rstrip(". "))
    return " ".join(words[:1] if len(words) == 1 else (word for word in words if word not in ARTICLES))


def term_id(lemma: str, sense: str = "") -> str:
    return "t-" + digest(lemma, sense)


def fact_id(start_id: str, relation: str, end: str, *, negated: bool, qualifier: str | None) -> str:
    return "f-" + digest(start_id, relation, _normalise(end), negated, _normalise(qualifier or ""))


def question_id(kind: str, grounds: Sequence[str], key: str) -> str:
    """`grounds` are the ids of the question's facts, or else the text of its evidence."""
    return "q-" + digest(kind, *sorted(map(_normalise, grounds)), _normalise(key))


def objective_id(text: str, section: str | None = None) -> str:
    return "o-" + digest(_normalise(text), section)
