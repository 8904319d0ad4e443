"""The questions that a page's filters select. The list, the export and the practice share it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from askmap.core.errors import RequestError
from askmap.core.records import Objective, Question
from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.focus import focus_on_facts
from askmap.review.outline import outline_of

_OBJECTIVES = 40
_FIELDS = ("set", "section", "objective", "term", "kind", "status", "facts", "words")


def is_to_check(question: Question) -> bool:
    return question.stale and question.status != "rejected"


# Beside the stored statuses, the menu has these.
_STATES: dict[str, Callable[[Question], bool]] = {
    "stale": is_to_check,
    "kept": lambda question: question.status in ("accepted", "edited"),
    "": lambda question: question.status != "rejected",
}


class Selection:
    def __init__(self, concept_map: ConceptMap, given: Mapping[str, str]) -> None:
        self._map = concept_map
        self.query = {name: value for name in _FIELDS if (value := given.get(name, "").strip())}
        self.outline = outline_of(concept_map.index)
        self.facts = self.query.get("facts", "").split()
        self.objective: Objective | None = concept_map.objectives.get(self.query.get("objective", ""))
        if "objective" in self.query and not self.objective:
            raise RequestError("That objective is no longer in the map. Choose another.")
        self._status = self.query.get("status", "")
        stored = ("set", "section", "term", "kind", *["status"] * (self._status not in _STATES))
        self.filters = Filters(**{name: self.query[name] for name in stored if name in self.query})
        standing = [id for id in self.facts if id in concept_map.facts]
        self.scope = Scope(concept_map, self.filters, focus_on_facts(standing, concept_map) if self.facts else None)

    @cached_property
    def questions(self) -> list[Question]:
        """A quiz shows its rejected questions too, each with its replacement."""
        found = self.scope.questions() if self._status == "stale" else self.scope.for_quizzes()
        if self._status in _STATES and (self._status or "set" not in self.query):
            found = list(filter(_STATES[self._status], found))
        for word in self.query.get("words", "").casefold().split():
            found = [item for item in found if word in f"{item.question} {item.answer}".casefold()]
        if self.objective:
            serving = {id for id, _ in self.objective.fits}
            found = [item for item in found if item.id in serving or item.objective == self.objective.text]
        return found

    @property
    def menus(self) -> dict[str, Any]:
        """The book's objectives are offered once a section is chosen, if they are many."""
        every, sections = self._map.objectives.values(), self.scope.sections
        near = [item for item in every if item.section in sections or item.origin == "user" or item is self.objective]
        offered = near if sections or len(every) > _OBJECTIVES else every
        return {
            "sets": [(name, name) for name in self._map.sets],
            "objectives": [(item.id, item.text) for item in offered],
            "needs_section": bool(every) and not offered and not sections,
        }
