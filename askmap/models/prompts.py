"""The tasks of the T5 adapter, each as the input that it was trained on."""

from typing import Literal

Task = Literal["ask", "rewrite", "stand-alone", "verify"]
Verdict = Literal["true", "false", "unsaid"]

_PROMPTS: dict[Task, str] = {
    "ask": "Write the question. Answer: {answer} Text: {text}",
    "rewrite": "Reword the question. Answer: {answer} Question: {question}",
    "stand-alone": "Make the question stand alone. Question: {question} Title: {title} Before: {before}",
    # Worded as Flan words entailment, so that the adapter starts from what the base model knows.
    "verify": '{text} Can we conclude that "{claim}"? Yes, no or maybe?',
}
VERDICT_WORDS: dict[Verdict, str] = {"true": "yes", "false": "no", "unsaid": "maybe"}
SENTENCES_BEFORE = 2


def prompt(task: Task, **fields: str) -> str:
    return _PROMPTS[task].format(**fields)
