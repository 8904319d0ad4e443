"""Have the writer reword a stiff template, keeping its key, its polarity and its qualifiers."""

import re
from collections.abc import Sequence
from dataclasses import replace

from askmap.core.text import ARTICLES, capitalise, share, stem, stems, words, wordset
from askmap.generation.checks import first_failure
from askmap.generation.checks.vocabulary import ASKING_WORDS, DENIALS, LIMITS, bare_verbs
from askmap.generation.drafts import Draft
from askmap.models import Models
from askmap.models.prompts import prompt

_KEPT = 0.85
_GRAMMAR = re.compile(r"(?:What|Who) (?:is|are|was|were) (?:an? |the )?(.+)\?")
_NAMING = wordset("called term name known")
# Of templates on definitions, these are the ones that rewrites improve. Elsewhere they only trade articles.
_CLUMSY = re.compile(r"What term matches|What name was given|What (?:was|were) ")


def is_worth_rewording(draft: Draft) -> bool:
    if not draft.stiff:
        return False
    # A rewrite keeps the words that give a key away, and mends nothing but grammar.
    failure = first_failure(draft)
    is_clumsy = not draft.rests_on_definitions or bool(_CLUMSY.match(draft.question.question))
    return failure == "malformed" or (failure is None and is_clumsy)


def rewrite(drafts: Sequence[Draft], models: Models) -> list[Draft | None]:
    """For each draft its rewrite, or None if that is no different or says something else."""
    prompts = [
        prompt("rewrite", answer=draft.question.answer, question=draft.question.question, context=draft.context)
        for draft in drafts
    ]
    return [
        replace(draft, log_probability=score).changed(question=capitalise(text), source="rewritten")
        if is_faithful(draft, text)
        else None
        for draft, (text, score) in zip(drafts, models.write(prompts, stage="Rewording questions"), strict=True)
    ]


def is_faithful(draft: Draft, text: str) -> bool:
    question = draft.question
    if question.kind == "definition":
        # A setting that the writer adds is more often wrong than helpful, so it may only mend the grammar.
        old, new = (_GRAMMAR.fullmatch(wording) for wording in (question.question, text))
        return bool(old and new and old[1] == new[1] and text != question.question)
    is_same = says_the_same(question.question, text, draft.context)
    return is_same and (not draft.rests_on_definitions or (_asks_for_a_name(text) and _keeps_the_meaning(draft, text)))


def _keeps_the_meaning(draft: Draft, text: str) -> bool:
    """Only the frame may change. "When a program displays ..." must not become "a program that displays ..."."""

    def run(wording: str) -> str:
        return " ".join(stem(word) for word in words(wording) if word not in ARTICLES)

    fact = draft.plan.facts[0]
    meaning = run(re.sub(r"^when ", "", fact.wording.trait or fact.end.partition(";")[0]))
    frame, found, _ = run(text).partition(meaning)
    # A heading's word may set the scene, but inside a definition it would say what kind of thing the term is.
    setting = stems("".join(re.findall(r"^In [^,]+,", text)))
    borrowed = stems(draft.context) - stems(draft.question.question) - ASKING_WORDS - setting
    # "Secretes hormones" must not become "Which hormone secretes hormones ...?".
    named = re.match(r"(?:In [^,]+, w|W)hich (\w+)", text)
    is_renamed = named is not None and stem(named[1]) not in {"term", *stems(fact.wording.kind)}
    return bool(found) and borrowed.isdisjoint(frame.split()) and not is_renamed


def _asks_for_a_name(question: str) -> bool:
    """ "What are the ideas that a faith holds true?" asks for the ideas, and not for their term."""
    return bool(_NAMING & set(words(question))) or "which" in words(question)[:1]


def says_the_same(template: str, rewritten: str, heading: str = "") -> bool:
    before, after = (stems(text) - ASKING_WORDS for text in (template, rewritten))
    return (
        words(template) != words(rewritten)
        and after <= before | bare_verbs(template) | stems(heading)
        and share(before, after | stems(" ".join(word for word in words(template) if bare_verbs(word) & after)))
        >= _KEPT
        and set(words(template)) & (DENIALS | LIMITS) == set(words(rewritten)) & (DENIALS | LIMITS)
    )
