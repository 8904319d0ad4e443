"""The stack of questions under discussion (Roberts), built reading forward.

A first reading keeps the open questions and notes which of them each sentence might answer. The confirmer judges all
of those pairs at once, and a second reading pops and nests the questions by its verdicts.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from askmap.core.book import Book
from askmap.core.ids import digest
from askmap.core.records import Qud, Sentence
from askmap.core.text import share, stems
from askmap.models import Models
from askmap.models.encoder import Vectors
from askmap.planner.potential import (
    Potential,
    asks_for_alternatives,
    is_exclusive,
    is_question,
    potential_questions,
)

MOST_OPEN, _TRIED = 12, 2
# What a question loses with each sentence that goes by. The author's own are kept in mind far longer.
_FADING, _FADING_IF_EXPLICIT = 0.12, 0.03
_SAME, _NEAR_ENOUGH = 0.75, 0.3
CONFIRMED = 0.6

Verdicts = Mapping[tuple[str, str], float]


@dataclass(eq=False)
class Open:
    """`raised`, `renewed` and `answered` are places in the text."""

    potential: Potential
    raised: int
    renewed: int
    rank: int
    answered: list[int] = field(default_factory=list)
    parent: Open | None = None
    is_settled: bool = False

    @property
    def question(self) -> str:
        return self.potential.question

    def salience(self, now: int) -> float:
        fading = _FADING_IF_EXPLICIT if self.potential.explicit else _FADING
        return self.potential.salience - fading * (now - self.renewed)


def _same(one: str, other: str) -> bool:
    """The same words after the same question word."""
    alike = min(share(stems(one), stems(other)), share(stems(other), stems(one))) >= _SAME
    return alike and one.split()[0] == other.split()[0]


def carry_over(text: Sequence[Sentence], raised: Sequence[Sequence[Potential]]) -> Iterator[list[Open]]:
    """The questions that are open as each sentence starts, and lastly at the end, where all are closed.

    One that is raised again merges with the open one, and makes it salient again.
    """
    open_now: list[Open] = []
    for now, (sentence, new) in enumerate(zip(text, raised, strict=True)):
        yield list(open_now)
        if is_exclusive(sentence):
            ruled_out = (item for item in open_now if asks_for_alternatives(item.question))
            closed = [item for item in ruled_out if share(stems(item.question), stems(sentence.plain)) >= 0.5]
            open_now = [item for item in open_now if item not in closed]
        for rank, potential in enumerate(new, 1):
            twin = next((item for item in open_now if _same(item.question, potential.question)), None)
            if twin and not potential.explicit:
                twin.renewed = now
            else:
                open_now.append(Open(potential, now, now, rank))
        open_now = sorted(open_now, key=lambda item: -item.salience(now))[:MOST_OPEN]
    yield open_now


def discuss(text: Sequence[Sentence], open_at: Sequence[Sequence[Open]], verdicts: Verdicts) -> list[Qud]:
    """Pop and nest. A popped question can be answered again while it is in mind, unless an "only" settled it."""
    raised_by: list[list[Open]] = [[] for _ in text]
    everything = list(dict.fromkeys(item for items in open_at for item in items))
    for item in everything:
        raised_by[item.raised].append(item)
    stack: list[Open] = []
    for now, sentence in enumerate(text):
        chances = {item: verdicts.get((item.question, sentence.plain), 0.0) for item in open_at[now]}
        answered = [item for item, chance in chances.items() if chance >= CONFIRMED and not item.is_settled]
        for item in answered:
            item.answered.append(now)
            item.is_settled = is_exclusive(sentence)
        stack = [item for item in stack if not item.answered and item in chances]
        # What an answer raises follows up on its question. Otherwise it is part of the nearest open one on its subject.
        current = max(answered, key=lambda item: (item.potential.explicit, chances[item]), default=None)
        for item in raised_by[now]:
            wider = (other for other in reversed(stack) if share(stems(other.question), stems(item.question)) >= 0.5)
            item.parent = current or next(wider, None)
        stack += raised_by[now]
    return _records(text, sorted(everything, key=lambda item: (item.raised, item.rank)))


def _records(text: Sequence[Sentence], items: Sequence[Open]) -> list[Qud]:
    found: dict[Open, Qud] = {}
    taken: set[str] = set()
    for item in items:
        raised = text[item.raised].evidence
        id = "u-" + digest(raised, item.rank)
        # A sentence may stand twice in a section.
        while id in taken:
            id = "u-" + digest(id)
        taken.add(id)
        above = found[item.parent] if item.parent else None
        parent = (above.id if above.is_discussed else above.parent) if above else None
        answered = tuple(text[place].evidence for place in item.answered)
        found[item] = Qud(id, parent, item.question, raised, answered, item.potential.explicit, item.rank)
    return list(found.values())


def _worth_trying(now: int, sentence: Sentence, open_now: Sequence[Open], vector: Mapping[str, Vectors]) -> list[Open]:
    """The confirmer is slow, so it gets the few open questions that are nearest in meaning and in place."""

    def nearness(item: Open) -> float:
        is_next = now - item.renewed == 1
        return float(vector[item.question] @ vector[sentence.plain]) + is_next * (0.15 + 0.3 * item.potential.explicit)

    nearest = sorted(open_now, key=lambda item: -nearness(item) - 0.1 * item.salience(now))[:_TRIED]
    return [] if is_question(sentence) else [item for item in nearest if nearness(item) >= _NEAR_ENOUGH]


def pairs_to_confirm(
    texts: Sequence[Sequence[Sentence]], book: Book, models: Models
) -> tuple[list[list[list[Open]]], list[tuple[str, str]]]:
    """What is open at each sentence of each text, and the questions and sentences for the confirmer."""
    raised = potential_questions(texts, book, models)
    stacks = [list(carry_over(text, found)) for text, found in zip(texts, raised, strict=True)]
    wordings = {item.question for found in raised for items in found for item in items}
    needed = sorted(wordings | {sentence.plain for text in texts for sentence in text})
    vector = dict(zip(needed, models.embed(needed), strict=True))
    return stacks, [
        (item.question, sentence.plain)
        for text, open_at in zip(texts, stacks, strict=True)
        for now, sentence in enumerate(text)
        for item in _worth_trying(now, sentence, open_at[now], vector)
    ]


def read_forward(texts: Sequence[Sequence[Sentence]], book: Book, models: Models) -> list[list[Qud]]:
    """The questions that each text raises. None stays open from one text to the next."""
    stacks, pairs = pairs_to_confirm(texts, book, models)
    verdicts = {pair: verdict.answers for pair, verdict in zip(pairs, models.confirm(pairs), strict=True)}
    return [discuss(text, open_at, verdicts) for text, open_at in zip(texts, stacks, strict=True)]
