"""Turn a written question or a cloze into multiple choice, with other names as the wrong choices."""

import re

from askmap.core.text import stems
from askmap.generation.drafts import Draft
from askmap.generation.names import PERSON, Names
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.siblings import DISTRACTORS
from askmap.templates.cloze import BLANK

_ASKS_WHO = re.compile(r"(?:[^,]+, )?(?:who|which (?:\w+ ){0,2}(?:president|leader|\w+ist|\w+ian|general))\b", re.I)
_YEAR = re.compile(r"(?<= Act) of \d{4}$")


class Distractors:
    def __init__(self, concept_map: ConceptMap, models: Models) -> None:
        self._models = models
        self._names = Names(concept_map)

    def add(self, draft: Draft) -> Draft | None:
        """None where three good ones do not exist."""
        term = draft.key_term
        key = term.spelling if term and term.is_name else re.sub(r"^[Tt]he ", "", draft.question.answer)
        group = self._names.class_of(key)
        text = draft.question.question
        if group and (BLANK in text or (group == PERSON) == bool(_ASKS_WHO.match(text))):
            return self._other_names(draft, key)
        return None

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
