"""Read the table that maps PropBank predicates and their roles to relations."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import cast

from askmap.core.parse import Word
from askmap.core.records import Relation, Sign


@dataclass(frozen=True)
class Mapping:
    """`relation` is None for a predicate that states nothing. `end` is a role, or "span"."""

    relation: Relation | None
    start: str
    end: str
    sign: Sign | None = None


UNLISTED = Mapping("has-property", "ARG0", "span")


@cache
def table() -> dict[str, Mapping]:
    mappings: dict[str, Mapping] = {}
    mapping = UNLISTED
    for line in files(__package__).joinpath("predicates.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            mappings |= dict.fromkeys(line.split(), mapping)
        elif line and not line.startswith("#"):
            relation, start, end, sign = [*line.split(), ""][:4]
            mapping = Mapping(
                None if relation == "none" else cast(Relation, relation), start, end, cast(Sign, sign or None)
            )
    return mappings


def mapping_of(predicate: Word) -> Mapping:
    sense = predicate.sense or predicate.lemma
    # PropBank files "lower" under low.05, and a phrasal verb under a name of its own.
    names = (sense, sense.partition(".")[0], *([] if "_" in sense else [predicate.lemma]))
    return next((table()[name] for name in names if name in table()), UNLISTED)
