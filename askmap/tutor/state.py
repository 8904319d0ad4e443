"""Where a dialogue stands, and how that is saved."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from askmap.core.errors import RequestError
from askmap.core.ids import digest
from askmap.core.records import Question
from askmap.tutor.turns import Exchange

FORMAT, VERSION = "askmap-tutor", 1
Outcome = Literal["right", "helped", "told", "skipped"]
_REMEDY = "Start a new practice."


@dataclass
class Attempt:
    """The work on one question.

    `rung` is how many steps of the ladder are used, and `frame` the last of them. `rivals` are the choices or terms
    that are ruled out, and `confused` the term that was last taken for the key. `kept` is what was right so far.
    """

    rung: int = 0
    answers: int = 0
    is_helped: bool = False
    narrowed: bool = False
    frame: str = ""
    kept: str = ""
    confused: str = ""
    rivals: list[str] = field(default_factory=list)


@dataclass
class State:
    """`questions` has a digest for each id, in order. `first` and `second` have the outcomes of the two rounds."""

    book: str
    questions: dict[str, str]
    order: list[str]
    first: dict[str, Outcome] = field(default_factory=dict)
    second: dict[str, Outcome] = field(default_factory=dict)
    attempt: Attempt = field(default_factory=Attempt)
    transcript: list[Exchange] = field(default_factory=list)

    @property
    def missed(self) -> list[str]:
        return [id for id in self.order if self.first.get(id, "right") != "right"]


def wording(question: Question) -> str:
    """Changes with anything that the learner is shown or must give."""
    return digest(question.question, question.answer, question.choices, question.pairs)


@cache
def _adapter() -> TypeAdapter[State]:
    return TypeAdapter(State)


def dump(state: State) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, **_adapter().dump_python(state, mode="json")}


def parse(saved: object) -> State:
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise RequestError(f"That is not a tutor’s saved state. {_REMEDY}")
    if saved.get("version") != VERSION:
        raise RequestError(f"The tutor’s state was saved by another version of askmap. {_REMEDY}")
    try:
        state = _adapter().validate_python(saved)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise RequestError(f"The tutor’s saved state is damaged, at {place!r}. {_REMEDY}") from error
    is_whole = state.transcript and sorted(state.order) == sorted(state.questions) and state.attempt.rung >= 0
    if not is_whole:
        raise RequestError(f"The tutor’s saved state is incomplete. {_REMEDY}")
    return state
