"""A question on its way through the checks."""

import re
from dataclasses import dataclass, replace
from typing import Self

from askmap.core.ids import digest
from askmap.core.records import Question, Term
from askmap.core.text import capitalise
from askmap.models.prompts import Verdict
from askmap.planner import Plan

_JUDGED = ("explanation", "short-answer", "cloze", "hint", "prompt", "definition")


@dataclass(frozen=True)
class Claim:
    """A statement that the question relies on, the text to judge it by, and the verdicts that let it pass."""

    statement: str
    text: str
    allowed: tuple[Verdict, ...]


@dataclass(frozen=True)
class Draft:
    """`source` is the statement that was turned into the question, and `context` what else it may draw on.

    `passage` is what the answerer reads; a kind that it cannot judge has `claims` instead. `key_term` is the term
    that the question asks for, if its answer is one. A `stiff` wording goes to the rewriter.
    """

    question: Question
    plan: Plan
    source: str
    passage: str = ""
    key_term: Term | None = None
    log_probability: float = 0.0
    context: str = ""
    claims: tuple[Claim, ...] = ()
    stiff: bool = False

    @property
    def rests_on_definitions(self) -> bool:
        return self.plan.rests_on_definitions

    @property
    def is_neural(self) -> bool:
        return self.question.source == "neural"

    @property
    def is_judged(self) -> bool:
        """Whether it is of the kinds that the judge has learned."""
        return self.is_neural or (self.question.kind in _JUDGED and not self.plan.by_rule)

    def changed(self, **fields: object) -> Self:
        """With these fields of its question changed."""
        return replace(self, question=replace(self.question, **fields))  # type: ignore[arg-type]

    def with_choices(self, wrong: dict[str, str]) -> Self:
        """`wrong` gives each distractor's feedback. The id shuffles, so the key's place is even and repeatable."""
        feedback = {self.question.answer: f"Right. {self.question.explanation}"} | wrong
        choices = tuple(sorted(feedback, key=lambda choice: digest(self.question.id, choice)))
        return self.changed(choices=choices, feedback=tuple(map(feedback.get, choices)), typed=False)


def new_question(plan: Plan, text: str, answer: str, explanation: str, key_term: Term | None = None) -> Question:
    others = [name for name in key_term.names if name.lower() != answer.lower()] if key_term else []
    return Question(
        plan.id,
        plan.kind,
        text,
        answer,
        (answer, *others),
        explanation=explanation,
        evidence=plan.evidence,
        facts=tuple(fact.id for fact in plan.facts),
        terms=plan.terms,
        topics=plan.topics,
        typed=key_term is not None,
    )


def uncapitalise_term(question: str, term: Term) -> str:
    """A term that opened its sentence must lose its capital inside a question."""
    for name in term.names:
        question = question.replace(f" {capitalise(name)}", f" {name}")
    return question


def other_forms(plan: Plan, bare: str) -> tuple[str, ...]:
    """A person may be given by surname, and a quantity without its hedge, or as its number alone."""
    forms = [plan.phrase.text if plan.phrase else bare, bare]
    if bare in plan.sentences[0].people:
        forms.append(bare.split()[-1])
    if plan.phrase and plan.phrase.role == "quantity" and (number := re.search(r"\d[\d,.]*", bare)):
        forms += [bare[number.start() :], *([] if "illion" in bare else [number[0]])]
    return tuple(dict.fromkeys(forms))
