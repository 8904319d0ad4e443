"""Other wrong choices for a question, for a teacher to pick from."""

from collections.abc import Iterator
from dataclasses import dataclass

from askmap.core.records import Fact, Question
from askmap.core.text import stems
from askmap.kg import ConceptMap
from askmap.planner.siblings import Siblings, senses
from askmap.templates.definitions import as_description, named, state_meaning

_NEIGHBOURS = 12


@dataclass(frozen=True)
class Distractor:
    """A wrong choice, and what to tell a student who picks it."""

    choice: str
    feedback: str


def other_distractors(question: Question, concept_map: ConceptMap, siblings: Siblings) -> Iterator[Distractor]:
    """Terms if the key is a term, and their meanings if it is a meaning. The most tempting come first."""
    terms = [concept_map.terms[name] for name in question.terms if name in concept_map.definitions]
    keyed = next((term for term in terms if question.answer.lower() in map(str.lower, term.names)), None)
    subject = keyed or next(iter(terms if question.category == "definition" else ()), None)
    meanings = senses(concept_map.definitions[subject.term]) if subject else []
    seen = set(map(stems, (*question.choices, *question.accepted_answers)))
    for other in _unlike(meanings[0], siblings) if meanings and question.choices else ():
        term = concept_map.terms[other.start]
        choice = term.spelling if keyed else as_description(other)
        if (
            choice
            and stems(choice) not in seen
            and not siblings.kinship.says(other.start, question.question if keyed else question.answer)
        ):
            seen.add(stems(choice))
            yield Distractor(choice, state_meaning(term, other) if keyed else f"That describes {named(term)}.")


def _unlike(key: Fact, siblings: Siblings) -> Iterator[Fact]:
    yield from (other for _, other in siblings.of(key))
    yield from (fact for fact in siblings.neighbours(key, _NEIGHBOURS) if not siblings.kinship.could_be_true(key, fact))
