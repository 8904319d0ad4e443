"""The first page of a map: which objectives and key terms have questions."""

from collections import defaultdict
from dataclasses import dataclass, field

from flask import Blueprint, request

from askmap.core.records import Objective, Term
from askmap.review.context import current, show
from askmap.review.outline import outline_of
from askmap.tutor.dialogue import can_be_practised

pages = Blueprint("coverage", __name__)


@dataclass
class Tally:
    """Each term and objective comes with the number of its usable questions."""

    terms: list[tuple[Term, int]] = field(default_factory=list)
    objectives: list[tuple[Objective, int]] = field(default_factory=list)
    questions: int = 0
    kept: int = 0

    @property
    def covered_terms(self) -> int:
        return sum(1 for _, count in self.terms if count)

    @property
    def covered_objectives(self) -> int:
        return sum(1 for _, count in self.objectives if count)


@pages.get("/")
def coverage() -> str:
    concept_map = current()
    outline, book = outline_of(concept_map.index), concept_map.book
    chapter_of, whole, chapters = outline.chapter_of, Tally(), defaultdict[str | None, Tally](Tally)
    usable = {id: item for id, item in concept_map.questions.items() if can_be_practised(item)}
    asked = defaultdict[str, int](int)
    for question in usable.values():
        for name in question.terms:
            asked[name] += 1
        for tally in (whole, chapters[chapter_of.get(question.evidence[0].section)]):
            tally.questions += 1
            tally.kept += question.status != "new"
    whole.terms = [(term, asked[name]) for name, term in concept_map.terms.items()]
    whole.objectives = [(item, sum(id in usable for id, _ in item.fits)) for item in concept_map.objectives.values()]
    for pair in whole.terms:
        chapters[chapter_of.get(pair[0].section or "")].terms.append(pair)
    for aim in whole.objectives:
        chapters[chapter_of.get(aim[0].section or "")].objectives.append(aim)
    listed = [item for item in outline.chapters if (row := chapters[item.id]).terms or row.questions or row.objectives]
    chosen = book.section.get(request.args.get("chapter", "")) or next(iter(listed), None)
    return show("coverage.html", whole=whole, chapters=chapters, listed=listed, chosen=chosen)
