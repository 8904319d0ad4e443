"""Lay out a picture of one section's concepts: terms on the left, what they are linked to on the right."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from askmap.core.records import Fact, Relation, Term
from askmap.export.labels import label_of
from askmap.export.sources import with_place

ROW = 40
_MAX_LINKS, _LINKS_A_TERM = 12, 2
# The relations of a section's picture, the most telling first.
_DRAWN: list[Relation] = [
    "is-a", "has-part", "contain", "produce", "require", "function", "has-consequence", "location", "has-property",
    "definition",
]  # fmt: skip


@dataclass(frozen=True)
class Node:
    text: str
    lines: list[str]
    y: float
    is_term: bool


@dataclass(frozen=True)
class Link:
    label: str
    evidence: str
    start_y: float
    y: float
    end_y: float


@dataclass(frozen=True)
class Picture:
    starts: list[Node]
    ends: list[Node]
    links: list[Link]

    @property
    def height(self) -> int:
        return ROW * len(self.links)


def _node(text: str, y: float, width: int, *, is_term: bool) -> Node:
    return Node(text, textwrap.wrap(text, width, max_lines=2, placeholder=" …"), y, is_term)


def _choose(facts: Sequence[Fact], terms: dict[str, Term]) -> list[Fact]:
    """A few facts of the most central terms. An end that several terms share shows the most."""
    shared = Counter(fact.end for fact in facts)
    by_term: dict[str, list[Fact]] = defaultdict(list)
    for fact in sorted(facts, key=lambda fact: (-shared[fact.end], not fact.end_terms, _DRAWN.index(fact.relation))):
        kept = by_term[fact.start]
        if len(kept) < _LINKS_A_TERM and all(
            other.relation != fact.relation and "definition" not in (other.relation, fact.relation) for other in kept
        ):
            kept.append(fact)
    central = sorted(by_term, key=lambda name: -terms[name].centrality)
    chosen = [fact for name in central for fact in by_term[name]][:_MAX_LINKS]
    return sorted(
        chosen, key=lambda fact: (-shared[by_term[fact.start][0].end], by_term[fact.start][0].end, fact.start)
    )


def draw(facts: Sequence[Fact], terms: dict[str, Term], *, everything: bool = False) -> Picture:
    """The central facts, or `everything`. A fact with a long qualifier is left out, as it would mislead without."""
    shown = [fact for fact in facts if not fact.filtered_by and len(fact.qualifier or "") <= 14]
    if everything:
        chosen = sorted(shown, key=lambda fact: (fact.start, fact.relation))
    else:
        chosen = _choose([fact for fact in shown if fact.relation in _DRAWN], terms)
    rows: dict[str, list[float]] = defaultdict(list)
    for row, fact in enumerate(chosen):
        rows[fact.start].append(ROW * (row + 0.5))
    starts = {name: _node(name, sum(ys) / len(ys), 28, is_term=True) for name, ys in rows.items()}
    ends: dict[str, Node] = {}
    links = []
    for row, fact in enumerate(chosen):
        y = ROW * (row + 0.5)
        is_term = any(fact.ends_at(name) for name in fact.end_terms)
        end = ends.setdefault(fact.end, _node(fact.end, y, 52, is_term=is_term))
        links.append(Link(label_of(fact), with_place(fact.evidence[0]), starts[fact.start].y, y, end.y))
    return Picture(list(starts.values()), list(ends.values()), links)
