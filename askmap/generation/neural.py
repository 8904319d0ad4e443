"""Short-answer questions from the T5 writer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from askmap.core.records import PhraseRole
from askmap.core.text import capitalise, tokens
from askmap.generation.drafts import Draft
from askmap.generation.passages import Passages
from askmap.generation.templated import new_question, uncapitalise_term
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner import Plan

_CATEGORIES: dict[PhraseRole, str] = {
    "reason": "causal antecedent",
    "purpose": "goal orientation",
    "means": "instrumental/procedural",
}


def write_neural(plans: Sequence[Plan], concept_map: ConceptMap, models: Models, passages: Passages) -> list[Draft]:
    statements = [passages.statement(plan.evidence[0]) or "" for plan in plans]
    written = models.write([(statement, plan.key) for statement, plan in zip(statements, plans, strict=True)])
    drafts = []
    for plan, statement, (text, log_probability) in zip(plans, statements, written, strict=True):
        assert plan.phrase
        bare = re.sub(r"^(an?|the) ", "", plan.key)
        terms = [concept_map.terms[name] for name in plan.terms]
        for term in terms:
            text = uncapitalise_term(text, term)
        key_term = next((term for term in terms if tokens(bare) in map(tokens, term.names)), None)
        answer = next(name for name in key_term.names if tokens(name) == tokens(bare)) if key_term else plan.key
        question = replace(
            new_question(plan, capitalise(text), answer, statement, key_term),
            category=_CATEGORIES.get(plan.phrase.role, "concept completion"),
            source="neural",
        )
        drafts.append(Draft(question, plan, statement, passages.around(plan.evidence[0]), key_term, log_probability))
    return drafts
