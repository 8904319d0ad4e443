"""Write questions for the objectives that have too few."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from askmap.core.records import Candidate, Objective, Question, Sentence
from askmap.core.text import stems
from askmap.core.verbs import demand_of, subject_of
from askmap.generation.aims import Aims, merit
from askmap.generation.drafts import new_question
from askmap.generation.neural import stand_in
from askmap.generation.objectives import KINDS, Fitter
from askmap.generation.promise import POSSIBLE, promise
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner import Plan
from askmap.planner.keys import pick_keys, plan_sentences, to_ask_about
from askmap.planner.objectives import plan_for
from askmap.planner.plans import is_first_choice

# Of the sentences that bear most on an objective, those that each round tries; and how many definitions it tries.
_ROUNDS, _DEFINITIONS = (0, 4, 10), 2
# A question with this score stays even where its objective has enough.
_GOOD = 0.75
# The least log odds of suiting, by the quick model, at which a plan is worded.
_HOPEFUL = -1.0

Write = Callable[[Sequence[Plan]], list[Candidate]]


class Filler:
    def __init__(self, concept_map: ConceptMap, aims: Aims, plans: Sequence[Plan], models: Models) -> None:
        self._map, self._aims, self._models, book = concept_map, aims, models, concept_map.book
        self._sentences: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in to_ask_about(concept_map, concept_map.sentences):
            self._sentences[sentence.section].append(sentence)
        self._worth = {name: term.score for name, term in concept_map.terms.items()}
        self._promise = cache(lambda plan: promise(plan, concept_map))
        self._plans: dict[str, list[Plan]] = defaultdict(list)
        for plan in plans:
            if plan.rests_on_definitions or plan.kind == "causal-chain":
                self._plans[book.home(plan.evidence[0].section)].append(plan)

    def fill(
        self, objectives: Sequence[Objective], enough: int, pool: Sequence[Question], write: Write
    ) -> list[Candidate]:
        """Try for `enough` questions an objective. Of those that pass the lenient standard, only the best stay."""
        fitter, written, kept = self._aims.fitter(objectives), list[Candidate](), set[str]()
        # All of a book's objectives cannot have the time that a chosen few get.
        thorough = bool(self._aims.wanted)
        bar = 0.0 if thorough else POSSIBLE
        has = {
            item.id: [id for id, _ in item.fits] for item in fitter.fitted(pool, at_a_pinch=False, thorough=thorough)
        }
        kinds = {question.id: question.kind for question in pool}

        def lacks(objective: Objective) -> bool:
            called_for = KINDS[demand_of(objective.text)] if enough > 1 else ()
            is_met = not called_for or any(kinds[id] in called_for for id in has[objective.id])
            return len(has[objective.id]) < enough or not is_met

        sources = {item.id: self._sources(item, fitter, bar) for item in objectives if lacks(item)}
        for turn, (start, end) in enumerate(pairwise(_ROUNDS)):
            lacking = list(filter(lacks, objectives))
            aimed = plan_for([(item, sources[item.id][0][start:end]) for item in lacking], self._map, self._models)
            defined = (group for item in lacking for group in sources[item.id][1][_DEFINITIONS * turn :][:_DEFINITIONS])
            written += write(list({plan.id: plan for plans in (*aimed, *defined) for plan in plans}.values()))
            passed = {item.question.id: item.question for item in written if not item.rejected_by}
            kinds |= {id: question.kind for id, question in passed.items()}
            fitted = fitter.fitted(list(passed.values()), at_a_pinch=end == _ROUNDS[-1], thorough=thorough)
            fits = {item.id: item.fits for item in fitted}
            for objective in lacking:
                ranked = (
                    (merit(passed[id], fit, objective, self._map) + passed[id].score, id)
                    for id, fit in fits[objective.id]
                )
                for _, id in sorted(ranked, reverse=True):
                    is_repeat = any(set(passed[id].topics) & set(passed[other].topics) for other in kept - {id})
                    if (
                        id not in has[objective.id]
                        and not is_repeat
                        and (lacks(objective) or passed[id].score >= _GOOD)
                    ):
                        has[objective.id].append(id)
                        kept.add(id)
        return [
            item if item.question.id in kept else replace(item, rejected_by=item.rejected_by or "weak")
            for item in written
        ]

    def _sources(self, objective: Objective, fitter: Fitter, bar: float) -> tuple[list[list[Plan]], list[list[Plan]]]:
        """The plans of each of its sentences, and of each of its definitions, the nearest first."""
        subject, plans = stems(subject_of(objective.text)), defaultdict(list)
        sentences = (sentence for id in objective.taught_in or () for sentence in self._sentences[id])
        # The picker has read the first choices already. Any other sentence must have a word of the objective.
        worth_reading = [item for item in sentences if not bar or is_first_choice(item) or subject & stems(item.plain)]
        for plan in plan_sentences(self._map, pick_keys(self._map, worth_reading, self._models), self._worth):
            if plan.form == "written" and plan.kind != "multiple-choice" and self._promise(plan) >= bar:
                plans[plan.sentences[0]].append(plan)
        nearest = self._aims.locator.bearing_on(objective.text, list(plans))[: _ROUNDS[-1]]
        odds = fitter.likely([stand_in(plans[sentence][0], self._map).question for sentence in nearest])
        hopeful = [plans[item] for item, found in zip(nearest, odds, strict=True) if found[objective.id] > _HOPEFUL]
        return hopeful, list(self._definitions(objective, fitter))

    def _definitions(self, objective: Objective, fitter: Fitter) -> Iterator[list[Plan]]:
        called_for, topics = KINDS[demand_of(objective.text)], defaultdict(list)
        for plan in (plan for section in objective.taught_in or () for plan in self._plans[section]):
            if plan.kind in (*called_for, "definition", "prompt", "comparison"):
                topics[plan.topics, plan.kind in called_for].append(plan)
        plain = [
            new_question(plans[0], " and ".join(plans[0].terms), plans[0].evidence[0].text, "")
            for plans in topics.values()
        ]
        odds = [
            found[objective.id] + is_called for found, (_, is_called) in zip(fitter.likely(plain), topics, strict=True)
        ]
        ranked = sorted(zip(odds, topics.values(), strict=True), key=lambda item: -item[0])
        return (plans for value, plans in ranked if value > _HOPEFUL)
