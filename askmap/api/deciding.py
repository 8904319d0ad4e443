"""Record a teacher's decision."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import get_args

from askmap.api.places import Place, map_file
from askmap.core.errors import RequestError
from askmap.core.records import Action, Decision, Fact, Question, QuestionSet, Term
from askmap.generation import with_replacement
from askmap.kg import ConceptMap

_TERM_WORDS = 5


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
    decided = replace(concept_map, log=(*concept_map.log, decision))
    store.add(log=[decision, *(_refilled_sets(concept_map, decided) if action == "reject" else ())])
    return decided.questions.get(record.id, record)


def _refilled_sets(before: ConceptMap, after: ConceptMap) -> Iterator[QuestionSet]:
    """Each set that has just lost a question, with a spare in its place if one fits."""
    for saved in after.sets.values():
        now_in = [after.questions[question.id] for question in saved.questions]
        lost = [item for item in now_in if not item.is_usable and before.questions[item.id].is_usable]
        spares = [after.questions[id] for id in saved.spares if id in after.questions]
        members = now_in
        for question in lost:
            members = with_replacement(members, question, spares, after)
        if members != now_in:
            yield replace(saved, time=now(), questions=tuple(members))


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
    if old.pairs and answer is not None:
        raise RequestError(f"{old.id} is a matching question, whose pairs are its key. Reject it if one is wrong.")
    if old.kind == "verification" and answer not in (None, "Yes", "No"):
        raise RequestError(f"{old.id} is a verification question. Its answer is Yes or No.")
    new = replace(old, question=text or old.question)
    if answer is not None and answer != old.answer:
        # The aliases, hints, feedback and explanation belonged to the old key.
        swapped = (
            old.choices
            if answer in old.choices
            else tuple(answer if choice == old.answer else choice for choice in old.choices)
        )
        new = replace(new, answer=answer, accepted_answers=(answer,), choices=swapped, hints=(), explanation="")
        new = replace(new, feedback=(), typed=old.typed and len(answer.split()) <= _TERM_WORDS)
    if choices is not None:
        if not old.choices:
            raise RequestError(f"{old.id} is a {old.kind} question, which has no choices. Leave out --choice.")
        if new.answer not in choices or len(set(choices)) < max(len(choices), 2):
            raise RequestError(f"Give two or more different choices, with the answer {new.answer!r} among them.")
        said = dict(zip(new.choices, new.feedback, strict=False))
        # The hints rule choices out, so they hold only for the choices that they were written for.
        hints = new.hints if set(choices) == set(new.choices) else new.hints[:1]
        feedback = tuple(said.get(choice, "") for choice in choices) if said else ()
        new = replace(new, choices=tuple(choices), feedback=feedback, hints=hints, choice_facts=(), choice_evidence=())
    return new
