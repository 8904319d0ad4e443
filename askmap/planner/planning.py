"""Decide which questions to try."""

from bisect import bisect_left
from dataclasses import replace

from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.focus import Focus
from askmap.models import Models
from askmap.planner.chains import plan_chains
from askmap.planner.facts import plan_facts
from askmap.planner.keys import pick_keys, plan_sentences, to_ask_about
from askmap.planner.lists import plan_lists
from askmap.planner.meanings import plan_meanings, plan_pairs
from askmap.planner.plans import Plan, is_first_choice
from askmap.planner.siblings import Siblings

# A text of more sentences is longer than any chapter.
_LONG = 1500


def make_plans(
    concept_map: ConceptMap, siblings: Siblings, models: Models, scope: Scope | None = None, *, thorough: bool = True
) -> list[Plan]:
    """At least the plans in the scope.

    Unless `thorough`, the key picker skips the sentences of a long text that lean on others, as few of those pass.
    """
    scope = scope or Scope(concept_map, Filters())
    focus = scope.focus or Focus("")
    ranked = sorted(term.centrality for term in concept_map.terms.values())
    worth = {
        name: 0.6 * term.score + 0.4 * (bisect_left(ranked, term.centrality) + 1) / len(ranked)
        for name, term in concept_map.terms.items()
    }
    sentences = to_ask_about(concept_map, filter(scope.has_sentence, concept_map.sentences))
    is_thorough = thorough or len(sentences) <= _LONG
    picks = pick_keys(concept_map, sentences if is_thorough else filter(is_first_choice, sentences), models)
    plans = (
        *plan_meanings(concept_map, siblings, scope.sections, worth),
        *plan_pairs(concept_map, siblings, focus.pairs, worth),
        *plan_facts(concept_map, siblings, picks, worth, focus.facts),
        *plan_chains(concept_map),
        *plan_lists(concept_map, sentences, models, worth),
        *plan_sentences(concept_map, picks, worth),
    )
    revised = (
        replace(plan, revisions=revisions) if (revisions := concept_map.concepts.term_revisions(plan.terms)) else plan
        for plan in plans
    )
    return list({plan.id: plan for plan in revised}.values())
