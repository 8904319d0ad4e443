"""The concept map: what was derived from a book, seen through the teacher's decisions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from askmap.core.book import Book
from askmap.core.ids import objective_id
from askmap.core.records import (
    Candidate,
    Decision,
    Entry,
    Evidence,
    Fact,
    Objective,
    Qud,
    Question,
    QuestionSet,
    Sentence,
    Term,
    Undo,
)
from askmap.core.verbs import opens_with_verb
from askmap.kg.book_index import BookIndex
from askmap.kg.concepts import Concepts
from askmap.kg.doubts import Doubts
from askmap.kg.grounds import Grounds
from askmap.kg.history import Step, in_force, steps_of
from askmap.kg.replay import Replayed, Written, replay

if TYPE_CHECKING:
    import networkx as nx

# The views that only a decision on a term or a fact changes.
_OF_CONCEPTS = ("concepts", "grounds", "introductions", "sentence_at", "defining")


@dataclass(frozen=True)
class ConceptMap:
    """The fields hold what is stored. `sentences`, `terms`, `facts` and `questions` have the log replayed on them.

    `fingerprint` is a digest of all that the map was built from.
    """

    book: Book
    derived_sentences: tuple[Sentence, ...] = ()
    derived_terms: tuple[Term, ...] = ()
    derived_facts: tuple[Fact, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    log: tuple[Entry, ...] = ()
    stored_objectives: tuple[Objective, ...] = ()
    quds: tuple[Qud, ...] = ()
    fingerprint: str = ""

    @cached_property
    def objectives(self) -> dict[str, Objective]:
        """By id: the teacher's, and then the book's."""
        listing = (block for block in self.book.blocks if block.role == "objective" and not block.text.endswith(":"))
        # The introduction to a chapter may list its sections where others list objectives.
        titles = {section.title.lower() for section in self.book.sections}
        listing = (block for block in listing if block.text.lower() not in titles or opens_with_verb(block.text))
        own = [Objective(objective_id(item.text, item.section), item.text, "book", item.section) for item in listing]
        listed = [item for item in self.stored_objectives if item.origin == "user"]
        stored = {item.id: item for item in self.stored_objectives}
        return {item.id: stored.get(item.id, item) for item in (*listed, *own)}

    @cached_property
    def steps(self) -> list[Step]:
        return steps_of(self.log)

    @cached_property
    def decisions(self) -> list[Decision]:
        """Those that are not undone."""
        return [entry for entry in in_force(self.log) if isinstance(entry, Decision)]

    @cached_property
    def sets(self) -> dict[str, QuestionSet]:
        latest = {entry.name: entry for entry in in_force(self.log) if isinstance(entry, QuestionSet)}
        return {name: saved for name, saved in latest.items() if not saved.deleted}

    @cached_property
    def index(self) -> BookIndex:
        return BookIndex(self.book, self.derived_sentences, self.derived_terms, self.derived_facts)

    @cached_property
    def concepts(self) -> Concepts:
        return Concepts(self.index, [decision for decision in self.decisions if not decision.question])

    @cached_property
    def grounds(self) -> Grounds:
        return Grounds(self.index, self.concepts)

    @property
    def sentences(self) -> Sequence[Sentence]:
        return self.concepts.sentences

    @property
    def terms(self) -> dict[str, Term]:
        return self.concepts.terms

    @property
    def facts(self) -> dict[str, Fact]:
        return self.concepts.facts

    @property
    def corrected_facts(self) -> dict[str, Fact]:
        return self.concepts.corrected_facts

    @property
    def definitions(self) -> dict[str, list[Fact]]:
        return self.concepts.definitions

    @property
    def doubts(self) -> Doubts:
        return self.concepts.doubts

    @property
    def graph(self) -> nx.MultiDiGraph[str]:
        """Terms by name, with an edge, keyed by the fact's id, to each term that a fact's end names."""
        return self.concepts.graph

    @cached_property
    def introductions(self) -> dict[str, list[Evidence]]:
        """The sentences in which each term, by its name, is marked."""
        found = defaultdict(list)
        for sentence in self.sentences:
            for name in sentence.marked:
                found[name].append(sentence.evidence)
        return dict(found)

    def introductions_of(self, name: str) -> list[Sentence]:
        """The sentences that mark the term and explain it."""
        marking = (self.sentence_at[evidence] for evidence in self.introductions.get(name, ()))
        return [sentence for sentence in marking if name in sentence.introduces]

    @cached_property
    def sentence_at(self) -> dict[Evidence, Sentence]:
        return {sentence.evidence: sentence for sentence in self.sentences}

    @cached_property
    def defining(self) -> set[Evidence]:
        """The sentences and glossary entries that define a term."""
        found = {item for fact in self.derived_facts if fact.relation == "definition" for item in fact.evidence}
        return found | {
            sentence.evidence
            for sentence in self.sentences
            if not self.definitions.keys().isdisjoint(sentence.introduces)
        }

    @cached_property
    def questions(self) -> dict[str, Question]:
        """By id. One that a teacher has decided on, or put in a set, keeps the wording that they saw."""
        return {id: item.question for id, item in self._replayed.items()}

    def fault_of(self, id: str) -> str | None:
        """Why this question is stale, if it is."""
        return self._replayed[id].fault

    @cached_property
    def _replayed(self) -> dict[str, Replayed]:
        return replay(self.written, self.sets.values(), self.decisions, self.grounds)

    @cached_property
    def written(self) -> Written:
        return Written(self.candidates, self.served, self.index)

    @cached_property
    def served(self) -> dict[str, str]:
        """For a question's id, the objective that it serves best. A teacher's counts before the book's."""
        links = [
            (item.origin == "user", fit, id, item.text) for item in self.objectives.values() for id, fit in item.fits
        ]
        return {id: text for *_, id, text in sorted(links)}

    def is_stale(self, decision: Decision) -> bool:
        """Whether the book no longer gives the record that was decided on."""
        if decision.question:
            return self.questions[decision.question.id].stale
        return decision.record.id not in (self.concepts.every_term if decision.term else self.corrected_facts)

    def with_log(self, new: Sequence[Entry]) -> ConceptMap:
        """It starts with what was worked out here and still holds, so a step costs much the same in any book."""
        if not new:
            return self
        shared = ["index", "objectives", "served", "written"]
        undone = {entry.step for entry in new if isinstance(entry, Undo)}
        changed = (*new, *(entry for entry in self.log if entry.time in undone))
        if not any(isinstance(entry, Decision) and not entry.question for entry in changed):
            shared += _OF_CONCEPTS
        return self._sharing(replace(self, log=(*self.log, *new)), shared)

    def with_candidates(self, new: Iterable[Candidate]) -> ConceptMap:
        """One that has the id of an earlier candidate takes its place."""
        candidates = tuple({item.question.id: item for item in (*self.candidates, *new)}.values())
        return self._sharing(replace(self, candidates=candidates), ["index", "objectives", "served", *_OF_CONCEPTS])

    def with_objectives(self, new: Iterable[Objective]) -> ConceptMap:
        objectives = tuple({item.id: item for item in (*self.stored_objectives, *new)}.values())
        return self._sharing(replace(self, stored_objectives=objectives), ["index", *_OF_CONCEPTS])

    def _sharing(self, later: ConceptMap, views: Iterable[str]) -> ConceptMap:
        vars(later).update({name: vars(self)[name] for name in views if name in vars(self)})
        return later
