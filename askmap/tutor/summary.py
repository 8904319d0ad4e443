"""How the practice went, and what to reread."""

from collections import defaultdict
from collections.abc import Mapping

from askmap.core.records import Question
from askmap.core.text import counted, listed
from askmap.export.escaping import one_line
from askmap.tutor.glossary import Card, Glossary
from askmap.tutor.remarks import sentence
from askmap.tutor.state import State
from askmap.tutor.turns import Reading

_NAMED = 4


def tally(state: State) -> str:
    total, done, missed = len(state.order), len(state.first), state.missed
    if not done:
        return "We stopped before any question was answered."
    stopped = f"We stopped after {done} of {counted(total)}. " * (done < total)
    if not missed:
        return f"{stopped}You got {'it' if done == 1 else 'both' if done == 2 else f'all {done}'} right, with no help."
    helped = sum(state.first[id] == "helped" for id in missed)
    learnt = sum(state.second.get(id) == "right" for id in missed)
    unaided = done - len(missed)
    said = f"You got {unaided} of {done} right at the first try." if unaided else ""
    if helped:
        said += f" You got {helped} {'more' if unaided else f'of {done}'} with some help."
    if learnt:
        some = (
            "it"
            if len(missed) == 1
            else "all that you had missed"
            if learnt == len(missed)
            else f"{learnt} of {len(missed)}"
        )
        said += f" When we went back, you got {some} on your own."
    return stopped + (said.strip() or f"{'That one needs' if done == 1 else 'These need'} more work.")


def to_reread(state: State, asked: Mapping[str, Question], glossary: Glossary) -> tuple[Reading, ...]:
    """The sections of what was missed: first those where something was never got right unaided."""
    book = glossary.map.book
    shaky: dict[str, list[str]] = defaultdict(list)
    mended: dict[str, list[str]] = defaultdict(list)
    for id in state.missed:
        topics = mended if state.second.get(id) == "right" else shaky
        topics[book.home(asked[id].evidence[0].section)] += _topics(glossary.card(asked[id]))
    homes = sorted({*shaky, *mended} & book.section.keys(), key=lambda home: (home not in shaky, book.position[home]))
    return tuple(Reading(home, one_line(book.section[home].label), _why(shaky[home], mended[home])) for home in homes)


def _topics(card: Card) -> list[str]:
    """The terms that the question was about, or else the question."""
    item = card.item
    if card.term or item.form == "typed":
        return [card.term.spelling if card.term else item.key]
    is_on_terms = item.kind in ("comparison", "matching", "multiple-choice", "verification") and card.question.facts
    return list(item.terms) if is_on_terms and item.terms else [item.stem]


def _why(shaky: list[str], mended: list[str]) -> str:
    mended = [topic for topic in mended if topic not in shaky]
    parts = (("Go over", shaky), ("You needed a second try on", mended))
    return " ".join(sentence(f"{opening} {_some(topics)}") for opening, topics in parts if topics)


def _some(topics: list[str]) -> str:
    distinct = [f"“{topic}”" for topic in dict.fromkeys(topics)]
    return listed(distinct if len(distinct) <= _NAMED + 1 else [*distinct[:_NAMED], f"{len(distinct) - _NAMED} more"])
