"""Practise a map's questions with a tutor."""

from collections.abc import Mapping
from typing import Any

from askmap.api.objectives import for_objectives
from askmap.api.places import Place, open_store
from askmap.core.errors import RequestError
from askmap.core.progress import Progress, silent
from askmap.kg import Filters, Scope
from askmap.models import ModelNames, Models
from askmap.tutor import Tutor
from askmap.tutor.dialogue import USUAL_COUNT, can_be_practised


def tutor(
    map: Place,
    *,
    filters: Filters | None = None,
    n: int | None = None,
    state: Mapping[str, Any] | None = None,
    models: ModelNames | None = None,
    progress: Progress = silent,
) -> Tutor:
    """Start a practice of `n` questions: by default ten, or all of a set. The map is only read.

    With a tutor's `state`, it goes on with that practice, whatever `filters` and `n` say.
    """
    store, filters = open_store(map), filters or Filters()
    concept_map, suite = store.load(), Models(models, progress=progress)
    suite.check_device()
    if state is not None:
        return Tutor.restore(concept_map, suite, state)
    scope = Scope(concept_map, filters)
    if all(question.kind == "guiding" for question in concept_map.questions.values()):
        raise RequestError(f"{store} has no questions yet. Write them with `askmap ask {store}`.")
    usable = list(filter(can_be_practised, scope.questions()))
    questions = for_objectives(usable, store, concept_map, scope, filters)
    return Tutor(concept_map, suite, questions, USUAL_COUNT if n is None and not filters.set else n)
