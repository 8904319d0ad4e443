"""The objectives of a map and of a request: where each is taught, and which questions serve it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from askmap.core.errors import RequestError
from askmap.core.ids import objective_id
from askmap.core.records import Objective, Question
from askmap.core.text import stems
from askmap.core.verbs import demand_of
from askmap.generation.objectives import KINDS, Fitter
from askmap.kg import ConceptMap, Scope
from askmap.models import Models
from askmap.planner.locating import Locator
from askmap.planner.objectives import located

_RIGHT_KIND, _LESSER_SECTION = 0.15, 0.1


class Aims:
    """`wanted` are the objectives that were asked for. They leave no trace in the map, unless it has them already."""

    def __init__(self, concept_map: ConceptMap, models: Models, scope: Scope, asked_for: Sequence[str] = ()) -> None:
        self._map, self._models, self._scope = concept_map, models, scope
        self.locator = Locator(concept_map, models)
        self.wanted = [objective for text in dict.fromkeys(asked_for) for objective in self._find(text)]

    @cached_property
    def known(self) -> list[Objective]:
        return [
            located(item, self._map, self.locator) if item.taught_in is None else item
            for item in self._map.objectives.values()
        ]

    @property
    def in_scope(self) -> list[Objective]:
        return [item for item in map(self._narrowed, self.known) if item.taught_in]

    @property
    def sections(self) -> list[str]:
        """Those that teach what is wanted."""
        return [section for objective in self.wanted for section in objective.taught_in or ()]

    def fitter(self, objectives: Sequence[Objective]) -> Fitter:
        """The book's other objectives are there as rivals."""
        rivals = (item for item in self._map.objectives.values() if item.origin == "book")
        found = {item.id: located(item, self._map, self.locator) for item in rivals} | {i.id: i for i in objectives}
        return Fitter(found.values(), self._map, self._models)

    def linked(self, concept_map: ConceptMap) -> list[Objective]:
        """The map's objectives, each with the questions that serve it now."""
        questions = [item for item in concept_map.questions.values() if item.kind != "guiding" and not item.stale]
        return self._fitter.fitted(questions)

    def serving(self, questions: Sequence[Question]) -> dict[Question, float]:
        """Those that serve a wanted objective, which they then name, each with how well. The best come first."""
        home, found = self._map.book.home, []
        near = {item.id: item for item in questions if home(item.evidence[0].section) in self.sections}
        wanted = {objective.id for objective in self.wanted}
        for objective in self.fitter(self.wanted).fitted(list(near.values()), thorough=True):
            for id, chance in objective.fits if objective.id in wanted else ():
                found.append((merit(near[id], chance, objective, self._map), id, objective.text))
        best = {id: (value, text) for value, id, text in sorted(found, key=lambda item: item[0])}
        ranked = sorted(best, key=lambda id: (-best[id][0] - near[id].score, id))
        return {replace(near[id], objective=best[id][1]): best[id][0] for id in ranked}

    @cached_property
    def _fitter(self) -> Fitter:
        return Fitter(self.known, self._map, self._models)

    def _find(self, text: str) -> list[Objective]:
        if not stems(text):
            raise RequestError("An objective needs words. Give one, such as “Explain how cells divide”.")
        known = self._map.objectives.values()
        found = [item for item in known if text.lower() == item.id or objective_id(text) == objective_id(item.text)]
        found = [item for item in found if item.origin == "book"] or found or [Objective(objective_id(text), text)]
        return [self._narrowed(located(item, self._map, self.locator, self._scope.sections)) for item in found]

    def _narrowed(self, objective: Objective) -> Objective:
        if not self._scope.sections:
            return objective
        homes = set(map(self._map.book.home, self._scope.sections))
        return replace(objective, taught_in=tuple(id for id in objective.taught_in or () if id in homes))


def merit(question: Question, chance: float, objective: Objective, concept_map: ConceptMap) -> float:
    """How well it serves: its chance of suiting, more in a kind that the verb calls for and in the best section."""
    place = (objective.taught_in or ()).index(concept_map.book.home(question.evidence[0].section))
    is_lesser = objective.origin == "user" and place > 0
    return chance + _RIGHT_KIND * (question.kind in KINDS[demand_of(objective.text)]) - _LESSER_SECTION * is_lesser
