"""How the practice went, and what to reread."""

from collections import defaultdict
from collections.abc import Mapping

from askmap.core.records import Question
from askmap.core.text import listed
from askmap.export.escaping import one_line
from askmap.export.items import counted
from askmap.tutor.glossary import Glossary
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
    said = f"{stopped}You got {done - len(missed) or 'none'} of {done} right at the first try"
    said += f", and {helped} {'more ' * (done > len(missed))}with help." if helped else "."
    return said + f" When we went back, you got {learnt} of {len(state.second)} without help." * bool(learnt)


def to_reread(state: State, asked: Mapping[str, Question], glossary: Glossary) -> tuple[Reading, ...]:
    """The sections of what was missed: first those where something was never got right unaided."""
    book, missed = glossary.map.book, defaultdict(list)
    for id in state.missed:
        question = asked[id]
        for home in dict.fromkeys(book.home(item.section) for item in question.evidence[: 1 + bool(question.facts)]):
            missed[home].append(question)
    readings = []
    for home, questions in missed.items():
        if home in book.section:
            topics: dict[bool, list[str]] = {False: [], True: []}
            for question in questions:
                card = glossary.card(question)
                names = [card.term.spelling] if card.term else question.terms * bool(question.facts)
                topics[state.second.get(question.id) == "right"] += names or [f"“{card.item.stem}”"]
            shaky = _some(topics[False])
            mended = _some([topic for topic in topics[True] if topic not in topics[False]])
            why = f"Go over {shaky}. " * bool(shaky) + f"It took a second round to get {mended}." * bool(mended)
            reading = Reading(
                home, one_line(book.section[home].label), one_line(why).replace("?”.", "?”").replace(".”.", ".”")
            )
            readings.append((not shaky, book.position[home], reading))
    return tuple(reading for *_, reading in sorted(readings, key=lambda entry: entry[:2]))


def _some(topics: list[str]) -> str:
    distinct = list(dict.fromkeys(topics))
    return listed(distinct if len(distinct) <= _NAMED + 1 else [*distinct[:_NAMED], f"{len(distinct) - _NAMED} more"])
