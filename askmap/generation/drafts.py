"""A question on its way through the checks."""

from dataclasses import dataclass

from askmap.core.records import Question, Term
from askmap.planner import Plan


@dataclass(frozen=True)
class Draft:
    """`source` is the statement that was turned into the question, and `passage` what the answerer reads.

    `key_term` is the term that the question asks for, if its answer is one.
    """

    question: Question
    plan: Plan
    source: str
    passage: str
    key_term: Term | None = None
    log_probability: float = 0.0
