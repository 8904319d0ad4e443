"""The log as the steps that a teacher took, each of which can be undone and redone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from askmap.core.errors import RequestError
from askmap.core.records import Decision, Entry, QuestionSet, Undo, now

_DONE = {"accept": "Accepted", "reject": "Rejected", "edit": "Edited", "add": "Added", "merge": "Merged"}


@dataclass(frozen=True)
class Step:
    """The entries that were saved together. Their time is its id. `earlier` is the set that it changed, as that was."""

    id: str
    entries: tuple[Decision | QuestionSet, ...]
    undone: bool
    earlier: QuestionSet | None = None

    @property
    def summary(self) -> str:
        first = self.entries[0]
        if isinstance(first, QuestionSet):
            return f"Renamed a quiz to “{first.name}”" if self.entries[1:] else _change(self.earlier, first)
        done = "Removed" if first.action == "reject" and not first.question else _DONE[first.action]
        text = f"{first.fact.start}: {first.fact.end}" if first.fact else first.summary
        into = f" into “{first.into_name}”" if first.into else ""
        return f"{done} the {type(first.record).__name__.lower()} “{text}”{into}"

    @property
    def subjects(self) -> set[str]:
        """What it has a snapshot of, or leans on."""
        found = set[str]()
        for entry in self.entries:
            if isinstance(entry, QuestionSet):
                found |= {f"set {entry.name}", *(question.id for question in entry.questions)}
            else:
                found |= {entry.record.id, entry.into or entry.record.id}
        return found


def _change(old: QuestionSet | None, new: QuestionSet) -> str:
    quiz = f"the quiz “{new.name}”"
    if new.deleted or old is None or old.deleted or not new.arranged:
        return f"{'Deleted' if new.deleted else 'Made'} {quiz}"
    before, after = ({question.id: question.question for question in saved.questions} for saved in (old, new))
    added, lost = (
        [text for id, text in one.items() if id not in other] for one, other in ((after, before), (before, after))
    )
    if len(added) == 1 and len(lost) <= 1:
        return f"{'Replaced a question of' if lost else 'Added to'} {quiz}: “{added[0]}”"
    if len(lost) == 1 and not added:
        return f"Took out of {quiz}: “{lost[0]}”"
    return f"{'Changed' if added or lost else 'Reordered'} {quiz}"


def _undone(log: Sequence[Entry]) -> set[str]:
    latest = {entry.step: entry for entry in log if isinstance(entry, Undo)}
    return {step for step, entry in latest.items() if not entry.redo}


def in_force(log: Sequence[Entry]) -> list[Decision | QuestionSet]:
    undone = _undone(log)
    return [entry for entry in log if not isinstance(entry, Undo) and entry.time not in undone]


def steps_of(log: Sequence[Entry]) -> list[Step]:
    """The oldest first."""
    undone, grouped = _undone(log), defaultdict(list)
    for entry in log:
        if not isinstance(entry, Undo):
            grouped[entry.time].append(entry)
    steps, sets = [], dict[str, QuestionSet]()
    for time, entries in grouped.items():
        first = entries[0]
        steps.append(
            Step(time, tuple(entries), time in undone, sets.get(first.name) if isinstance(first, QuestionSet) else None)
        )
        sets |= {entry.name: entry for entry in entries if isinstance(entry, QuestionSet) and time not in undone}
    return steps


def as_one_step(entries: Iterable[Entry], log: Sequence[Entry]) -> list[Entry]:
    """With one time, later than any in the log, whatever the clock says."""
    time, latest = now(), max((entry.time for entry in log), default="")
    if time <= latest:
        time = (datetime.fromisoformat(latest) + timedelta(milliseconds=1)).isoformat(timespec="milliseconds")
    return [replace(entry, time=time) for entry in entries]


def next_to_reverse(steps: Sequence[Step], *, redo: bool) -> Step | None:
    """To undo, the latest step in force. To redo, the first of those after it."""
    last = max((index for index, step in enumerate(steps) if not step.undone), default=-1)
    return steps[last + redo] if 0 <= last + redo < len(steps) else None


def reversal(steps: Sequence[Step], id: str | None, *, redo: bool) -> Undo:
    """A later snapshot of the same record would hide the effect, so a step that has one is refused."""
    verb = "redo" if redo else "undo"
    step = next((step for step in steps if step.id == id), None) if id else next_to_reverse(steps, redo=redo)
    if step is None or step.undone != redo:
        raise RequestError(
            f"There is nothing to {verb}" + (": that step is not in the map, or not so now." if id else ".")
        )
    subjects = step.subjects
    for later in reversed(steps[steps.index(step) + 1 :]):
        if not later.undone and not subjects.isdisjoint(later.subjects):
            raise RequestError(f"A later step builds on this one: {later.summary}. Undo that first.")
    return Undo(now(), step.id, redo)
