"""Find inline citations and pointers to figures, which never belong in a question."""

import re
from array import array
from collections.abc import Sequence
from itertools import batched, chain, starmap

from askmap.core.book import CROSS_REFERENCE, FORMULA

_YEAR = r"(?:(?:1[4-9]|20)\d\d[a-z]?\b|n\.\s?d\b|in press)"
_PLACE = r"(?:fig(?:ure)?s?|tables?|chapters?|sections?|appendix|exhibit|plates?|pages?|pp?|para)"
_ASIDES = [
    rf"\((?=[^()]*[A-Z])[^()]*[^\W\d][.,\]”\"]*,? {_YEAR}[^()]*\)(?:\d(?=[.,;]))?",  # (Hunt, 2007; Lee et al. 2010)
    rf"\((?:c\. ?|b\. ?)?{_YEAR}(?:[\s,;/–-]|\d|{_YEAR}|p+\.)*\)",  # Pavlov (1927); (1849–1936)
    rf"\((?i:(?:see |cf\. |as in |also )*{_PLACE}\.? ?(?:\d|[ivx]+\b)|see |credit|source:|ibid)[^()]*\)",
    r"\([^()]*(?:et al\b|https?://|www\.)[^()]*\)",
    rf"\([^()]*{re.escape(CROSS_REFERENCE)}[^()]*\)",
    r"(?<![\w\])])\[\d+(?:[,;–-] ?\d+)*\](?=[.,;:]|\s+[A-Z]|$)|(?<=[a-z]{3})\[\d+\](?=[.,;])|(?<=[.,;”\"])\[\d+\]",
    r"(?<=[^\W\d]{3}) \[\d+(?:[,–-] ?\d+)?\](?= (?!(?:is|has|and|or|to)\b)[a-z(])",  # the Andersen [76] thermostat
    r"\[(?:@[^\[\]]+|citation needed)\]",
]
# The look ahead only saves time: every aside opens with a bracket.
_CITATION = re.compile(r"(?= ?[(\[]) ?(?:" + "|".join(_ASIDES) + ")")
POINTER = re.compile(
    rf"{re.escape(CROSS_REFERENCE)}|{re.escape(FORMULA)}"
    rf"|https?://|\b(?=\w)(?:(?i:{_PLACE})\.? ?\d|(?:Chapter|Section|Appendix|Fig\.) [IVXA-Z]+\b"
    r"|(?i:(?:this|next|previous|last|following|preceding|later|earlier) (?:chapter|section|module|book|figure))"
    r"|(?:discussed|described|covered|mentioned|explained) (?:shortly|later|earlier|below|above|next)\b"
    r"|(?i:the (?:figure|diagram|illustration|photo|video)(?![\w-]))|et al\b|(?:Figure|Table) [A-Z])"
)
"""Matches what points outside the sentence and cannot simply be cut from it."""


def strip_citations(text: str) -> tuple[str, Sequence[int]]:
    """The text without its citations, and for each of its characters the offset in the original."""
    cuts = [edge for match in _CITATION.finditer(text) for edge in match.span()] if "(" in text or "[" in text else []
    if not cuts:
        return text, range(len(text))
    kept = list(batched([0, *cuts, len(text)], 2, strict=True))
    return "".join(text[start:end] for start, end in kept), array("I", chain.from_iterable(starmap(range, kept)))
