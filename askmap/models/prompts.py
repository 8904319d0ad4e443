"""The tasks of the T5 adapters, each as the input that it was trained on."""

import re
from collections.abc import Sequence
from typing import Literal

Task = Literal["ask", "rewrite", "verify", "potential", "guiding"]
Verdict = Literal["true", "false", "unsaid"]

_PROMPTS: dict[Task, str] = {
    "ask": "Write the question. Answer: {answer} Text: {text} Context: {context}",
    "rewrite": "Reword the question. Answer: {answer} Question: {question} Context: {context}",
    # Worded as Flan words entailment, so that the adapter starts from what the base model knows.
    "verify": '{text} Can we conclude that "{claim}"? Yes, no or maybe?',
    "potential": "Ask what a reader wonders. Topic: {topic}. Text: {text}",
    "guiding": "Write a question to {role}. Section: {title}. Topic: {topic}. Earlier: {earlier} Keywords: {keywords}. "
    "Text: {text}",
}
VERDICT_WORDS: dict[Verdict, str] = {"true": "yes", "false": "no", "unsaid": "maybe"}
_WORDS_BEFORE = 40
_LEANS = re.compile(r"\b(this|these|those|such|it|its|they|their|them|he|his|him|she|her|another|others?)\b", re.I)


def prompt(task: Task, **fields: str) -> str:
    return _PROMPTS[task].format(**fields)


def leading_up(before: Sequence[str]) -> Sequence[str]:
    """Of the sentences before the one that is asked about, those that the writer is shown."""
    return before[-2:] if len(" ".join(before[-2:]).split()) <= _WORDS_BEFORE else before[-1:]


def wondering(topic: str, before: str, sentence: str) -> str:
    """The prompt for a sentence's potential questions. It has the sentence `before` only if this one leans on it."""
    is_shown = _LEANS.search(sentence) and len(before.split()) <= _WORDS_BEFORE
    return prompt("potential", topic=topic, text=f"{before} {sentence}".strip() if is_shown else sentence)


def as_guiding(role: str, question: str, title: str, passage: str) -> tuple[str, str]:
    """What the confirmer reads to judge a guiding question."""
    return f"{role}: {question}", f"{title}. {passage}"


def as_serving(question: str, answer: str, title: str, objective: str) -> tuple[str, str]:
    """What the confirmer reads to judge whether a question, or a sentence to ask about, suits an objective."""
    return f"objective: {objective}", f"{title}. {question} Answer: {answer}"
