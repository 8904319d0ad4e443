"""Write the planned questions and check them, cheap checks before dear ones."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import groupby

from askmap.core.records import Candidate, Question
from askmap.generation.distractors import Distractors
from askmap.generation.drafts import Draft
from askmap.generation.ladder import Ladders
from askmap.generation.meanings import MeaningWriter
from askmap.generation.neural import write_neural
from askmap.generation.passages import Passages
from askmap.generation.templated import TemplateWriter
from askmap.generation.vetting import LENIENT, STRICT, Vetted, Vetting
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner import Plan, Siblings


class Generator:
    """Remembers what it has kept, so it can be given plans a few at a time."""

    def __init__(self, concept_map: ConceptMap, siblings: Siblings, models: Models) -> None:
        self._map, self._models = concept_map, models
        self._passages = Passages(concept_map)
        self._meanings = MeaningWriter(concept_map, siblings, self._passages)
        self._templates = TemplateWriter(concept_map, self._passages)
        self._distractors = Distractors(concept_map, siblings, models)
        self._vetting = Vetting(concept_map, siblings, models)
        self._ladders = Ladders(concept_map, self._passages, models)
        self._verdicts = {candidate.question.id: candidate.rejected_by for candidate in concept_map.candidates}
        self._verdicts |= dict.fromkeys(concept_map.questions)

    def generate(
        self, plans: Sequence[Plan], asked: Collection[str], fits: Callable[[Question], bool], *, short: bool
    ) -> list[Candidate]:
        """A candidate for each new plan that can be worded so that it `fits`, unless its topic is among those `asked`.

        A topic counts as asked as soon as one of its questions passes, unless a selection is `short`. Then a topic
        may be asked in several kinds, and the standard is the lenient one.
        """
        done, vetted = set(asked), []
        again = ("untried", "weak", "unbalanced") if short else ("untried",)
        for _, turn in groupby(sorted(plans, key=lambda plan: (plan.turn, -plan.worth)), lambda plan: plan.turn):
            batch = [plan for plan in turn if self._verdicts.get(plan.id, "untried") in again]
            batch = [plan for plan in batch if done.isdisjoint(plan.topics) and (short or not plan.is_last_resort)]
            drafts = self.write(batch)
            drafts = [
                draft for draft in drafts if fits(draft.question) and not self._map.doubts.on_question(draft.question)
            ]
            items = self._vetting.vet(drafts, None if short else done, LENIENT if short else STRICT)
            vetted += [item for item in items if not (item.rejected_by and item.draft.question.id in self._verdicts)]
            self._verdicts |= {item.draft.question.id: item.rejected_by for item in items}
        return self._finish(vetted)

    def write(self, plans: Sequence[Plan]) -> list[Draft]:
        neural = [plan for plan in plans if plan.form == "written"]
        others = (
            (self._meanings if plan.rests_on_definitions else self._templates).write(plan)
            for plan in plans
            if plan.form != "written"
        )
        drafts = [
            self._distractors.add(draft) if draft.plan.kind == "multiple-choice" and draft.plan.sentences else draft
            for draft in (*write_neural(neural, self._map, self._models, self._passages), *others)
            if draft
        ]
        return sorted((draft for draft in drafts if draft), key=lambda draft: -draft.plan.worth)

    def _finish(self, vetted: list[Vetted]) -> list[Candidate]:
        passed = [item.draft for item in vetted if not item.rejected_by]
        finished = {
            draft.question.id: replace(draft.question, hints=hints)
            for draft, hints in zip(passed, self._ladders.of(passed), strict=True)
        }
        questions = (finished.get(item.draft.question.id, item.draft.question) for item in vetted)
        return [
            Candidate(
                replace(question, score=item.score, revisions=self._map.grounds.revisions_for(question)),
                item.rejected_by,
            )
            for item, question in zip(vetted, questions, strict=True)
        ]
