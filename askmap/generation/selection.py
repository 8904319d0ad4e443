"""Choose a few questions from many: the best, spread over sections and kinds, none giving another away."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from askmap.core.book import Book
from askmap.core.records import Question
from askmap.planner import Plan


def spread(plans: Iterable[Plan], book: Book) -> list[Plan]:
    """The plans in the order in which to try them: the best of each kind in each section, then the next."""
    groups = defaultdict(list)
    for plan in sorted(plans, key=lambda plan: -plan.worth):
        groups[plan.kind, book.home(plan.evidence[0].section)].append(plan)
    by_kind = defaultdict(list)
    for (kind, _), group in groups.items():
        by_kind[kind] += [(turn, -plan.worth, plan.id, plan) for turn, plan in enumerate(group)]
    turns = [(turn, *entry) for entries in by_kind.values() for turn, entry in enumerate(sorted(entries))]
    return [entry[-1] for entry in sorted(turns)]


def _topics(question: Question) -> set[str]:
    """Two questions that share a sentence, or their one term, are apt to answer each other."""
    return {
        *(evidence.text for evidence in question.evidence),
        *(question.terms if len(question.terms) == 1 else ()),
    }


def select(
    questions: Sequence[Question], book: Book, *, count: int, mix: Mapping[str, int]
) -> list[Question]:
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
