"""Decide which questions to try."""

from bisect import bisect_left
from dataclasses import replace

from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.focus import Focus
from askmap.models import Models
from askmap.planner.chains import plan_chains
from askmap.planner.facts import plan_facts
from askmap.planner.keys import pick_keys, plan_sentences
from askmap.planner.meanings import plan_meanings, plan_pairs
from askmap.planner.plans import Plan
from askmap.planner.recall import plan_recall
from askmap.planner.siblings import Siblings


def make_plans(concept_map: ConceptMap, siblings: Siblings, models: Models, scope: Scope | None = None) -> list[Plan]:
    """At least the plans in the scope. The key picker reads only its sentences."""
    scope = scope or Scope(concept_map, Filters())
    focus = scope.focus or Focus("")
    ranked = sorted(term.centrality for term in concept_map.terms.values())
    worth = {
        name: 0.6 * term.score + 0.4 * (bisect_left(ranked, term.centrality) + 1) / len(ranked)
        for name, term in concept_map.terms.items()
    }
    sentences = list(filter(scope.has_sentence, concept_map.sentences))
    picks = pick_keys(concept_map, sentences, models)
    plans = (
        *plan_meanings(concept_map, siblings, scope.sections, worth),
        *plan_pairs(concept_map, siblings, focus.pairs, worth),
        *plan_facts(concept_map, siblings, picks, worth, focus.facts),
        *plan_chains(concept_map),
        *plan_recall(concept_map, sentences, picks, worth, models),
        *plan_sentences(concept_map, picks, worth),
    )
    revised = (
        replace(plan, revisions=revisions) if (revisions := concept_map.concepts.term_revisions(plan.terms)) else plan
        for plan in plans
    )
    return list({plan.id: plan for plan in revised}.values())
