"""The tasks of the T5 adapter, each as the input that it was trained on."""

from collections.abc import Sequence
from typing import Literal

Task = Literal["ask", "rewrite", "verify"]
Verdict = Literal["true", "false", "unsaid"]

_PROMPTS: dict[Task, str] = {
    "ask": "Write the question. Answer: {answer} Text: {text} Context: {context}",
    "rewrite": "Reword the question. Answer: {answer} Question: {question} Context: {context}",
    # Worded as Flan words entailment, so that the adapter starts from what the base model knows.
    "verify": '{text} Can we conclude that "{claim}"? Yes, no or maybe?',
}
VERDICT_WORDS: dict[Verdict, str] = {"true": "yes", "false": "no", "unsaid": "maybe"}
_WORDS_BEFORE = 40


def prompt(task: Task, **fields: str) -> str:
    return _PROMPTS[task].format(**fields)


def leading_up(before: Sequence[str]) -> Sequence[str]:
    """Of the sentences before the one that is asked about, those that the writer is shown."""
    return before[-2:] if len(" ".join(before[-2:]).split()) <= _WORDS_BEFORE else before[-1:]
