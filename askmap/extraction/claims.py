"""A fact before it has an id."""

import re
from dataclasses import dataclass

from askmap.core.records import NO_WORDING, Evidence, Extractor, Relation, Sign, Wording


@dataclass(frozen=True)
class Claim:
    """`start` is a term's id, or empty until the subject is known. `earlier` is evidence before its own sentence."""

    start: str
    relation: Relation
    end: str
    extractor: Extractor
    negated: bool = False
    qualifier: str | None = None
    sign: Sign | None = None
    wording: Wording = NO_WORDING
    earlier: tuple[Evidence, ...] = ()


def not_in(end: str, qualifier: str | None) -> list[str]:
    """The parts of a qualifier that the end does not have already."""
    return [part for part in (qualifier or "").split("; ") if not re.search(rf"\b{re.escape(part)}\b", end)]


def joined(*limits: str | None) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, limits))) or None
