"""The words of an answer that matter most, for a tutor to offer or to hold back."""

import re
from collections.abc import Iterable

from askmap.core.leaks import leaked
from askmap.core.text import stems
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.templates.cloze import BLANK

_WORD = re.compile(r"[^\W_]+(?:['’-]\w+)*")
_RARITY = 0.7


class Cues:
    """Weighs a word by how near it is, in meaning, to the whole text, and by how rare it is in the book."""

    def __init__(self, texts: Iterable[str], concept_map: ConceptMap, models: Models) -> None:
        self._map = concept_map
        known = set(texts)
        known = {*known, *(word for text in known for word in _WORD.findall(text))}
        self._vector = dict(zip(sorted(known), models.embed(sorted(known)), strict=True))

    def of(self, text: str, given: str, *, unlike: str = "") -> list[str]:
        """The text's content words that are not `given`, the most telling first. `unlike` is a text to differ from."""
        known, whole = stems(given) | stems(unlike), self._vector[text]
        direction = whole - 0.7 * self._vector[unlike] if unlike else whole
        found = {stems(word): word for word in _WORD.findall(text) if stems(word) - known and not leaked(word, given)}

        def weight(word: str) -> float:
            return float(self._vector[word] @ direction) + _RARITY * self._map.index.rarity(word)

        return sorted(found.values(), key=weight, reverse=True)


def with_gaps(text: str, held: Iterable[str], *, letters: int) -> str:
    """The text with only the first letters of each word that is held back, and no more than about a third of it."""
    hidden = set(map(stems, held)) - {frozenset()}

    def gap(word: str) -> str:
        return word[: min(letters, (len(word) + 1) // 3) * (len(word) > 2)] + BLANK if stems(word) in hidden else word

    return _WORD.sub(lambda match: gap(match[0]), text)
