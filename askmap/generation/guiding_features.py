"""What the logistic model that ranks guiding questions is told of one."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from askmap.core.records import Sentence
from askmap.core.text import share, stem_list, stems, words
from askmap.generation.logistic import Features
from askmap.models import Models

WEIGHTS = Path(__file__).with_name("guiding-weights.json")
Described = tuple[str, str, str, str, Sequence[Sentence], float | None]
"""A role, a question, its section's title, its topic, its passage, and its log probability (None for a template)."""

_FRAMES = {
    "what it means for": r"\bmeans? for\b",
    "what it does for": r"^What d\w+ .* do (for|to|with|on|in)\b",
    "what was said": r"\b(say|believe|think|find) about\b",
    "differ": r"\bdiffer",
    "change or affect": r"\b(change|affect|shape|influence|impact|respond)\b",
    "called": r"\bcalled\?",
    "what is": r"^What (is|are|was|were) ",
    "why": r"^Why ",
    "how": r"^How ",
    "people": r"\b(people|person)\b",
    "a pronoun": r"\b(it|its|they|their|them|his|her)\b",
    "a name": r" [A-Z]",
    "and": r" and ",
    "own life": r"^Where have you seen",
    "history": r"^How might history",
    "imagine": r"^What do you think would",
    "good or harm": r"more harm\?",
}


def describe(items: Sequence[Described], models: Models) -> list[Features]:
    texts = sorted({text for _, *fields, passage, _ in items for text in (*fields, *(item.plain for item in passage))})
    vector, found = dict(zip(texts, models.embed(texts), strict=True)), []
    for role, question, title, topic, passage, log_probability in items:
        text = " ".join(sentence.plain for sentence in passage)
        asked, said, pairs = stems(question), stems(text), set(pairwise(words(question)[1:]))
        features = {
            "always": 1.0,
            "from a template": log_probability is None,
            "log probability": 3 * (log_probability or 0.0),
            "words": len(question.split()) / 10,
            "repeats a word": len(stem_list(question)) > len(asked),
            "words added": min(len(asked - said - stems(f"{title} {topic}")), 3) / 2,
            "words from the passage": share(asked, said),
            "words from the topic": share(asked, stems(topic or title)),
            "all words from the topic": asked <= stems(topic or title),
            "pairs from the passage": len(pairs & set(pairwise(words(text)))) / len(pairs),
            "leaves little to answer": share(stems(passage[0].plain), asked),
            "near the title": 2 * vector[question] @ vector[title],
            "near the topic": 2 * vector[question] @ vector[topic or title],
            "near the passage": 2 * max(vector[question] @ vector[sentence.plain] for sentence in passage),
            "passage is central": max(sentence.score for sentence in passage),
            "passage stands alone": bool(passage[0].statement),
            "passage introduces a term": any(sentence.introduces for sentence in passage),
            "names the term": any(stems(name) <= asked for sentence in passage for name in sentence.introduces),
            "passage explains": bool(re.search(r"\b(because|by \w+ing|in order to|so that)\b", text)),
        } | {name: bool(re.search(form, question)) for name, form in _FRAMES.items()}
        found.append({f"{group}: {name}": float(value) for name, value in features.items() for group in ("any", role)})
    return found
