"""Find key terms in text."""

from collections.abc import Iterable, Iterator

from askmap.core.parse import Word
from askmap.core.records import Term
from askmap.core.text import token_offsets, tokens
from askmap.extraction.sentences import Mention, ParsedSentence


class TermIndex:
    """Looks terms up by any of their names. The longest name wins, and the first term to claim it."""

    def __init__(self) -> None:
        self._terms: dict[tuple[str, ...], tuple[str, str]] = {}
        self._lengths: dict[str, set[int]] = {}

    @classmethod
    def of(cls, terms: Iterable[Term]) -> TermIndex:
        index, listed = cls(), list(terms)
        for term in listed:
            index.add(term.spelling, term.id)
        for term in listed:
            for name in term.names:
                index.add(name, term.id)
        return index

    def add(self, name: str, term_id: str) -> None:
        if key := tokens(name):
            self._terms.setdefault(key, (term_id, name))
            self._lengths.setdefault(key[0], set()).add(len(key))

    def get(self, name: str) -> str | None:
        found = self._terms.get(tokens(name))
        return found[0] if found and _same_capitals(found[1], name) else None

    def find(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Each term's id, with where its name starts and ends."""
        keys, free = tokens(text), 0
        openings = [position for position, key in enumerate(keys) if key in self._lengths]
        spans: list[tuple[int, int]] = []
        for position in openings:
            for length in sorted(self._lengths[keys[position]], reverse=True) if position >= free else ():
                found = self._terms.get(keys[position : position + length])
                if found and position + length <= len(keys):
                    spans = spans or token_offsets(text)
                    start, end = spans[position][0], spans[position + length - 1][1]
                    if _same_capitals(found[1], text[start:end]):
                        yield found[0], start, end
                        free = position + length
                        break


def _same_capitals(name: str, text: str) -> bool:
    """WHO is not "who", and the Know-Nothings are not those who "know nothing"."""
    return text[:2].isupper() if name[:2].isupper() else not (name[:1].isupper() and text.islower())


def span_head(words: list[Word]) -> Word:
    """The word through which a span hangs on the rest of its sentence."""
    outer = [word for word in words if word.head not in words]
    return next((word for word in reversed(outer) if word.is_noun), outer[-1])


def find_mentions(sentence: ParsedSentence, index: TermIndex) -> list[Mention]:
    mentions = []
    for term_id, start, end in index.find(sentence.parse.text):
        # A "non-conductor" is no conductor.
        if sentence.parse.text[:start].endswith(("-", "‐", "‑")) or sentence.parse.text[end : end + 1] == "–":
            continue
        words = sentence.parse.between(start, end)
        bold = any(first <= start < last and end - start >= (last - first) / 3 for first, last in sentence.bold)
        head = span_head(words)
        # The verb in "cells function" is not the term "function".
        if bold or len(words) > 1 or (not (head.is_verb and head.tag != "VBG") and head.tag not in ("JJR", "RBR")):
            mentions.append(Mention(term_id, start, end, head, bold))
    return mentions
