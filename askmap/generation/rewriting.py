"""Have the writer reword a stiff template, keeping its key, its polarity and its qualifiers."""

from collections.abc import Sequence
from dataclasses import replace

from askmap.core.text import capitalise, share, stems, words, wordset
from askmap.generation.checks.vocabulary import ASKING_WORDS, DENIALS, LIMITS, bare_verbs
from askmap.generation.drafts import Draft
from askmap.models import Models
from askmap.models.prompts import prompt
from askmap.templates.definitions import is_nameable

_KEPT = 0.9
_NAMING = wordset("called term name known")


def rewrite(drafts: Sequence[Draft], models: Models) -> list[Draft | None]:
    """For each draft its rewrite, or None if that is no different or says something else."""
    prompts = [prompt("rewrite", answer=draft.question.answer, question=draft.question.question) for draft in drafts]
    return [
        replace(draft, log_probability=score).changed(question=capitalise(text), source="rewritten")
        if says_the_same(draft.question.question, text) and (not draft.rests_on_definitions or _asks_for_a_name(text))
        else None
        for draft, (text, score) in zip(drafts, models.write(prompts, stage="Rewording questions"), strict=True)
    ]


def _asks_for_a_name(question: str) -> bool:
    """ "What are the ideas that a faith holds true?" asks for the ideas, and not for their term."""
    opening = words(question)[:5]
    return bool(_NAMING & set(words(question))) or ("which" in opening and any(map(is_nameable, opening)))


def says_the_same(template: str, rewritten: str) -> bool:
    before, after = (stems(text) - ASKING_WORDS for text in (template, rewritten))
    return (
        words(template) != words(rewritten)
        and after <= before | bare_verbs(template)
        and share(before, after | stems(" ".join(word for word in words(template) if bare_verbs(word) & after)))
        >= _KEPT
        and set(words(template)) & (DENIALS | LIMITS) == set(words(rewritten)) & (DENIALS | LIMITS)
    )
