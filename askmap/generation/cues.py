"""The words of an answer that matter most, for a tutor to offer or to hold back."""

import re
from collections.abc import Collection, Iterable

from askmap.core.text import FUNCTION_WORDS, stems
from askmap.models import Models
from askmap.templates.cloze import BLANK

_WORD = re.compile(r"[^\W_]+(?:['’-]\w+)*")


class Cues:
    """Weighs a word by how near it is, in meaning, to the whole text."""

    def __init__(self, texts: Iterable[str], models: Models) -> None:
        known = set(texts)
        known = {*known, *(word for text in known for word in _WORD.findall(text))}
        self._vector = dict(zip(sorted(known), models.embed(sorted(known)), strict=True))

    def of(self, text: str, given: str, *, unlike: str = "") -> list[str]:
        """The text's content words that are not `given`, the most telling first. `unlike` is a text to differ from."""
        known, whole = stems(given) | stems(unlike), self._vector[text]
        direction = whole - 0.7 * self._vector[unlike] if unlike else whole
        found = {stems(word): word for word in _WORD.findall(text) if stems(word) and not stems(word) <= known}
        return sorted(found.values(), key=lambda word: -float(self._vector[word] @ direction))


def masked(text: str, hidden: Collection[str] | None = None) -> str:
    """The text with these words, or else all its content words, cut down to their first letters."""
    secret = None if hidden is None else set(map(stems, hidden))

    def mask(match: re.Match[str]) -> str:
        word = match[0]
        if word.lower() in FUNCTION_WORDS or (secret is not None and stems(word) not in secret):
            return word
        return word[: (len(word) > 2) + (len(word) > 7)] + BLANK

    return _WORD.sub(mask, text)
