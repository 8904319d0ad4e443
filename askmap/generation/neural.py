"""Questions from the T5 writer: it asks for a given key, with what the question needs to stand alone."""

import re
from collections.abc import Sequence
from dataclasses import replace

from askmap.core.text import capitalise, stems, tokens
from askmap.generation.drafts import Claim, Draft, new_question, other_forms, uncapitalise_term
from askmap.generation.mending import mend
from askmap.generation.passages import Passages
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.prompts import prompt
from askmap.planner import Plan
from askmap.planner.keys import named

_EXPLAINS = re.compile(
    r"(?:[^,]+, )?(?:why |how (?!many|much|long|often|old|far|large)|for what purpose|what (?:happen|caus|led to)"
    r"|what (?:\w+ (?:the|one) )?(?:purpose|function|role|effect|consequence|result|advantage|goal)s? )",
    re.I,
)
# Graesser's category is that of the first pattern which the question and its key match.
_CATEGORIES = {
    r"\bwhy\b.*\b(not|cannot)\b.*\?": "expectation",
    r"\bwhy\b.*\? (to|in order|so) |\b(purpose|goal|function|aim)\b.*\?": "goal orientation",
    r"\bwhy\b.*\?|^what (caused|causes|led to)": "causal antecedent",
    r"\bhow (many|much|long|often|old|far)\b.*\?|\bwhat (percent|share|proportion)": "quantification",
    r"\b(differ|difference|compare)\b.*\?": "comparison",
    r"\bhow\b.*\?": "instrumental/procedural",
    r"\bwhat (happen|effect|was the (effect|result))": "causal consequence",
    r"\bexamples?\b.*\?": "example",
}


def category_of(question: str, answer: str) -> str | None:
    return next((name for form, name in _CATEGORIES.items() if re.search(form, f"{question} {answer}", re.I)), None)


def write_neural(plans: Sequence[Plan], concept_map: ConceptMap, models: Models, passages: Passages) -> list[Draft]:
    contexts = [passages.context(plan.evidence[0]) for plan in plans]
    prompts = [
        prompt("ask", answer=plan.key, text=plan.sentences[0].claim or "", context=context)
        for plan, context in zip(plans, contexts, strict=True)
    ]
    written = models.write(prompts, stage="Writing questions")
    return [
        _grounded(replace(_draft(plan, text, context, concept_map), log_probability=score), passages)
        for plan, context, (text, score) in zip(plans, contexts, written, strict=True)
    ]


def stand_in(plan: Plan, concept_map: ConceptMap) -> Draft:
    """Roughly what the writer will make of the plan: its sentence without the key."""
    rest = (plan.sentences[0].claim or "").replace(plan.key, "", 1).rstrip(".")
    return _draft(plan, f"What {rest}?", "", concept_map)


def _grounded(draft: Draft, passages: Passages) -> Draft:
    """An earlier sentence whose words the question uses is evidence too."""
    plan = draft.plan
    added = stems(draft.question.question) - stems(f"{draft.source} {passages.heading(plan.evidence[0])}")
    used = [item for item in passages.before(plan.evidence[0]) if item.plain in draft.context]
    used = [item for item in used if added & stems(item.plain)][-1:]
    explanation = " ".join([*(sentence.claim or sentence.plain for sentence in used), draft.source])
    # The answerer finds a key even for a question that twists its sentence.
    claim = Claim(f"{draft.question.question} {plan.key}", explanation, ("true",))
    evidence = (*plan.evidence, *(item.evidence for item in used))
    checkable = replace(draft, passage=passages.around(plan.evidence[0]), claims=(claim,))
    return checkable.changed(evidence=evidence, explanation=explanation)


def _draft(plan: Plan, text: str, context: str, concept_map: ConceptMap) -> Draft:
    assert plan.phrase
    source, name = plan.sentences[0].claim or "", named(plan.key, plan.terms, concept_map)
    text = mend(text, f"{source} {context}")
    for term in plan.terms:
        text = uncapitalise_term(text, concept_map.terms[term])
    # The writer is apt to say "In which ..." whatever the sentence's preposition.
    if governed := re.search(r"\b(into|on|at|from|through|by) $", source.partition(plan.key)[0]):
        text = re.sub(r"^In (?=which|what)", f"{governed[1]} ", text)
    key_term, bare = concept_map.terms[name] if name else None, re.sub(r"^(an?|the) ", "", plan.key, flags=re.I)
    answer = next(form for form in key_term.names if tokens(form) == tokens(bare)) if key_term else plan.key
    question = new_question(plan, capitalise(text), answer, source, key_term)
    if plan.phrase.role in ("subject", "quantity"):
        question = replace(question, typed=True, accepted_answers=other_forms(plan, bare))
    question = replace(
        question,
        kind="explanation" if "explanation" in plan.kinds and _EXPLAINS.match(text) else plan.kind,
        category=category_of(text, answer) or question.category,
        source="neural",
    )
    return Draft(question, plan, source, key_term=key_term, context=context)
