"""Export a map, or its questions."""

import logging
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from askmap.api.places import Map, Place, files_of, open_store, path, refuse_inputs
from askmap.core.errors import RequestError
from askmap.core.files import check_target, replacing
from askmap.core.records import Fact, Question
from askmap.export import FORMATS, Formats, choose_format
from askmap.export.selected import Selected
from askmap.kg import Filters, Scope, Store

log = logging.getLogger(__name__)

Write = Callable[[Selected], None]


def prepare_export(
    store: Store, output: Place, format: str | None, *, force: bool, formats: Formats = FORMATS
) -> Write:
    """Check the output now, and return the function that writes it."""
    named, inputs = path(output), files_of(store)
    refuse_inputs(named, inputs)
    chosen = choose_format(named, format, formats)
    targets = chosen.targets(named)
    for index, target in enumerate(targets):
        refuse_inputs(target, [*inputs, *targets[:index]])
        check_target(target, force=force)

    def write(selected: Selected) -> None:
        # Anki updates a note only from a newer one. A file's own time gives that, and the same bytes each run.
        changed = max((file.stat().st_mtime for file in inputs), default=time.time())
        selected = replace(selected, questions=_usable(selected.questions), changed=int(changed))
        # No file is replaced until all are written, as a new worksheet beside an old key would be marked wrongly.
        with ExitStack() as stack:
            for target, content in zip(targets, chosen.contents(selected, named), strict=True):
                scratch = stack.enter_context(replacing(target))
                scratch.write_bytes(content.encode() if isinstance(content, str) else content)
        for target in targets[1:]:
            log.warning("The answer key is in %s.", target)

    return write


def _usable(questions: Sequence[Question]) -> list[Question]:
    if stale := sum(question.stale and question.status != "rejected" for question in questions):
        log.warning("Left out %d stale questions: what they rest on has changed. Accept one to keep it.", stale)
    return [question for question in questions if question.is_usable]


def export(
    map: Map,
    output: Place,
    *,
    format: str | None = None,
    filters: Filters | None = None,
    ids: Collection[str] | None = None,
    force: bool = False,
) -> list[Question] | list[Fact]:
    """Write the map's questions or facts to a file, and return them. Rejected and stale ones are left out.

    With `ids`, only the questions that have one of them are written.
    """
    store = open_store(map)
    write = prepare_export(store, output, format, force=force)
    concept_map = store.load()
    filters = filters or Filters()
    scope = Scope(concept_map, filters)
    if choose_format(Path(output), format).of_the_map:
        filters.allow("section", "term", "relation", what="a map")
        part = Selected(concept_map, scope)
        if not part.facts:
            raise RequestError("No fact of the map matches the filters. Widen them.")
        write(part)
        return part.facts
    if not Scope(concept_map, Filters(kind=filters.kind)).for_quizzes():
        raise RequestError(f"{store} has no questions yet. Write them with `askmap ask {store}`.")
    selected = scope.for_quizzes()
    if filters.objective:
        from askmap.api.objectives import for_objectives

        selected = for_objectives(selected, store, concept_map, scope, filters)
    questions = _usable(selected if ids is None else [item for item in selected if item.id in ids])
    if not questions:
        raise RequestError("No question that is neither rejected nor stale matches the filters. Widen them.")
    write(Selected(concept_map, scope, questions))
    return questions
