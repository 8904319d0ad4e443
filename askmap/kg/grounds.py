"""Whether what a question rests on is still in the map, and as it was."""

from dataclasses import replace

from askmap.core.records import Evidence, Question
from askmap.core.text import tokens
from askmap.kg.book_index import BookIndex
from askmap.kg.concepts import TERM_REVISION, Concepts


class Grounds:
    def __init__(self, index: BookIndex, concepts: Concepts) -> None:
        self._index, self.concepts = index, concepts

    def gives(self, question: Question) -> bool:
        """Whether the book gives the evidence, facts and terms that the question rests on, whatever was decided."""
        quoted = (*question.evidence, *question.choice_evidence, *filter(None, [question.anchor]))
        return (
            all(self._places(evidence) for evidence in quoted)
            and all(id in self.concepts.corrected_facts for id in question.all_facts)
            and all(map(self.concepts.once_named, question.terms))
        )

    def fault(self, question: Question) -> str | None:
        """Why its key may no longer be right."""
        concepts = self.concepts
        if not self.gives(question):
            return "What it rests on is no longer in the book."
        if removed := [name for name in self.terms_of(question) if concepts.name_now(name) not in concepts.terms]:
            return f"The term “{concepts.name_now(removed[0])}” was removed."
        if twin := self.twin_fault(question):
            return twin
        if self.is_outdated(question):
            facts = (concepts.corrected_facts[id] for id in question.all_facts)
            now = next((fact for fact in facts if fact.revision not in ("", *question.revisions)), None)
            said = f" It now reads “{now.start}: {'not ' * now.negated}{now.end}”." if now else ""
            return f"A fact that it rests on was corrected.{said}"
        if question.revisions != self.revisions_for(question):
            pairs = ((name, concepts.name_now(name)) for name in self.terms_of(question))
            said = next((f" “{old}” is now “{new}”." for old, new in pairs if old != new), "")
            return f"A term that it rests on was renamed or merged.{said}"
        if any(id not in concepts.facts for id in question.all_facts):
            return "A fact that it rests on was removed."
        if concepts.doubts.on_question(question):
            return "It repeats a fact that was corrected or removed."
        return None

    def twin_fault(self, question: Question) -> str | None:
        twin = self.second_key(question)
        return twin and f"The wrong choice “{twin}” is now another name for the key."

    def second_key(self, question: Question) -> str | None:
        """A wrong choice that is a name of the same term as the key."""
        for term in filter(None, map(self.concepts.once_named, question.terms if question.choices else ())):
            names = {tokens(name) for name in term.names if len(name) > 3}
            twins = [choice for choice in question.choices if choice != question.answer and tokens(choice) in names]
            if twins and tokens(question.answer) in names:
                return twins[0]
        return None

    def terms_of(self, question: Question) -> list[str]:
        """Its own, and those behind its facts and wrong choices, by the names that they had then."""
        facts = (self._index.facts.get(id) or self.concepts.original_facts.get(id) for id in question.all_facts)
        return [*question.terms, *(fact.start for fact in facts if fact)]

    def revisions_for(self, question: Question) -> tuple[str, ...]:
        return tuple(sorted({*self._fact_revisions(question), *self.concepts.term_revisions(self.terms_of(question))}))

    def is_outdated(self, question: Question) -> bool:
        """Whether one of its facts was corrected after it was written."""
        written = [revision for revision in question.revisions if not revision.startswith(TERM_REVISION)]
        return written != self._fact_revisions(question)

    def _fact_revisions(self, question: Question) -> list[str]:
        facts = (self.concepts.corrected_facts.get(id) for id in question.all_facts)
        return sorted({fact.revision for fact in facts if fact and fact.revision})

    def cite(self, evidence: Evidence, question: Question) -> Evidence:
        """The book's sentence must not seem to back a key that the teacher has changed."""
        found, concepts = self.relocate(evidence), self.concepts
        ids = (id for id in question.facts if question.revisions and id in concepts.corrected_facts)
        edited = (id for id in ids if concepts.corrected_facts[id].revision != concepts.original_facts[id].revision)
        if any(found in concepts.corrected_facts[id].evidence for id in edited):
            return replace(found, place=", ".join(filter(None, [found.place, "corrected by the teacher"])))
        return found

    def relocate(self, evidence: Evidence) -> Evidence:
        """Follow a sentence whose section was renamed or moved, or whose page has changed."""
        found = self._places(evidence) or [evidence]
        return next((item for item in found if item == evidence), found[0])

    def _places(self, evidence: Evidence) -> list[Evidence] | None:
        return self._index.places.get(evidence.text) or self.concepts.own_evidence.get(evidence.text)
