"""Choose a few questions from many: the best, spread over sections and kinds, none giving another away."""

import heapq
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from askmap.core.book import Book
from askmap.core.records import Question
from askmap.planner import Plan


def spread(plans: Iterable[Plan], book: Book) -> list[Plan]:
    """The plans in the order in which to try them: kinds take turns, and within a kind, sections do."""
    by_worth = sorted(plans, key=lambda plan: -plan.worth)
    by_section = _in_turns(by_worth, lambda plan: (plan.kind, book.home(plan.evidence[0].section)))
    return _in_turns(by_section, lambda plan: plan.kind)


def _in_turns(plans: list[Plan], group: Callable[[Plan], Hashable]) -> list[Plan]:
    turns: dict[Hashable, Iterator[int]] = defaultdict(itertools.count)
    return sorted(plans, key=lambda plan: next(turns[group(plan)]))


def _topics(question: Question) -> set[str]:
    """Two questions that share a sentence, or their one term, are apt to answer each other."""
    return {*(evidence.text for evidence in question.evidence), *(question.terms if len(question.terms) == 1 else ())}


def select(questions: Sequence[Question], book: Book, *, count: int, mix: Mapping[str, int]) -> list[Question]:
    """Up to `count` questions. A kind that is in `mix` gets its number; other kinds share what is left."""
    used: Counter[str] = Counter()
    room = dict(mix) | {"": count - sum(mix.values())}

    def value(question: Question) -> float:
        repeats = sum(used[f"topic {topic}"] for topic in _topics(question))
        crowding = 0.05 * used[f"kind {question.kind}"] + 0.1 * used[book.home(question.evidence[0].section)]
        return question.score + 0.5 * (question.status != "new") - crowding - 10 * repeats

    # A value only falls as others are chosen, so it needs working out again only at the top of the heap.
    heap = [(-value(question), index) for index, question in enumerate(questions)]
    heapq.heapify(heap)
    chosen: list[Question] = []
    while heap and len(chosen) < count:
        before, index = heapq.heappop(heap)
        question = questions[index]
        group = question.kind if question.kind in mix else ""
        if room[group] <= 0:
            continue
        if -value(question) > before:
            heapq.heappush(heap, (-value(question), index))
            continue
        room[group] -= 1
        chosen.append(question)
        used.update(
            [
                f"kind {question.kind}",
                book.home(question.evidence[0].section),
                *(f"topic {topic}" for topic in _topics(question)),
            ]
        )
    return chosen
