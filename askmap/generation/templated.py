"""Word the plans that templates can: definitions, prompts, multiple choice, hints and cloze."""

from collections.abc import Callable
from dataclasses import replace

from askmap.core.ids import digest
from askmap.core.records import Fact, Kind, Question, Term
from askmap.core.text import capitalise, stems
from askmap.generation.drafts import Draft
from askmap.generation.leaks import leaked
from askmap.generation.passages import Passages
from askmap.generation.siblings import Siblings
from askmap.kg import ConceptMap
from askmap.planner import Plan
from askmap.templates.cloze import blank_out
from askmap.templates.definitions import ask_meaning, ask_term, state_meaning
from askmap.templates.hints import ask_end, state_fact


def new_question(plan: Plan, text: str, answer: str, explanation: str, key_term: Term | None = None) -> Question:
    others = [name for name in key_term.names if name.lower() != answer.lower()] if key_term else []
    facts = (plan.fact.id,) if plan.fact else ()
    return Question(
        plan.id,
        plan.kind,
        text,
        answer,
        (answer, *others),
        explanation=explanation,
        evidence=plan.evidence,
        facts=facts,
        terms=plan.terms,
    )


def uncapitalise_term(question: str, term: Term) -> str:
    """A term that opened its sentence must lose its capital inside a question."""
    for name in term.names:
        question = question.replace(f" {capitalise(name)}", f" {name}")
    return question


class TemplateWriter:
    def __init__(self, concept_map: ConceptMap, siblings: Siblings, passages: Passages) -> None:
        self._map, self._siblings, self._passages = concept_map, siblings, passages
        self._by_fact: dict[Kind, Callable[[Plan, Fact, Term], Draft | None]] = {
            "definition": self._definition,
            "multiple-choice": self._multiple_choice,
            "prompt": self._prompt,
            "hint": self._hint,
        }

    def write(self, plan: Plan) -> Draft | None:
        """None where no template fits, or three good distractors do not exist."""
        term = self._map.terms[plan.terms[0]]
        return self._by_fact[plan.kind](plan, plan.fact, term) if plan.fact else self._cloze(plan, term)

    def _state(self, fact: Fact) -> str:
        return state_meaning(self._map.terms[fact.start], fact)

    def _among(self, facts: list[Fact]) -> str:
        """Several definitions as one passage, so that the answerer has to tell them apart."""
        return " ".join(self._state(fact) for fact in sorted(facts, key=lambda fact: fact.id))

    def _definition(self, plan: Plan, fact: Fact, term: Term) -> Draft:
        stated = self._state(fact)
        answer = fact.wording.object + "".join(fact.end.partition(";")[1:]) if fact.wording.object else fact.end
        question = new_question(plan, ask_meaning(term, fact), answer, stated)
        passage = stated if fact.role == "glossary" else self._passages.around(fact.evidence[0])
        return Draft(replace(question, category="definition"), plan, stated, passage)

    def _prompt(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        text = ask_term(term, fact, with_choices=False, by_kind=True)
        if text is None:
            return None
        question = new_question(plan, text, term.spelling, self._state(fact), term)
        return Draft(question, plan, self._state(fact), self._among([fact, *self._siblings.neighbours(fact, 2)]), term)

    def _multiple_choice(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        wrong = self._siblings.distractors(fact, fact.wording.object or fact.end)
        if not wrong:
            return None
        alike = all(fact.wording.genus in (other.wording.genus, other.start.split()[-1]) for other in wrong)
        text = ask_term(term, fact, with_choices=True, by_kind=alike)
        if text is None:
            return None
        # Shuffled by the id, so that the key's place is even over many questions and the same on every run.
        names = (self._map.terms[other.start].spelling for other in (fact, *wrong))
        choices = sorted(names, key=lambda name: digest(plan.id, name))
        question = replace(
            new_question(plan, text, term.spelling, self._state(fact), term),
            choices=tuple(choices),
            choice_facts=tuple(other.id for other in wrong),
        )
        return Draft(question, plan, self._state(fact), self._among([fact, *wrong]), term)

    def _hint(self, plan: Plan, fact: Fact, term: Term) -> Draft | None:
        asked = ask_end(fact) if fact.role != "glossary" and self._passages.statement(fact.evidence[0]) else None
        if asked is None:
            return None
        text, answer, category = asked
        text = uncapitalise_term(text, term)
        question = replace(new_question(plan, text, answer, state_fact(fact)), category=category)
        return Draft(question, plan, state_fact(fact), self._passages.around(fact.evidence[0]))

    def _cloze(self, plan: Plan, term: Term) -> Draft | None:
        statement = self._passages.statement(plan.evidence[0])
        blanked = blank_out(statement, term) if statement else None
        if statement is None or blanked is None:
            return None
        question = new_question(plan, *blanked, statement, term)
        return Draft(question, plan, statement, self._passages.around(plan.evidence[0]), term)


def with_hints(draft: Draft, concept_map: ConceptMap) -> Question:
    """Add what a tutor can say before the answer: where to look, then how the term starts."""
    question = draft.question
    title = concept_map.book.section[question.evidence[0].section].title
    hints = (
        []
        if leaked(question.answer, title) or stems(title) <= stems(question.question)
        else [f"Think back to the section “{title}”."]
    )
    if draft.key_term and not question.choices and len(question.answer) > 3:
        hints.append(f"The answer starts with “{question.answer[0]}”.")
    return replace(question, hints=tuple(hints))
