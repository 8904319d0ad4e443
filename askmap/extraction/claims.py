"""A fact before it has an id."""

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


def joined(*limits: str | None) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, limits))) or None
