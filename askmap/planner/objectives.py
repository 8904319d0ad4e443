"""Plans for a learning objective (QUADL): the phrase of each sentence that should be the answer, if any is."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from askmap.core.records import Evidence, Objective
from askmap.core.verbs import demand_of
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.prompts import as_serving
from askmap.planner.locating import Locator
from askmap.planner.plans import Plan

_MIGHT_SUIT = 0.4


def located(objective: Objective, concept_map: ConceptMap, locator: Locator, among: Collection[str] = ()) -> Objective:
    """With the sections that teach it. The book's own is taught by the section that lists it, or by those below."""
    book = concept_map.book
    if objective.section is None:
        return replace(objective, taught_in=locator.sections(objective.text, among))
    below = sorted(book.within(book.home(objective.section)), key=book.position.__getitem__)
    return replace(objective, taught_in=tuple(dict.fromkeys(map(book.home, below))))


def plan_for(
    wanted: Sequence[tuple[Objective, Sequence[Sequence[Plan]]]], concept_map: ConceptMap, models: Models
) -> list[list[Plan]]:
    """For each objective, at most one of each sentence's plans, the likeliest to suit first.

    The key picker has offered a sentence's phrases, and the confirmer reads each beside the objective.
    """
    offered = []
    for number, (objective, sentences) in enumerate(wanted):
        plans = (plan for plans in sentences for plan in plans)
        # "Explain" is not met by a name, and a gap in a sentence meets no objective.
        is_open = demand_of(objective.text) in ("explain", "compare")
        offered += [(number, plan) for plan in plans if plan.turn == 1 or (plan.kind == "short-answer" and not is_open)]
    title = {section.id: section.title for section in concept_map.book.sections}
    verdicts = models.confirm(
        [
            as_serving(plan.sentences[0].claim or "", plan.key, title[plan.evidence[0].section], wanted[number][0].text)
            for number, plan in offered
        ]
    )
    found: list[dict[Evidence, Plan]] = [{} for _ in wanted]
    for (number, plan), verdict in sorted(zip(offered, verdicts, strict=True), key=lambda item: -item[1].suits):
        if verdict.suits >= _MIGHT_SUIT:
            found[number].setdefault(plan.evidence[0], plan)
    return [list(plans.values()) for plans in found]
