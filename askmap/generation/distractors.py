"""Turn a written question into multiple choice, with other terms or names as the wrong choices."""

import re
from dataclasses import replace

from askmap.core.records import Fact, Term
from askmap.core.text import stems
from askmap.generation.drafts import Claim, Draft
from askmap.generation.names import PERSON, Names
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.siblings import DISTRACTORS, Siblings, senses
from askmap.templates.definitions import state_meaning

_ASKS_WHO = re.compile(r"(?:[^,]+, )?(?:who|which (?:\w+ ){0,2}(?:president|leader|\w+ist|\w+ian|general))\b", re.I)
_YEAR = re.compile(r"(?<= Act) of \d{4}$")


def _with_wrong(draft: Draft, feedback: dict[str, str]) -> Draft:
    """No wrong choice may follow from the question's sentence and what the book says of that choice."""
    question = draft.question
    claims = (
        Claim(f"{question.question} {choice}", f"{question.explanation} {said}", ("false", "unsaid"))
        for choice, said in feedback.items()
    )
    return replace(draft, claims=(*draft.claims, *claims)).with_choices(feedback)


class Distractors:
    def __init__(self, concept_map: ConceptMap, siblings: Siblings, models: Models) -> None:
        self._map, self._siblings, self._models = concept_map, siblings, models
        self._names = Names(concept_map)

    def add(self, draft: Draft) -> Draft | None:
        """None where three good ones do not exist."""
        term = draft.key_term
        key = term.spelling if term and term.is_name else re.sub(r"^[Tt]he ", "", draft.question.answer)
        group = self._names.class_of(key)
        if group and (group == PERSON) == bool(_ASKS_WHO.match(draft.question.question)):
            return self._other_names(draft, key)
        return self._other_terms(draft, term) if term else None

    def _other_terms(self, draft: Draft, term: Term) -> Draft | None:
        """Siblings of which the book says nothing like this, and which their definitions set apart from the key."""
        meanings, question = senses(self._map.definitions.get(term.term, [])), draft.question

        def fits(other: Fact) -> bool:
            is_shown = stems(other.start) <= stems(f"{question.explanation} {question.question}")
            return not is_shown and not self._siblings.kinship.says(other.start, question.question)

        if len(meanings) != 1:
            return None
        wrong = self._siblings.distractors(meanings[0], question.question, question.evidence[0].section, fits)
        terms = self._map.terms
        feedback = {terms[other.start].spelling: state_meaning(terms[other.start], other) for other in wrong}
        if len(feedback) < DISTRACTORS:
            return None
        draft = _with_wrong(draft.changed(answer=term.spelling), feedback)
        return draft.changed(choice_facts=tuple(other.id for other in wrong))

    def _other_names(self, draft: Draft, key: str) -> Draft | None:
        """The sentence says who or what did it, and the book says something else of each of the others."""
        question = draft.question
        pool = self._names.others(key, question.question, question.evidence[0].section, draft.passage)
        if len(pool) < DISTRACTORS:
            return None
        vectors = self._models.embed([draft.source, *(sentence.plain for sentence in pool.values())])
        # "Which act ...?" is best asked among acts.
        alike = [0.3 * bool(stems(name) & stems(key)) for name in pool]
        nearness = dict(zip(pool, vectors[1:] @ vectors[0] + alike, strict=True))
        wrong = sorted(pool, key=lambda name: -nearness[name])[:DISTRACTORS]
        # A year in a name would rule it in or out.
        feedback = {_YEAR.sub("", name): pool[name].statement or "" for name in wrong}
        if len(feedback.keys() - {_YEAR.sub("", key)}) < DISTRACTORS:
            return None
        answer = _YEAR.sub("", key)
        draft = _with_wrong(draft.changed(answer=answer, accepted_answers=(answer,)), feedback)
        return draft.changed(choice_evidence=tuple(pool[name].evidence for name in wrong))
