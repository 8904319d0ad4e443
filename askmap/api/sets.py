"""Put a named set together by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askmap.api.places import Map, open_store
from askmap.core.errors import RequestError
from askmap.core.records import Question, QuestionSet, now
from askmap.kg import ConceptMap, Filters, Scope
from askmap.kg.filters import each
from askmap.kg.typing_in import typed


def name_of_set(name: str) -> str:
    if not name.strip():
        raise RequestError("A set needs a name. Give one, such as “week 3”.")
    return typed(name, "A set's name")


def save_set(map: Map, name: str, ids: Sequence[str]) -> list[Question]:
    """Make the set hold these questions, in this order."""
    name = name_of_set(name)

    def step(concept_map: ConceptMap) -> Iterator[QuestionSet]:
        if unknown := [id for id in each(ids) if id not in concept_map.questions]:
            raise RequestError(f"No question has the id {unknown[0]!r}. `askmap query MAP questions` lists the ids.")
        members = tuple(concept_map.questions[id] for id in dict.fromkeys(each(ids)))
        yield replace(concept_map.sets.get(name, QuestionSet(name, now(), ())), questions=members, arranged=True)

    return Scope(open_store(map).record(step), Filters(set=name)).questions()


def rename_set(map: Map, name: str, new_name: str) -> None:
    new_name = name_of_set(new_name)

    def step(concept_map: ConceptMap) -> Iterator[QuestionSet]:
        saved = _find(concept_map, name)
        if new_name != saved.name:
            if new_name in concept_map.sets:
                raise RequestError(f"There is already a set “{new_name}”. Choose another name.")
            yield replace(saved, name=new_name)
            yield replace(saved, deleted=True)

    open_store(map).record(step)


def delete_set(map: Map, name: str) -> None:
    """Its questions stay in the map."""
    open_store(map).record(lambda concept_map: [replace(_find(concept_map, name), deleted=True)])


def _find(concept_map: ConceptMap, name: str) -> QuestionSet:
    Scope(concept_map, Filters(set=[name]))
    return concept_map.sets[name.strip()]
