"""Which plans are worth the writer's time. It is the dearest step, and nine in ten of its questions fail a check."""

import re
from collections.abc import Sequence
from math import log
from pathlib import Path

from askmap.core.text import stems, words
from askmap.generation.checks.gives_away import gives_away
from askmap.generation.checks.needs_context import needs_context
from askmap.generation.checks.vague import vague
from askmap.generation.checks.vocabulary import DENIALS, LIMITS
from askmap.generation.logistic import Features, chance, log_odds
from askmap.generation.neural import stand_in
from askmap.kg import ConceptMap
from askmap.planner import Plan

WEIGHTS = Path(__file__).with_name("promise-weights.json")
LIKELY, POSSIBLE = 0.25, 0.1
# A chapter has few plans and needs every question, so it loses none.
_ALWAYS_TRIED = 100


def promise(plan: Plan, concept_map: ConceptMap) -> float:
    """The chance that what the writer makes of the plan will pass."""
    return chance(log_odds(WEIGHTS, describe(plan, concept_map)))


def worth_writing(plans: Sequence[Plan], concept_map: ConceptMap) -> list[Plan]:
    """All but those for the writer that are not likely to pass."""
    chances = {plan.id: promise(plan, concept_map) for plan in plans if plan.form == "written"}
    ranked = sorted(chances, key=lambda id: -chances[id])
    hopeless = {id for id in ranked[_ALWAYS_TRIED:] if chances[id] < LIKELY}
    return [plan for plan in plans if plan.id not in hopeless]


def describe(plan: Plan, concept_map: ConceptMap) -> Features:
    assert plan.phrase
    draft, sentence = stand_in(plan, concept_map), plan.sentences[0]
    before, _, after = draft.source.partition(plan.key)
    rest, title = f"{before} {after}", concept_map.book.section[sentence.subsection].title
    found = {
        f"key is {plan.phrase.role}": 1.0,
        "picker": log(max(plan.chance, 0.01) / max(1 - plan.chance, 0.01)) / 3,
        "central": sentence.score,
        "in a summary": sentence.role == "summary",
        "marks a term": bool(sentence.marked),
        "stands alone": bool(sentence.statement),
        "words before": min(len(before.split()), 25) / 10,
        "words after": min(len(after.split()), 25) / 10,
        "little before": len(stems(before)) < 3,
        "key ends the sentence": not stems(after),
        "key runs on": bool(re.match(r",? (and|or|that|of|to|in|with|from|by)\b", after)),
        "key words": min(len(stems(plan.key)), 12) / 5,
        "key is rare": concept_map.index.rarity(plan.key),
        "key is a sure term": draft.key_term is not None and draft.key_term.origin != "found",
        "commas": min(rest.count(","), 4) / 2,
        "asides": bool(re.search("[(;:—“]", rest)),
        "hedged or denied": not (LIMITS | DENIALS).isdisjoint(words(rest)),
        "conjunctions": len(re.findall(r"\b(and|or|but)\b", rest)) / 2,
        "relative clause": bool(re.search(r"\b(which|who|that)\b", rest)),
        "pronoun": bool(re.search(r"\b(it|its|they|their|them|he|his|she|her|we|our)\b", draft.source)),
        "definite nouns": len(re.findall(r"\bthe [a-z]+\b(?! of)", rest)) / 2,
        "rarest word": concept_map.index.rarity(rest),
        "names a term": any(stems(name) <= stems(rest) for name in plan.terms),
        "names the topic": bool(stems(rest) & stems(title)),
        "has a name": bool(re.search(r" [A-Z]", rest)),
        **{check.__name__: check(draft) for check in (gives_away, needs_context, vague)},
    }
    family = "why" if plan.kind == "explanation" else "what" if plan.phrase.role == "object" else "which"
    return {f"{group}: {name}": float(value) for name, value in found.items() for group in ("any", family)}
