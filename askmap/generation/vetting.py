"""Run drafts through every check, and record the first that each fails."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from askmap.generation.answering import recover_keys
from askmap.generation.checks import first_failure
from askmap.generation.drafts import Draft
from askmap.generation.duplicates import Asked
from askmap.generation.entailment import bear_out
from askmap.generation.features import Describer
from askmap.generation.ranker import as_judged, usable_chance
from askmap.generation.rewriting import rewrite
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner import Siblings

# How far one answer of the verifications may run ahead of the other.
_LEAD = 2
# Denials, contrasts, orders and chains are too rare for the ranker to learn, so they count as middling.
_UNRANKED = 0.8
_LEEWAY = 0.2


@dataclass(frozen=True)
class Standard:
    """The least chance of being usable, for a question on definitions and for one on the running text."""

    of_meanings: float
    of_text: float


STRICT, LENIENT = Standard(0.7, 0.72), Standard(0.45, 0.5)


@dataclass
class Vetted:
    draft: Draft
    rejected_by: str | None = None
    quality: float = 0.0

    @property
    def score(self) -> float:
        return round((0.7 + 0.3 * self.draft.plan.worth) * self.quality, 4)


def _left(items: Sequence[Vetted]) -> list[Vetted]:
    return [item for item in items if not item.rejected_by]


class Vetting:
    def __init__(self, concept_map: ConceptMap, siblings: Siblings, models: Models) -> None:
        self._map, self._siblings, self._models = concept_map, siblings, models
        self._describer = Describer(concept_map, siblings, models)
        self._answers = Counter(
            question.answer for question in concept_map.questions.values() if question.kind == "verification"
        )

    def vet(self, drafts: Sequence[Draft], asked: set[str] | None, standard: Standard) -> list[Vetted]:
        """Adds to `asked` the topics that get a question, and lets each have only one."""
        # A rewrite keeps the words that give a key away, so such a template is not worth rewording.
        stiff = [draft for draft in drafts if draft.stiff and first_failure(draft) in (None, "malformed")]
        rewrites = self.judge([draft for draft in rewrite(stiff, self._models) if draft], standard)
        better = {item.draft.question.id: item for item in _left(rewrites)}
        items = [
            *better.values(),
            *self.judge([draft for draft in drafts if draft.question.id not in better], standard),
        ]
        self._admit(sorted(_left(items), key=lambda item: -item.score), asked)
        return items

    def judge(self, drafts: Sequence[Draft], standard: Standard) -> list[Vetted]:
        """The checks that look at one question at a time, the cheap before the dear."""
        items = [Vetted(draft, first_failure(draft)) for draft in drafts]
        typed = [item for item in _left(items) if item.draft.key_term and not item.draft.question.choices]
        texts = [item.draft.question.question for item in typed]
        for item, text, vector in zip(typed, texts, self._models.embed(texts), strict=True):
            if item.draft.key_term and self._siblings.has_rival(item.draft.key_term, text, vector):
                item.rejected_by = "ambiguous"
        self._rank(_left(items), standard, is_final=False)
        left = _left(items)
        for item, read in zip(left, recover_keys([item.draft for item in left], self._models), strict=True):
            item.draft, item.rejected_by = read or item.draft, None if read else "not-recovered"
        self._rank([item for item in _left(items) if not item.draft.rests_on_definitions], standard, is_final=True)
        left = _left(items)
        for item, holds in zip(left, bear_out([item.draft for item in left], self._models), strict=True):
            item.rejected_by = None if holds else "not-entailed"
        return items

    def _rank(self, items: list[Vetted], standard: Standard, *, is_final: bool) -> None:
        """Before the answerer and the judge have read it, a question on the running text need only have a chance."""
        judged = [item for item in items if is_final and item.draft.is_judged]
        odds = self._models.judge([as_judged(item.draft, self._map.book) for item in judged])
        opinions = dict(zip(map(id, judged), odds, strict=True))
        for item, features in zip(items, self._describer.describe([item.draft for item in items]), strict=True):
            item.quality = usable_chance(features, opinions.get(id(item))) if features else _UNRANKED
            bar = standard.of_text - (not is_final) * _LEEWAY
            is_weak = item.quality < (standard.of_meanings if item.draft.rests_on_definitions else bar)
            item.rejected_by = "weak" if is_weak else None

    def _admit(self, items: list[Vetted], asked: set[str] | None) -> None:
        """The checks that look at the other questions."""
        vectors = self._models.embed([item.draft.question.question for item in items])
        coming = self._answers + Counter(item.draft.question.answer for item in items)
        for item, vector in zip(items, vectors, strict=True):
            question = item.draft.question
            other = "No" if question.answer == "Yes" else "Yes"
            if (asked and not asked.isdisjoint(question.topics)) or self._asked.repeats(question, vector):
                item.rejected_by = "duplicate"
            elif question.kind == "verification" and self._answers[question.answer] >= coming[other] + _LEAD:
                item.rejected_by = "unbalanced"
            else:
                self._asked.add(question, vector)
                self._answers[question.answer] += question.kind == "verification"
                if asked is not None:
                    asked.update(question.topics)

    @cached_property
    def _asked(self) -> Asked:
        """Rejected questions count too: one that a teacher turned down must not return in other words."""
        asked, questions = Asked(), [question for question in self._map.questions.values() if not question.stale]
        for question, vector in zip(questions, self._models.embed([item.question for item in questions]), strict=True):
            asked.add(question, vector)
        return asked
