"""Lay out a small part of a concept map. A whole book's is never drawn, as it could not be read."""

import textwrap
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from askmap.core.records import Fact
from askmap.core.text import stems
from askmap.export.labels import LABELS, label_of

WIDTH, NODE_WIDTH, NODE_HEIGHT, ROW = 920, 176, 46, 60
_COLUMNS = (NODE_WIDTH / 2 + 4, WIDTH / 2, WIDTH - NODE_WIDTH / 2 - 4)
_ROWS, _CHILDREN, _GRANDCHILDREN = 10, 3, 2
A_SIDE = 8
_LABEL, _MENTION, _SHORT_QUALIFIER = 24, 27, 14
_ORDER = {relation: rank for rank, relation in enumerate(LABELS)}


@dataclass(frozen=True)
class Node:
    """`term` is the name of the term that it is, or None for a phrase, which is the end of the `fact`."""

    text: str
    term: str | None
    x: float
    y: float
    is_centre: bool = False
    fact: str = ""

    @property
    def lines(self) -> list[str]:
        return _wrapped(self.text, 22 if self.term else 27, 2 if self.term else 3)


@dataclass(frozen=True)
class Link:
    """An arrow. Where the fact's end only mentions the term that it leads to, the label has that end's words too."""

    fact: Fact
    start: Node
    end: Node

    @property
    def mention(self) -> str:
        if self.end.term is None or _is_only(self.fact, self.end.term):
            return ""
        end, name = self.fact.end, self.end.term.partition(" (")[0]
        # Enough is cut from the start to show the term.
        over = end.lower().find(name.lower()[:4]) + min(len(name), 16) - _MENTION + 4
        return _wrapped("…" + end[end.find(" ", over) + 1 :] if over > 0 and len(end) > _MENTION else end, _MENTION, 1)[
            0
        ]

    @property
    def label(self) -> str:
        if self.fact.relation == "is-a" and self.end.term and not self.fact.ends_at(self.end.term):
            return "mentions"
        label = label_of(self.fact)
        return label if len(label) <= _LABEL else f"{label.partition(' (')[0]} (limited)"

    @property
    def _ends(self) -> tuple[float, float, float, float]:
        one, two = self.start, self.end
        if one.x == two.x:
            step = NODE_HEIGHT / 2 * (1 if two.y > one.y else -1)
            return one.x, one.y + step, two.x, two.y - step
        step = NODE_WIDTH / 2 * (1 if two.x > one.x else -1)
        return one.x + step, one.y, two.x - step, two.y

    @property
    def _outer(self) -> Node:
        """The end that has a row to itself, along which the label can lie."""
        if self.start.is_centre or self.end.is_centre:
            return self.end if self.start.is_centre else self.start
        return max(self.start, self.end, key=lambda node: node.x)

    @property
    def path(self) -> str:
        x1, y1, x2, y2 = self._ends
        if x1 == x2:
            return f"M{x1} {y1}V{y2}"
        bend = 22 if x2 > x1 else -22
        if self._outer is self.end:
            return f"M{x1} {y1}C{x1 + bend} {y1} {x1 + bend} {y2} {x1 + 2 * bend} {y2}H{x2}"
        return f"M{x1} {y1}H{x2 - 2.4 * bend}C{x2 - 1.4 * bend} {y1} {x2 - 1.4 * bend} {y2} {x2 - 0.4 * bend} {y2}H{x2}"

    @property
    def at(self) -> tuple[float, float]:
        x1, y1, x2, y2 = self._ends
        if x1 == x2:
            return x1 + 84, (y1 + y2) / 2 + 4
        return (x1 + x2) / 2 + (18 if self._outer.x > (x1 + x2) / 2 else -18), self._outer.y


@dataclass
class Diagram:
    nodes: list[Node] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)

    @property
    def height(self) -> float:
        return max((node.y for node in self.nodes), default=0) + ROW / 2

    def add(self, text: str, term: str | None, x: float, y: float, *, is_centre: bool = False, fact: str = "") -> Node:
        self.nodes.append(node := Node(text, term, x, y, is_centre, fact))
        return node

    def join(self, fact: Fact, one: Node, other: Node) -> None:
        self.links.append(Link(fact, one, other) if fact.start == one.term else Link(fact, other, one))


def _wrapped(text: str, width: int, lines: int) -> list[str]:
    return textwrap.wrap(text[: width * (lines + 1)], width, max_lines=lines, placeholder="…") or [""]


def _is_only(fact: Fact, name: str) -> bool:
    return len(stems(fact.end)) <= len(stems(name)) and fact.ends_at(name)


def _is_hedged(fact: Fact) -> bool:
    """Whether the few words of a label would mislead."""
    return fact.negated or len(fact.qualifier or "") > _SHORT_QUALIFIER


def _plain_end(fact: Fact, centrality: Mapping[str, float]) -> str | None:
    return next((name for name in fact.end_terms if name in centrality and _is_only(fact, name)), None)


def sides_of(name: str, facts: Sequence[Fact], centrality: Mapping[str, float]) -> tuple[list[Fact], list[Fact]]:
    """The facts that lead to a term, and those that start at it. Each side opens with as many relations as it can."""

    def ranked(some: list[Fact]) -> list[Fact]:
        turns, seen, said = {}, Counter[str](), set[object]()
        for fact in some:
            group, saying = fact.relation if fact.start == name else fact.start, (fact.start, stems(fact.end))
            turns[fact.id] = _is_hedged(fact) or saying in said, seen[group]
            seen[group] += 1
            said.add(saying)
        return sorted(some, key=lambda fact: turns[fact.id])

    leading = [fact for fact in facts if fact.start != name]
    leading.sort(key=lambda fact: (len(fact.end) > len(name) + 6, -centrality[fact.start], len(fact.end)))
    starting = [fact for fact in facts if fact.start == name]
    starting.sort(key=lambda fact: (_is_hedged(fact), _ORDER[fact.relation], not fact.end_terms, len(fact.end)))
    return ranked(leading), ranked(starting)


def around(name: str, leading: Sequence[Fact], starting: Sequence[Fact], centrality: Mapping[str, float]) -> Diagram:
    diagram, rows = Diagram(), max(len(leading), len(starting), 1)
    centre = diagram.add(name, name, _COLUMNS[1], rows * ROW / 2, is_centre=True)
    for facts, x in ((leading, _COLUMNS[0]), (starting, _COLUMNS[2])):
        for row, fact in enumerate(facts):
            term = _plain_end(fact, centrality) if fact.start == name else fact.start
            y = ROW * (row + (rows - len(facts) + 1) / 2)
            diagram.join(fact, centre, diagram.add(term or fact.end, term, x, y, fact=fact.id))
    return diagram


def overview(names: Sequence[str], facts_of: Callable[[str], Sequence[Fact]]) -> Diagram:
    """Trees from the first of these terms to others of them, so that no links cross."""
    diagram, rank, rows = Diagram(), {name: place for place, name in enumerate(names)}, 0
    taken = set[str]()

    def branches(name: str, most: int) -> list[tuple[str, Fact]]:
        links = [
            (not fact.ends_at(end), rank[other] + 2 * len(fact.end), other, fact)
            for fact in facts_of(name)
            if not _is_hedged(fact)
            for end in (fact.end_terms if fact.start == name else (name,))
            if (other := end if fact.start == name else fact.start) in rank and other not in taken
            # A capillary is a kind of blood vessel, and no kind of blood.
            if fact.relation != "is-a" or fact.ends_at(end)
        ]
        best: dict[str, Fact] = {}
        for *_, other, fact in sorted(links, key=lambda link: link[:2]):
            best.setdefault(other, fact)
        chosen = list(best.items())[:most]
        taken.update(other for other, _ in chosen)
        return chosen

    for root in names:
        if rows >= _ROWS:
            break
        if root in taken:
            continue
        taken.add(root)
        children = []
        for child, fact in branches(root, _CHILDREN):
            leaves = branches(child, _GRANDCHILDREN)
            node = diagram.add(child, child, _COLUMNS[1], ROW * (rows + max(len(leaves), 1) / 2))
            for row, (leaf, link) in enumerate(leaves, rows):
                diagram.join(link, node, diagram.add(leaf, leaf, _COLUMNS[2], ROW * (row + 0.5)))
            children.append((fact, node))
            rows += max(len(leaves), 1)
        if children:
            start = diagram.add(root, root, _COLUMNS[0], (children[0][1].y + children[-1][1].y) / 2)
            for fact, node in children:
                diagram.join(fact, start, node)
    return diagram


def chain(stops: Sequence[str], facts: Sequence[Fact]) -> Diagram:
    diagram = Diagram()
    nodes = [diagram.add(name, name, _COLUMNS[1], ROW * (0.5 + 2 * row)) for row, name in enumerate(stops)]
    for row, fact in enumerate(facts):
        diagram.join(fact, nodes[row], nodes[row + 1])
    return diagram
