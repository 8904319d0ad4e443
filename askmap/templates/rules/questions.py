"""What the rules make of a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from askmap.core.parse import Word
from askmap.core.records import Kind, PhraseRole, Term
from askmap.templates.rules.clauses import WholeClause


@dataclass(frozen=True)
class ReasonQuestion:
    """Asks why, how or with what result. It keeps its words, for the planner to check that it stands alone.

    `given` are the words that the question repeats, and `key` those it wants.
    """

    question: str
    answer: str
    category: str
    clause: WholeClause
    given: Sequence[Word]
    key: Sequence[Word]
    kind: Kind = "explanation"
    # Whether it is worth asking only if its subject is a key term.
    needs_term: bool = False


@dataclass(frozen=True)
class RecallQuestion:
    """Asks for one phrase of its sentence. The role "object" marks a key that a person must mark.

    Two with the same `topic` ask the same thing. `about` is the key term that it tests. That is given as `term`
    instead where it is the key and another term might fit as well, which the check for rivals then settles.
    """

    question: str
    answer: str
    role: PhraseRole
    topic: str
    category: str = "concept completion"
    kind: Kind = "short-answer"
    term: Term | None = None
    about: Term | None = None
    accepted: tuple[str, ...] = ()
