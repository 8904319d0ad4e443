"""Have the writer reword a stiff template, keeping its key, its polarity and its qualifiers."""

from collections.abc import Sequence
from dataclasses import replace

from askmap.core.text import capitalise, share, stems, words
from askmap.generation.checks.vocabulary import ASKING_WORDS, DENIALS, LIMITS, bare_verbs
from askmap.generation.drafts import Draft
from askmap.models import Models
from askmap.models.prompts import prompt

_KEPT = 0.9


def rewrite(drafts: Sequence[Draft], models: Models) -> list[Draft | None]:
    """For each draft its rewrite, or None if that is no different or says something else."""
    prompts = [prompt("rewrite", answer=draft.question.answer, question=draft.question.question) for draft in drafts]
    return [
        replace(draft, log_probability=score).changed(question=capitalise(text), source="rewritten")
        if says_the_same(draft.question.question, text)
        else None
        for draft, (text, score) in zip(drafts, models.write(prompts, stage="Rewording questions"), strict=True)
    ]


def says_the_same(template: str, rewritten: str) -> bool:
    before, after = (stems(text) - ASKING_WORDS for text in (template, rewritten))
    return (
        words(template) != words(rewritten)
        and after <= before | bare_verbs(template)
        and share(before, after | stems(" ".join(word for word in words(template) if bare_verbs(word) & after)))
        >= _KEPT
        and set(words(template)) & (DENIALS | LIMITS) == set(words(rewritten)) & (DENIALS | LIMITS)
    )
