"""What the tutor says, and what it makes of a reply."""

from dataclasses import dataclass
from typing import Literal

Move = Literal["ask", "pump", "hint", "prompt", "assertion", "self-check", "repeat", "summary"]
Verdict = Literal["right", "partial", "wrong", "unsure"]
Expects = Literal["text", "choice", "yes-no", "nothing"]


@dataclass(frozen=True, slots=True)
class Reading:
    """A section to read again. `section` is its id."""

    section: str
    label: str
    why: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """The tutor gives its `feedback` on the last reply, and then says `text`.

    `verdict` is None unless the last reply was an answer. `question` is the one under discussion, which is `number`
    of `total` in this round; in the second round, of what was missed, `again` is true. `choices` are lettered from A,
    and the terms `to_match` with them are numbered from 1. An assertion expects nothing: any reply goes on.
    """

    move: Move
    text: str
    expects: Expects
    feedback: str = ""
    verdict: Verdict | None = None
    question_id: str | None = None
    question: str = ""
    choices: tuple[str, ...] = ()
    to_match: tuple[str, ...] = ()
    number: int = 0
    total: int = 0
    again: bool = False
    reread: tuple[Reading, ...] = ()

    @property
    def is_last(self) -> bool:
        return self.move == "summary"


@dataclass(frozen=True, slots=True)
class Exchange:
    """A turn and the learner's reply, which is None where none was given."""

    turn: Turn
    reply: str | None = None


Fault = Literal["unclear", "several", "negated", "echo", "number", "unlisted", "described", "repeated"]


@dataclass(frozen=True, slots=True)
class Judgement:
    """`rival` is the term, person or choice that was given in place of the key, and `kept` the part that was right."""

    verdict: Verdict
    fault: Fault | None = None
    rival: str | None = None
    kept: str = ""
