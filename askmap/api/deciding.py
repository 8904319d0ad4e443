"""Record a teacher's decision."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import get_args

from askmap.api.places import Place, map_file
from askmap.core.errors import RequestError
from askmap.core.records import Action, Decision, Fact, Question, Term
from askmap.kg import ConceptMap


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def decide(
    map: Place,
    id: str,
    action: Action,
    *,
    question: str | None = None,
    answer: str | None = None,
    choices: Sequence[str] | None = None,
) -> Question | Fact | Term:
    """Accept or reject a question, fact or term, or edit a question. Returns the record as it is now."""
    if action not in get_args(Action):
        raise RequestError(f"There is no action {action!r}. Choose from: {', '.join(get_args(Action))}.")
    if (action == "edit") != any(change is not None for change in (question, answer, choices)):
        raise RequestError("An edit, and only an edit, takes a new --question, --answer or --choice.")
    store = map_file(map)
    concept_map = store.load()
    record = _find(concept_map, id.strip().lower())
    if action == "edit":
        if not isinstance(record, Question):
            raise RequestError(f"{id} is not a question. A term or a fact can be accepted or rejected, not edited.")
        record = _edit(record, question, answer, choices)
    decision = Decision.on(record, action, now())
    store.add(log=[decision])
    return replace(concept_map, log=(*concept_map.log, decision)).questions.get(record.id, record)


def _find(concept_map: ConceptMap, id: str) -> Question | Fact | Term:
    """A candidate that a check dropped can be found too, so that a teacher may overrule the check."""
    records: list[Question | Fact | Term] = [
        *concept_map.questions.values(),
        *(candidate.question for candidate in concept_map.candidates),
        *concept_map.derived_facts,
        *concept_map.derived_terms,
    ]
    for record in records:
        if record.id == id:
            return record
    raise RequestError(f"Nothing in the map has the id {id!r}. `askmap query MAP questions` lists the ids.")


def _edit(old: Question, text: str | None, answer: str | None, choices: Sequence[str] | None) -> Question:
    if any(value is not None and not value.strip() for value in (text, answer, *(choices or ()))):
        raise RequestError("A question, an answer or a choice cannot be empty. To drop the question, reject it.")
    new = replace(old, question=text or old.question)
    if answer is not None and answer != old.answer:
        # The aliases, hints and explanation belonged to the old key.
        swapped = (
            old.choices
            if answer in old.choices
            else tuple(answer if choice == old.answer else choice for choice in old.choices)
        )
        new = replace(new, answer=answer, accepted_answers=(answer,), choices=swapped, hints=(), explanation="")
    if choices is not None:
        if not old.choices:
            raise RequestError(f"{old.id} is a {old.kind} question, which has no choices. Leave out --choice.")
        if new.answer not in choices or len(set(choices)) < max(len(choices), 2):
            raise RequestError(f"Give two or more different choices, with the answer {new.answer!r} among them.")
        new = replace(new, choices=tuple(choices), choice_facts=())
    return new
