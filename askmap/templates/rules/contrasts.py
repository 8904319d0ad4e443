"""Comparisons that the book makes itself: "X ..., whereas Y ...", or "X ... . By contrast, Y ..."."""

import re
from collections.abc import Iterator

from askmap.core.parse import Word
from askmap.templates.rules.clauses import WholeClause, read_clause
from askmap.templates.rules.reading import CueReading

WITHIN = re.compile(r", (?:whereas|while) |^(?:\w+, )?(?:[Ww]hereas|[Ww]hile) ")
TURNS = re.compile(
    r"^(?:In contrast|By contrast|Conversely|On the other hand), |, (?:in contrast|by contrast|on the other hand),"
)
_INSERT = re.compile(r", (?:in contrast|by contrast|on the other hand|however),")


def halves(reading: CueReading) -> Iterator[tuple[WholeClause, WholeClause]]:
    """The two clauses of a sentence that sets one against the other."""
    for before, after in reading.around("whereas|while"):
        rest = after[1:]
        commas = [place for place, word in enumerate(rest) if word.text == ","]
        for first, second in [(before, rest)] if before else [(rest[:place], rest[place:]) for place in commas]:
            one, other = (
                read_clause(reading.parse, first, loosely=True),
                read_clause(reading.parse, second, loosely=True),
            )
            if one and other:
                yield one, other
                return


def ask_contrast(one: WholeClause, other: WholeClause) -> str | None:
    """None unless the two subjects are things of one kind, spoken of at one time."""
    if one.past != other.past or other.frame or _is_plural(one.head) != _is_plural(other.head):
        return None
    does = "did" if one.past else "do" if _is_plural(one.head) else "does"
    return one.framed(f"how {does} {one.who} differ from {other.who}?")


def state_contrast(one: WholeClause, other: WholeClause) -> str:
    """Always with "whereas", at which a marker cuts the answer into its two points."""
    first, second = (
        _INSERT.sub("", clause.who + clause.parse.text[clause.subject[-1].end : clause.words[-1].end])
        for clause in (one, other)
    )
    return one.framed(f"{first}, whereas {second}.")


def _is_plural(noun: Word) -> bool:
    return noun.is_plural or noun.child("conj") is not None
