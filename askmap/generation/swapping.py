"""Other wrong choices for a question, for a teacher to pick from."""

from collections.abc import Iterator
from dataclasses import dataclass

from askmap.core.records import Fact, Question
from askmap.core.text import stems
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.siblings import Siblings, senses
from askmap.templates.definitions import as_description, named, state_meaning

_NEIGHBOURS = 16


@dataclass(frozen=True)
class Distractor:
    """A wrong choice, and what to tell a student who picks it."""

    choice: str
    feedback: str


class Swapper:
    """Comparing all of a book's terms is slow, so it is done again only for a key whose own meaning has changed."""

    def __init__(self, concept_map: ConceptMap, models: Models) -> None:
        self._map, self._models, self._siblings = concept_map, models, Siblings(concept_map, models)

    def suggest(self, question: Question, concept_map: ConceptMap) -> Iterator[Distractor]:
        """Terms if the key is a term, and their meanings if it is a meaning. The most tempting come first."""
        terms = [concept_map.terms[name] for name in question.terms if name in concept_map.definitions]
        keyed = next((term for term in terms if question.answer.lower() in map(str.lower, term.names)), None)
        subject = keyed or next(iter(terms if question.category == "definition" else ()), None)
        meanings = senses(concept_map.definitions[subject.term]) if subject and question.choices else []
        if meanings and not (self._map.index is concept_map.index and self._is_unchanged(meanings[0], concept_map)):
            self._map, self._siblings = concept_map, Siblings(concept_map, self._models)
        seen, kinship = set(map(stems, (*question.choices, *question.accepted_answers))), self._siblings.kinship
        for other in self._alike(meanings[0]) if meanings else ():
            term = self._map.terms[other.start]
            choice = term.spelling if keyed else as_description(other)
            if (
                choice
                and stems(choice) not in seen
                and self._is_unchanged(other, concept_map)
                and not kinship.could_be_true(meanings[0], other)
                and not kinship.says(other.start, question.question if keyed else question.answer)
            ):
                seen.add(stems(choice))
                yield Distractor(choice, state_meaning(term, other) if keyed else f"That describes {named(term)}.")

    def _alike(self, key: Fact) -> list[Fact]:
        near = self._siblings.neighbours(key, _NEIGHBOURS)
        return sorted(near, key=lambda other: -self._siblings.likeness(key, other))

    def _is_unchanged(self, fact: Fact, now: ConceptMap) -> bool:
        then, name = self._map, fact.start
        return then.terms.get(name) == now.terms.get(name) and then.definitions.get(name) == now.definitions.get(name)
