"""Record a teacher's decision on a question, or take a step back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, get_args

from askmap.api.places import Map, open_store
from askmap.core.errors import RequestError
from askmap.core.records import Decision, Entry, Evidence, Fact, Question, QuestionSet, Term, Undo
from askmap.generation import replacements
from askmap.kg import ConceptMap
from askmap.kg.filters import find_section
from askmap.kg.history import Step, reversal
from askmap.kg.question_edits import deciding, edit_question, own_question, with_distractor, with_help

Verdict = Literal["accept", "reject", "edit"]


def decide(
    map: Map,
    id: str,
    action: Verdict,
    *,
    question: str | None = None,
    answer: str | None = None,
    choices: Sequence[str] | None = None,
    accepted_answers: Sequence[str] | None = None,
    hints: Sequence[str] | None = None,
    explanation: str | None = None,
    refill: bool = True,
) -> Question | Fact | Term:
    """Accept or reject a question, fact or term, or edit a question. Returns the record as it is now.

    With `refill`, each set that loses a question gets its best spare.
    """
    if action not in get_args(Verdict):
        raise RequestError(f"There is no action {action!r}. Choose from: {', '.join(get_args(Verdict))}.")
    changes = question, answer, choices, accepted_answers, hints, explanation
    if (action == "edit") != any(change is not None for change in changes):
        raise RequestError("An edit, and only an edit, takes a new --question, --answer or --choice.")

    def step(concept_map: ConceptMap) -> Iterator[Entry]:
        record = _find(concept_map, id)
        if isinstance(record, Question):
            edited = edit_question(record, question, answer, choices)
            decision = deciding(concept_map, with_help(edited, accepted_answers, hints, explanation), action)
        elif action == "edit":
            raise RequestError(f"{id} is not a question. `decide` can only accept or reject a term or a fact.")
        else:
            decision = Decision.on(record, action)
        yield decision
        if action == "reject" and refill:
            yield from _refilled_sets(concept_map, concept_map.with_log([decision]))

    return _find(open_store(map).record(step), id)


def add_question(
    map: Map,
    question: str,
    answer: str,
    *,
    section: str,
    distractors: Sequence[str] = (),
    accepted_answers: Sequence[str] = (),
    hints: Sequence[str] = (),
    explanation: str = "",
    evidence: str | None = None,
) -> Question:
    """Add a question of your own to a section. `evidence` is a sentence of the book that backs its key."""

    def step(concept_map: ConceptMap) -> Iterator[Decision]:
        home = find_section(concept_map.book, section)
        found = concept_map.index.places.get(evidence.strip(), []) if evidence else [Evidence(home.id, home.title)]
        if not found:
            raise RequestError("The book has no such sentence. Give the evidence word for word, or leave it out.")
        cited = next((item for item in found if home in concept_map.book.lineage(item.section)), found[0])
        own = own_question(concept_map, question, answer, distractors, cited)
        # Its writer vouches for it, though they may have corrected a fact of its sentence.
        own = replace(own, stale=concept_map.grounds.fault(own) is not None)
        yield deciding(concept_map, with_help(own, accepted_answers, hints, explanation), "add")

    after = open_store(map).record(step)
    return after.questions[after.decisions[-1].record.id]


def swap_distractor(map: Map, id: str, old: str, new: str, *, feedback: str = "") -> Question:
    """Put a wrong choice in the place of another. `feedback` is for a student who picks it."""

    def step(concept_map: ConceptMap) -> Iterator[Decision]:
        if not isinstance(question := _find(concept_map, id), Question):
            raise RequestError(f"{id} is not a question. `askmap query MAP questions` lists the ids.")
        yield deciding(concept_map, with_distractor(question, old, new, feedback), "edit")

    after = open_store(map).record(step)
    return after.questions[after.decisions[-1].record.id]


def undo(map: Map, step: str | None = None) -> str:
    """Take back the latest step, or the one that was saved at the time `step`. Returns what it did, in words."""
    return _reverse(map, step, redo=False).summary


def redo(map: Map, step: str | None = None) -> str:
    """Restore a step that was undone."""
    return _reverse(map, step, redo=True).summary


def _reverse(map: Map, id: str | None, *, redo: bool) -> Step:
    after = open_store(map).record(lambda concept_map: [reversal(concept_map.steps, id, redo=redo)])
    last = after.log[-1]
    return next(step for step in reversed(after.steps) if isinstance(last, Undo) and step.id == last.step)


def _refilled_sets(before: ConceptMap, after: ConceptMap) -> Iterator[QuestionSet]:
    """Each set that has just lost a question, with a spare in its place if one fits."""
    for saved in after.sets.values():
        now_in = [after.questions[question.id] for question in saved.questions]
        spares = [after.questions[id] for id in saved.spares if id in after.questions]
        members = list(now_in)
        for place, item in enumerate(now_in):
            if not item.is_usable and before.questions[item.id].is_usable:
                members[place] = next(replacements(members, item, spares, after), item)
        if members != now_in:
            yield replace(saved, questions=tuple(members))


def _find(concept_map: ConceptMap, id: str) -> Question | Fact | Term:
    """A candidate that a check dropped can be found too, so that a teacher may overrule the check."""
    id, concepts = id.strip().lower(), concept_map.concepts
    if id in concepts.every_term:
        return concepts.survivor(id)
    dropped = (item.question for item in concept_map.candidates if item.question.id == id)
    if found := concepts.corrected_facts.get(id) or concept_map.questions.get(id) or next(dropped, None):
        return found
    raise RequestError(f"Nothing in the map has the id {id!r}. `askmap query MAP questions` lists the ids.")
