"""Export a map's questions."""

import logging
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from askmap.api.building import refuse_inputs
from askmap.api.places import Place, map_file
from askmap.core.errors import RequestError
from askmap.core.files import check_target, replacing
from askmap.core.records import Question
from askmap.export import choose_format
from askmap.kg import ConceptMap, Filters, MapFile, Scope

log = logging.getLogger(__name__)

Write = Callable[[Sequence[Question], ConceptMap, set[str]], None]


def usable(questions: Iterable[Question]) -> list[Question]:
    """A stale question's key may no longer be right, so it waits for the teacher, like a rejected one."""
    return [question for question in questions if question.status != "rejected" and not question.stale]


def prepare_export(store: MapFile, output: Place, format: str | None, *, force: bool) -> Write:
    """Check the output now, and return the function that writes it."""
    path = Path(output)
    refuse_inputs(path, [store.path])
    render = choose_format(path, format).render
    check_target(path, force=force)

    def write(questions: Sequence[Question], concept_map: ConceptMap, sections: set[str]) -> None:
        with replacing(path) as scratch:
            scratch.write_bytes(render(questions, concept_map, sections).encode())

    return write


def export(
    map: Place, output: Place, *, format: str | None = None, filters: Filters | None = None, force: bool = False
) -> list[Question]:
    """Write the map's questions to a file, and return them. Rejected and stale ones are left out."""
    store = map_file(map)
    write = prepare_export(store, output, format, force=force)
    concept_map = store.load()
    if not concept_map.questions:
        raise RequestError(f"{store.path} has no questions yet. Write them with `askmap ask {store.path}`.")
    scope = Scope(concept_map, filters or Filters())
    selected = scope.questions()
    questions = usable(selected)
    if not questions:
        raise RequestError("No question that is neither rejected nor stale matches the filters. Widen them.")
    if stale := sum(question.stale and question.status != "rejected" for question in selected):
        log.warning("Left out %d stale questions, whose evidence has changed. Accept one to keep it.", stale)
    write(questions, concept_map, scope.sections)
    return questions
