"""A section of the book, with its guiding questions in the margin."""

from flask import Blueprint, request
from werkzeug.wrappers import Response

from askmap import api
from askmap.core.book import Section
from askmap.export.reading import parts_of
from askmap.export.selected import Selected
from askmap.kg import ConceptMap, Filters, Scope, Store
from askmap.review.cards import seen
from askmap.review.context import address, current, field, opened, show, start_job, store
from askmap.review.jobs import Job
from askmap.review.outline import outline_of

pages = Blueprint("reading", __name__)


def guided(concept_map: ConceptMap, section: Section, source: Store) -> Selected:
    """A chapter's own text, such as its introduction, is read apart from its sections."""
    book, scope = concept_map.book, Scope(concept_map, Filters(section=section.id))
    scope.sections = {id for id in scope.sections if book.home(id) == section.id}
    standing = (item for item in concept_map.questions.values() if item.anchor and item.is_usable)
    return Selected(
        concept_map, scope, [item for item in standing if item.is_anchored_in(scope.sections)], source.files
    )


@pages.get("/reading")
def read() -> str:
    concept_map = current()
    outline, wanted = outline_of(concept_map.index), request.args.get("section", "")
    sections = outline.sections
    ids = [section.id for section in sections]
    # A chapter opens at its first section that has text.
    wanted = outline.parts[wanted][0].id if wanted in outline.parts else concept_map.book.home(wanted)
    place = ids.index(wanted) if wanted in ids else 0
    selected = guided(concept_map, sections[place], store()) if sections else None
    parts = parts_of(selected) if selected else []
    for part in parts:
        # The page has the first heading itself.
        part.level = min(part.level + 1, 6)
    return show(
        "reading.html",
        outline=outline,
        section=sections[place] if sections else None,
        earlier=sections[place - 1] if place else None,
        later=sections[place + 1] if place + 1 < len(sections) else None,
        parts=parts,
        count=len(selected.questions) if selected else 0,
        seen=seen,
    )


@pages.post("/reading")
def guide() -> Response:
    target, section = opened(), field("section")
    result = address("reading", section=section)

    def work(job: Job) -> None:
        written = api.guide(target.store, filters=Filters(section=section), progress=job.progress)
        job.notes += filter(None, [written.shortfall])
        job.result = f"{result}&job={job.id}"
        target.warm()

    return start_job("Writing guiding questions", work)
