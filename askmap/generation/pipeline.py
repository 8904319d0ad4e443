"""Write the planned questions and check them, cheap checks before dear ones."""

from collections.abc import Sequence
from dataclasses import replace
from math import exp

from askmap.core.records import Candidate, Kind
from askmap.generation.answering import recover_keys
from askmap.generation.checks import first_failure
from askmap.generation.drafts import Draft
from askmap.generation.duplicates import Asked
from askmap.generation.neural import write_neural
from askmap.generation.passages import Passages
from askmap.generation.siblings import Siblings
from askmap.generation.templated import TemplateWriter, with_hints
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.models.encoder import Vectors
from askmap.planner import Plan

# Kinds are written in this order, so of two near-duplicates the earlier kind stays. The number weights the score.
KINDS: dict[Kind, float] = {
    "definition": 0.95,
    "multiple-choice": 1.0,
    "hint": 0.9,
    "cloze": 0.9,
    "prompt": 0.95,
    "short-answer": 0.9,
}


class Generator:
    """Remembers what it has kept, so it can be given plans a few at a time."""

    def __init__(self, concept_map: ConceptMap, models: Models) -> None:
        self._map, self._models = concept_map, models
        self._passages = Passages(concept_map)
        self._siblings = Siblings(concept_map, models)
        self._templates = TemplateWriter(concept_map, self._siblings, self._passages)
        self._tried = {candidate.question.id for candidate in concept_map.candidates} | concept_map.questions.keys()
        self._asked: Asked | None = None

    def generate(self, plans: Sequence[Plan]) -> list[Candidate]:
        """A candidate for each plan that has not been tried and can be worded."""
        new = [plan for plan in plans if plan.id not in self._tried]
        self._tried.update(plan.id for plan in new)
        candidates = []
        for kind in KINDS:
            batch = sorted((plan for plan in new if plan.kind == kind), key=lambda plan: -plan.worth)
            if drafts := self._write(kind, batch):
                candidates += self._check(kind, drafts)
        return candidates

    def _write(self, kind: Kind, plans: list[Plan]) -> list[Draft]:
        if kind == "short-answer":
            return write_neural(plans, self._map, self._models, self._passages) if plans else []
        return [draft for plan in plans if (draft := self._templates.write(plan))]

    def _check(self, kind: Kind, drafts: list[Draft]) -> list[Candidate]:
        asked = self._already_asked()
        failures = {draft.question.id: first_failure(draft) for draft in drafts}
        left = [draft for draft in drafts if not failures[draft.question.id]]
        vectors = dict(
            zip(
                (draft.question.id for draft in left),
                self._models.embed([draft.question.question for draft in left]),
                strict=True,
            )
        )
        for draft in left:
            failures[draft.question.id] = self._compare(draft, vectors[draft.question.id], asked)
        left = [draft for draft in left if not failures[draft.question.id]]
        confidences = {}
        for draft, confidence in zip(
            left, recover_keys(left, self._models, stage=f"Checking {kind} questions"), strict=True
        ):
            question = draft.question
            if confidence is None:
                failures[question.id] = "not-recovered"
            elif asked.repeats(question, vectors[question.id]):
                failures[question.id] = "duplicate"
            else:
                asked.add(question, vectors[question.id])
                confidences[question.id] = confidence
        return [
            Candidate(
                replace(with_hints(draft, self._map), score=_score(draft, confidences.get(draft.question.id, 0.0))),
                failures[draft.question.id],
            )
            for draft in drafts
        ]

    def _compare(self, draft: Draft, vector: Vectors, asked: Asked) -> str | None:
        question = draft.question
        if asked.repeats(question, vector):
            return "duplicate"
        if (
            draft.key_term
            and not question.choices
            and self._siblings.has_rival(draft.key_term, question.question, vector)
        ):
            return "ambiguous"
        return None

    def _already_asked(self) -> Asked:
        """Rejected questions count too: one that a teacher turned down must not return as another kind."""
        if self._asked is None:
            self._asked = Asked()
            questions = [question for question in self._map.questions.values() if not question.stale]
            for question, vector in zip(
                questions, self._models.embed([question.question for question in questions]), strict=True
            ):
                self._asked.add(question, vector)
        return self._asked


def _score(draft: Draft, confidence: float) -> float:
    return round(draft.plan.worth * KINDS[draft.plan.kind] * exp(draft.log_probability) * (0.8 + 0.2 * confidence), 4)
