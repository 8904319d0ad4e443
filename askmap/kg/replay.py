"""A map's questions, with the teacher's decisions replayed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from askmap.core.records import Action, Candidate, Decision, Question, QuestionSet, Status
from askmap.kg.book_index import BookIndex
from askmap.kg.concepts import Concepts
from askmap.kg.doubts import quotes_in
from askmap.kg.grounds import Grounds

_STATUS: dict[Action, Status] = {"accept": "accepted", "reject": "rejected", "edit": "edited", "add": "accepted"}


class Replayed(NamedTuple):
    """`fault` says why the question is stale, if it is."""

    question: Question
    fault: str | None


class Written:
    """The questions that passed the checks, by id: as `stored`, and as `shown` where nothing is decided."""

    def __init__(self, candidates: Iterable[Candidate], served: Mapping[str, str], index: BookIndex) -> None:
        self.served, self._index = served, index
        self.stored = {item.question.id: item.question for item in candidates if item.rejected_by is None}
        if served:
            self.stored |= {
                id: replace(item, objective=served.get(id)) for id, item in self.stored.items() if not item.role
            }
        untouched = Grounds(index, Concepts(index, ()))
        self.shown = {id: self.show(question, untouched) for id, question in self.stored.items()}
        self._rests_on = {
            id: frozenset((*item.all_facts, *item.terms, *(evidence.text for evidence in item.evidence)))
            for id, item in self.stored.items()
        }

    @cached_property
    def _quotes(self) -> list[tuple[str, frozenset[str]]]:
        return [(id, quote) for id, item in self.stored.items() for quote in quotes_in(item).values()]

    def touched_by(self, concepts: Concepts) -> set[str]:
        """The ids of those that decisions on terms and facts may have changed."""
        if not concepts.verdicts:
            return set()
        changed = concepts.changed
        found = {id for id, grounds in self._rests_on.items() if not changed.isdisjoint(grounds)}
        if concepts.doubts.grounds:
            found |= {id for id, quote in self._quotes if concepts.doubts.on_quote(quote)}
        return found

    def show(self, question: Question, grounds: Grounds, *, vouched: bool = False) -> Replayed:
        concepts = grounds.concepts
        # Vouching cannot mend a second key.
        fault = grounds.twin_fault(question) if vouched else grounds.fault(question)
        shown = replace(
            question,
            accepted_answers=self._accepted(question, concepts),
            evidence=tuple(grounds.cite(item, question) for item in question.evidence),
            terms=concepts.names_now(question.terms),
            hints=concepts.doubts.sound_hints(question),
            choice_evidence=tuple(map(grounds.relocate, question.choice_evidence)),
            anchor=question.anchor and grounds.relocate(question.anchor),
            objective=question.objective or self.served.get(question.id),
            stale=fault is not None,
        )
        return Replayed(shown, fault)

    def _accepted(self, question: Question, concepts: Concepts) -> tuple[str, ...]:
        """Where the key is a term, the names that the teacher gave it or took from it count too."""
        for term in filter(None, map(concepts.once_named, question.terms if question.typed else ())):
            original = self._index.terms.get(term.id, term)
            if term.names != original.names and question.answer.lower() in map(str.lower, term.names):
                added = [name for name in term.names if name not in original.names]
                kept = [name for name in question.accepted_answers if name in term.names or name not in original.names]
                return tuple(dict.fromkeys((question.answer, *kept, *added)))
        return question.accepted_answers


def replay(
    written: Written, sets: Iterable[QuestionSet], decisions: Sequence[Decision], grounds: Grounds
) -> dict[str, Replayed]:
    found = {id: written.stored[id] for id in written.touched_by(grounds.concepts)}
    for saved in sets:
        found |= {question.id: replace(question, status="new") for question in saved.questions}
    vouched: dict[str, Decision] = {}
    for decision in decisions:
        if question := decision.question:
            keeps_edit = decision.action == "accept" and question.status == "edited"
            found[question.id] = replace(question, status="edited" if keeps_edit else _STATUS[decision.action])
            # To accept or edit a question that is already stale is to vouch for it.
            if question.stale and decision.action != "reject":
                vouched[question.id] = decision
        elif decision.action not in ("accept", "add"):
            vouched = {id: item for id, item in vouched.items() if not _bears_on(decision, found[id], grounds)}
    # A snapshot shows a merged term by its new name, which would hide what the question was written about.
    found |= {id: replace(found[id], terms=written.stored[id].terms) for id in found.keys() & written.stored.keys()}
    # One who vouched for a question beside its evidence has not vouched for it without.
    confirmed = {id for id, decision in vouched.items() if not decision.given or grounds.gives(found[id])}
    return written.shown | {id: written.show(item, grounds, vouched=id in confirmed) for id, item in found.items()}


def _bears_on(decision: Decision, question: Question, grounds: Grounds) -> bool:
    if decision.fact:
        return question.touches(decision.fact)
    concepts = grounds.concepts
    return concepts.name_now(decision.summary) in concepts.names_now(grounds.terms_of(question))
