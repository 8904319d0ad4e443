"""Put guiding questions into the text."""

from askmap.api.asking import Selection
from askmap.api.exporting import prepare_export
from askmap.api.places import Map, Place, open_store
from askmap.core.errors import RequestError
from askmap.core.progress import Progress, silent
from askmap.core.records import Candidate
from askmap.export import GUIDE_FORMATS
from askmap.export.selected import Selected
from askmap.generation import guide_readings
from askmap.kg import Filters, Scope
from askmap.models import ModelNames, Models
from askmap.planner.readings import readings

LEAST_WORDS = 50


def guide(
    map: Map,
    output: Place | None = None,
    *,
    every: int = 400,
    filters: Filters | None = None,
    format: str | None = None,
    force: bool = False,
    models: ModelNames | None = None,
    progress: Progress = silent,
) -> Selection:
    """Read the sections forward, and write a guiding question for about `every` words. Returns them in reading order.

    They take the place of the sections' earlier guiding questions, but for those that a teacher has decided on.
    """
    if every < LEAST_WORDS:
        raise RequestError(f"--every is the words of text to a question. Give {LEAST_WORDS} or more.")
    store, filters = open_store(map), filters or Filters()
    filters.allow("section", what="guide")
    write = prepare_export(store, output, format, force=force, formats=GUIDE_FORMATS) if output else None
    concept_map, cache = store.load(), store.cache()
    scope = Scope(concept_map, filters)
    texts = readings(concept_map.book, filter(scope.has_sentence, concept_map.sentences))
    if not texts:
        raise RequestError("The selected sections have no running text to guide. Choose others with --section.")
    quds, questions, room = guide_readings(texts, concept_map, Models(models, cache, progress), every)
    new = [Candidate(question) for question in questions if question.status == "new"]
    store.guide({*(scope.sections or concept_map.book.section), *(text.section.id for text in texts)}, quds, new, cache)
    if write:
        write(Selected(concept_map, scope, questions, store.files))
    reason = "elsewhere the author asks a question, or none passed the checks"
    return Selection(
        questions,
        f"Only {len(questions)} of {room} places got a question: {reason}." if len(questions) < room else None,
    )
