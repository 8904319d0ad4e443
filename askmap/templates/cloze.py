"""Cloze: the book's own sentence, with its key term left out."""

import re

from askmap.core.records import Term
from askmap.extraction.mentions import TermIndex

BLANK = "_____"
_ALSO_CALLED = r"(?:, (?:(?:also|sometimes|often) (?:called|known as|referred to as)|or) [^,.]{2,50}(?:,|(?=\.$)))"


def blank_out(statement: str, term: Term) -> tuple[str, str] | None:
    """The sentence with a blank, and the words that fill it. None unless the term is there just once."""
    spans = [(start, end) for _, start, end in TermIndex.of([term]).find(statement)]
    if not spans:
        return None
    start, end = spans[0]
    # An alias or a translation right after the term would give it away.
    after = re.sub(rf"^(?:[”\"]? \([^()]*\)|{_ALSO_CALLED})", "", statement[end:])
    before = re.sub(r"\b([Aa])n? $", r"\1(n) ", statement[:start])
    if any(TermIndex.of([term]).find(after)) or after[:1] in ("-", "’", "'") or before.endswith("-"):
        return None
    written = statement[start:end]
    return before + BLANK + after, next((name for name in term.names if name.lower() == written.lower()), written)
