"""Pairs of terms that a section teaches as alternatives: members of one list, or kinds of one thing."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence

from askmap.core.leaks import leaked
from askmap.core.records import Fact
from askmap.core.text import stems
from askmap.extraction.classes import class_of
from askmap.kg import ConceptMap
from askmap.planner.kinship import differ_by_prefix
from askmap.planner.siblings import Siblings, head_word

_PAIRS_A_TERM = 2
# How many of the terms taught next are looked at, and how many paragraphs on they may be.
_FOLLOWING, _NEAR = 12, 2
_RELATED, _ALIKE, _CLOSE = 0.35, 0.5, 0.8


def pair_topic(*definitions: Fact) -> str:
    return "pair " + " ".join(sorted(fact.id for fact in definitions))


def set_side_by_side(
    concept_map: ConceptMap, siblings: Siblings, definitions: Sequence[Fact], wanted: Container[str]
) -> list[tuple[Fact, Fact]]:
    """The surest pairs first. In each, the term that is taught later comes first, and its definition is `wanted`."""
    book, sections = concept_map.book, defaultdict(list)
    for fact in definitions:
        # A history has few names to a section, so those are compared over a chapter.
        place = book.chapter if concept_map.terms[fact.start].is_name else book.home
        sections[place(fact.evidence[0].section), concept_map.terms[fact.start].is_name].append(fact)
    found, used = [], Counter[str]()
    for members in (members for members in sections.values() if any(fact.id in wanted for fact in members)):
        for score, later, earlier in sorted(_scored(concept_map, siblings, members), key=lambda item: -item[0]):
            if max(used[later.id], used[earlier.id]) < (_PAIRS_A_TERM if score >= _CLOSE else 1):
                used.update((later.id, earlier.id))
                found.append((later, earlier))
    return [pair for pair in found if pair[0].id in wanted]


def _paragraph(fact: Fact, concept_map: ConceptMap) -> int | None:
    """Where the text introduces the term."""
    places = (*concept_map.introductions.get(fact.start, ()), *fact.evidence)
    sentences = (concept_map.sentence_at.get(place) for place in places)
    home = concept_map.book.home(fact.evidence[0].section)
    return next((sentence.block for sentence in sentences if sentence and sentence.section == home), None)


def _scored(concept_map: ConceptMap, siblings: Siblings, members: list[Fact]) -> Iterator[tuple[float, Fact, Fact]]:
    book, paragraph = concept_map.book, {fact.id: _paragraph(fact, concept_map) for fact in members}
    members = sorted(members, key=lambda fact: (book.taught_at(fact.evidence[0].section), paragraph[fact.id] or 0))
    for place, earlier in enumerate(members):
        for later in members[place + 1 : place + 1 + _FOLLOWING]:
            first, second = paragraph[earlier.id], paragraph[later.id]
            together = earlier.evidence[0].section == later.evidence[0].section
            apart = abs(second - first) if first and second else _NEAR if together else _NEAR + 1
            if score := _score(concept_map, siblings, later, earlier, apart):
                yield score, later, earlier


def _score(concept_map: ConceptMap, siblings: Siblings, one: Fact, other: Fact, apart: int) -> float:
    """0 unless two signs agree that the terms are alternatives. `apart` counts paragraphs."""
    similarity, kinship = siblings.similarity(one, other), siblings.kinship
    mine, theirs = concept_map.terms[one.start], concept_map.terms[other.start]
    if similarity < _RELATED or mine.usage.word_class != theirs.usage.word_class:
        return 0
    same_head = head_word(mine) == head_word(theirs)
    same_genus = one.wording.genus == other.wording.genus != ""
    if not same_head and not siblings.same_kind(one, other):
        return 0
    is_listed = (same_head or kinship.side_by_side(one.start, other.start)) and kinship.listed_together(
        one.start, other.start
    )
    is_near = apart <= _NEAR
    together = concept_map.book.home(one.evidence[0].section) == concept_map.book.home(other.evidence[0].section)
    holds = (
        (same_head and (is_listed or (is_near and similarity >= _ALIKE)))
        or (same_genus and similarity >= _ALIKE and (apart <= 1 or is_listed))
        or (is_listed and (apart <= 1 or (is_near and similarity >= _ALIKE)))
        or (mine.usage.past and theirs.usage.past and _are_rival_names(siblings, one, other, same_head, together))
    )
    if not holds or _names_tell(one, other) or not kinship.are_level(one, other):
        return 0
    return similarity + 0.3 * is_listed + 0.15 * same_head + 0.1 * same_genus - 0.03 * min(apart, _NEAR + 1)


def _are_rival_names(siblings: Siblings, one: Fact, other: Fact, same_head: bool, together: bool) -> bool:
    """Two laws, plans or parties on one matter."""
    kinds = {class_of(fact.wording.genus) for fact in (one, other)}
    same_class = len(kinds) == 1 and kinds <= {"rule", "group", "person", "idea"}
    signs = same_head + together + siblings.kinship.side_by_side(one.start, other.start)
    return (same_head or same_class) and siblings.similarity(one, other) >= _RELATED + 0.1 * (2 - min(signs, 2))


def _names_tell(one: Fact, other: Fact) -> bool:
    """Whether the two names say nearly all that sets the two meanings apart."""
    names = f"{one.start} {other.start}"
    differing = stems(one.end) ^ stems(other.end)
    told = differing & leaked(f"{one.end} {other.end}", names)
    if len(differing) <= 2 and len(stems(one.end)) <= 4 and differ_by_prefix(one.start, other.start):
        return True
    return len(told) >= 2 and len(differing - told) <= 2 * len(told)
