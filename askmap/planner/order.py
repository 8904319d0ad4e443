"""Plans that ask which of two steps or events comes first, where their definitions number or date them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from askmap.core.records import Fact
from askmap.core.text import stems
from askmap.kg import ConceptMap
from askmap.planner.plans import Plan

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_STEP = re.compile(
    rf"(?:the )?({'|'.join(ORDINALS)}) ((?:stage|phase|step|period) (?:of|in) [^;,]+?)(?:[;,]| in which|$)"
)
_YEAR = r"(1\d{3}|20\d\d)"
# "An 1854 law" and "a law passed in 1854" give its date; "a law that repealed the 1820 compromise" does not.
_DATE = re.compile(
    rf"(?:an?|the) {_YEAR} |(?:(?!\b(?:that|which|who)\b).)*?\b(?:passed|signed|enacted|fought|held) in {_YEAR}\b"
)
_YEARS_APART = 2


def _place(fact: Fact, concept_map: ConceptMap) -> tuple[object, int] | None:
    """The series that the term belongs to, and its number or year in it."""
    if re.search(r"\d|\b(first|second|third|I+)\b", fact.start, re.I):
        return None
    if step := _STEP.match(fact.end):
        return stems(step[2]), _YEARS_APART * ORDINALS.index(step[1])
    date = _DATE.match(fact.end) if concept_map.terms[fact.start].is_name else None
    return (concept_map.book.chapter(fact.evidence[0].section), int(date[1] or date[2])) if date else None


def plan_order(concept_map: ConceptMap, definitions: Sequence[Fact], worth: dict[str, float]) -> Iterator[Plan]:
    series = defaultdict(list)
    for fact in definitions:
        if place := _place(fact, concept_map):
            series[place[0]].append((place[1], fact))
    for members in series.values():
        for (early, first), (late, second) in pairwise(sorted(members, key=lambda member: member[0])):
            if late - early >= _YEARS_APART:
                facts = sorted((first, second), key=lambda fact: -concept_map.book.taught_at(fact.evidence[0].section))
                names, topic = (first.start, second.start), f"order {first.id} {second.id}"
                yield Plan(
                    "forced-choice", "first", names, worth[first.start], (topic,), form="order", facts=tuple(facts)
                )
