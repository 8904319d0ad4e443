"""Choose a quiz from many questions: the best, spread over objectives, terms and kinds, none giving another away."""

import heapq
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from askmap.core.book import Book
from askmap.core.records import Question
from askmap.generation.rejections import Rejections
from askmap.generation.reveals import Shown
from askmap.kg import ConceptMap
from askmap.planner import Plan

# What each earlier question with the same trait takes off a question's score.
_CROWDING = {"kind": 0.07, "section": 0.1, "subsection": 0.04, "objective": 0.12, "term": 0.15, "answer": 0.2}
_DECIDED, _CHOICES, _MENTION = 0.5, 0.5, 0.25
LEAD = 2
"""How far one answer of the verifications may run ahead of the other."""


def spread(plans: Iterable[Plan], book: Book) -> list[list[Plan]]:
    """Each topic's plans, in the order in which to try the topics: kinds take turns, and within a kind, sections do."""
    by_topic = defaultdict(list)
    for plan in sorted(plans, key=lambda plan: (-plan.worth, plan.turn)):
        by_topic[plan.topics].append(plan)
    by_section = _in_turns(list(by_topic.values()), lambda plan: (plan.kind, book.home(plan.evidence[0].section)))
    return _in_turns(by_section, lambda plan: plan.kind)


def _in_turns(groups: list[list[Plan]], trait: Callable[[Plan], Hashable]) -> list[list[Plan]]:
    turns: dict[Hashable, Iterator[int]] = defaultdict(itertools.count)
    return sorted(groups, key=lambda plans: next(turns[trait(plans[0])]))


def _traits(question: Question, book: Book) -> list[tuple[str, str]]:
    place = question.evidence[0].section
    found = [("kind", question.kind), ("section", book.home(place)), ("subsection", place)]
    found += [("objective", question.objective or ""), ("answer", question.answer)]
    return found + [("term", name) for name in question.terms[:2]]


def select(
    questions: Sequence[Question],
    book: Book,
    *,
    count: int,
    mix: Mapping[str, int],
    kept: Sequence[Question] = (),
    favour: Callable[[Question], float] = lambda question: 0.0,
    half_choices: bool = True,
) -> list[Question]:
    """Up to `count` questions, `kept` among them. A kind that is in `mix` gets its number; others share the rest.

    With `half_choices`, half of a quiz is multiple choice, where the mix leaves that open and the book allows it.
    """
    used: Counter[tuple[str, str]] = Counter()
    room = dict(mix) | {"": count - sum(mix.values())}
    shown, chosen = Shown(), list[Question]()

    def value(question: Question) -> float:
        crowding = sum(_CROWDING[trait[0]] * used[trait] for trait in _traits(question, book))
        if half_choices and question.kind == "multiple-choice" and 2 * used["kind", question.kind] < count:
            crowding -= _CHOICES + _CROWDING["kind"] * used["kind", question.kind]
        decided = _DECIDED * (question.status != "new")
        return question.score + decided + favour(question) - crowding - _MENTION * shown.mentions(question)

    def tips(question: Question) -> bool:
        other = "No" if question.answer == "Yes" else "Yes"
        return question.kind == "verification" and used["answer", question.answer] >= used["answer", other] + LEAD

    def take(question: Question, *, vouched: bool = False) -> None:
        group = question.kind if question.kind in mix else ""
        if room[group] > 0 and len(chosen) < count and (vouched or not (shown.clashes(question) or tips(question))):
            room[group] -= 1
            chosen.append(question)
            shown.add(question)
            used.update(_traits(question, book))

    for question in kept:
        take(question, vouched=True)
    # A value only falls as others are chosen, so it needs working out again only at the top of the heap.
    heap = [(-value(question), index) for index, question in enumerate(questions)]
    heapq.heapify(heap)
    while heap and len(chosen) < count:
        before, index = heapq.heappop(heap)
        if (now := -value(questions[index])) > before + 1e-9:
            heapq.heappush(heap, (now, index))
        else:
            take(questions[index])
    return chosen


def replacements(
    quiz: Sequence[Question], lost: Question, spares: Iterable[Question], concept_map: ConceptMap
) -> Iterator[Question]:
    """The spares that could each take the lost question's place, the best first, and of its kind if possible."""
    kept, shown = [question for question in quiz if question.is_usable], Shown()
    used = Counter(trait for question in kept for trait in _traits(question, concept_map.book))
    for question in kept:
        shown.add(question)

    def value(question: Question) -> float:
        crowding = sum(_CROWDING[trait[0]] * used[trait] for trait in _traits(question, concept_map.book))
        return question.score + _DECIDED * (question.status != "new") + (question.kind == lost.kind) - crowding

    rejections, taken = Rejections(concept_map), {question.id for question in quiz}
    usable = (question for question in spares if question.is_usable and question.id not in taken)
    for question in sorted(usable, key=value, reverse=True):
        if not (rejections.cover(question) or shown.clashes(question)):
            yield question
