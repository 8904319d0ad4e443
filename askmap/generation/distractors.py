"""Turn a written question or a cloze into multiple choice, with terms or with names as the wrong choices."""

import re
from dataclasses import replace

from askmap.core.records import Fact
from askmap.core.text import stems
from askmap.extraction.inflection import inflections
from askmap.generation.drafts import Draft
from askmap.generation.meanings import MeaningWriter
from askmap.generation.names import PERSON, Names
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner import Siblings
from askmap.planner.siblings import DISTRACTORS, senses
from askmap.templates.assertions import subject_of
from askmap.templates.cloze import BLANK

_ASKS_WHO = re.compile(r"(?:[^,]+, )?(?:who|which (?:\w+ ){0,2}(?:president|leader|\w+ist|\w+ian|general))\b", re.I)
_YEAR = re.compile(r"(?<= Act) of \d{4}$")


class Distractors:
    def __init__(self, concept_map: ConceptMap, siblings: Siblings, meanings: MeaningWriter, models: Models) -> None:
        self._map, self._siblings, self._meanings, self._models = concept_map, siblings, meanings, models
        self._names = Names(concept_map)

    def add(self, draft: Draft) -> Draft | None:
        """None where three good ones do not exist."""
        term = draft.key_term
        key = term.spelling if term and term.is_name else re.sub(r"^[Tt]he ", "", draft.question.answer)
        group = self._names.class_of(key)
        text = draft.question.question
        if group and (BLANK in text or (group == PERSON) == bool(_ASKS_WHO.match(text))):
            return self._other_names(draft, key)
        meanings = senses(self._map.definitions.get(draft.key_term.term, [])) if draft.key_term else []
        return self._other_terms(draft, meanings[0]) if len(meanings) == 1 else None

    def _other_terms(self, draft: Draft, key: Fact) -> Draft | None:
        question, term = draft.question, self._map.terms[key.start]
        plural = term.usage.plural or question.answer in inflections(term.spelling)

        def form(other: Fact) -> str | None:
            """The choices must agree with the stem as the key does."""
            rival = self._map.terms[other.start]
            if rival.usage.plural == plural:
                return rival.spelling
            return subject_of(rival, plural=True) if plural else None

        def fits(other: Fact) -> bool:
            said = self._siblings.kinship.says(other.start, question.question)
            return bool(form(other)) and not said and not stems(other.start) <= stems(draft.source)

        wrong = self._siblings.distractors(key, question.question, question.evidence[0].section, fits)
        if not wrong:
            return None
        draft = replace(draft, passage=f"{self._meanings.among(*wrong)} {draft.passage}")
        draft = draft.with_choices({form(other) or "": self._meanings.state(other) for other in wrong})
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
        draft = draft.changed(answer=answer, accepted_answers=(answer,)).with_choices(feedback)
        return draft.changed(choice_evidence=tuple(pool[name].evidence for name in wrong))
