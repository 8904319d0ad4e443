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
from askmap.generation.rewriting import is_worth_rewording, rewrite
from askmap.generation.selection import LEAD
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner import Siblings

# Denials, contrasts, orders and chains are too rare for the ranker to learn, so they pass, and score as middling.
_UNRANKED = 0.8
_LEEWAY = 0.25
# The judge turns down one in a hundred of the "What is ...?" questions that the ranker scores above this.
_PLAIN_DEFINITION = 0.85
# How sure, in log odds, the judge must be that a written question's key is right. No standard lowers this.
_KEY_IS_RIGHT = 2.0


@dataclass(frozen=True)
class Standard:
    """The least chance of being usable, for a question on definitions, one on the running text, and a gap in that.

    A gap keeps its sentence as it is, and the ranker overrates a sentence that was lifted out of a story.
    """

    of_meanings: float
    of_text: float
    of_gaps: float

    def bar(self, draft: Draft) -> float:
        if draft.rests_on_definitions:
            return self.of_meanings
        return self.of_gaps if draft.plan.form == "gap" else self.of_text


STRICT, LENIENT = Standard(0.72, 0.83, 0.91), Standard(0.6, 0.6, 0.6)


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


def _is_open(item: Vetted, standard: Standard) -> bool:
    is_settled = item.draft.question.kind == "definition" and item.quality >= _PLAIN_DEFINITION
    return item.draft.is_judged and not is_settled and item.quality >= standard.bar(item.draft) - _LEEWAY


class Vetting:
    def __init__(self, concept_map: ConceptMap, siblings: Siblings, models: Models) -> None:
        self._map, self._siblings, self._models = concept_map, siblings, models
        self._describer = Describer(concept_map, siblings, models)
        self._answers = Counter(
            question.answer for question in concept_map.questions.values() if question.kind == "verification"
        )

    def vet(self, drafts: Sequence[Draft], asked: set[str] | None, standard: Standard) -> list[Vetted]:
        """Adds to `asked` the topics that get a question, and lets each have only one."""
        rewrites = self.judge(self._better_wordings(drafts), standard)
        better = {item.draft.question.id: item for item in _left(rewrites)}
        items = [
            *better.values(),
            *self.judge([draft for draft in drafts if draft.question.id not in better], standard),
        ]
        self._admit(sorted(_left(items), key=lambda item: -item.score), asked)
        return items

    def judge(self, drafts: Sequence[Draft], standard: Standard) -> list[Vetted]:
        """The checks that look at one question at a time, the cheap before the dear."""
        items = self.screen(drafts, standard)
        for name, passes in (("not-recovered", recover_keys), ("not-entailed", bear_out)):
            left = _left(items)
            for item, holds in zip(left, passes([item.draft for item in left], self._models), strict=True):
                item.rejected_by = None if holds else name
        return items

    def screen(self, drafts: Sequence[Draft], standard: Standard) -> list[Vetted]:
        """All of those but the two that go back to the book."""
        items = [Vetted(draft, first_failure(draft)) for draft in drafts]
        typed = [item for item in _left(items) if item.draft.key_term and not item.draft.question.choices]
        texts = [item.draft.question.question for item in typed]
        for item, text, vector in zip(typed, texts, self._models.embed(texts), strict=True):
            if item.draft.key_term and self._siblings.has_rival(item.draft.key_term, text, vector):
                item.rejected_by = "ambiguous"
        self._rank(_left(items), standard)
        return items

    def _better_wordings(self, drafts: Sequence[Draft]) -> list[Draft]:
        """The rewrites that mend a malformed template, or that the judge prefers to theirs."""
        stiff = list(filter(is_worth_rewording, drafts))
        pairs = [(old, new) for old, new in zip(stiff, rewrite(stiff, self._models), strict=True) if new]
        odds = self._opinions([draft for pair in pairs for draft in pair])
        return [
            new
            for (old, new), before, after in zip(pairs, odds[::2], odds[1::2], strict=True)
            if first_failure(old) or after[0] > before[0]
        ]

    def _opinions(self, drafts: Sequence[Draft]) -> list[list[float]]:
        return self._models.judge([as_judged(draft, self._map.book) for draft in drafts])

    def _rank(self, items: list[Vetted], standard: Standard) -> None:
        """The judge is slow, so it reads only the questions whose fate the ranker leaves open."""
        described = list(zip(items, self._describer.describe([item.draft for item in items]), strict=True))
        for item, features in described:
            item.quality = usable_chance(features) if features else _UNRANKED
        hopeful = [(item, features) for item, features in described if _is_open(item, standard)]
        opinions = self._opinions([item.draft for item, _ in hopeful])
        for (item, features), (usable, right) in zip(hopeful, opinions, strict=True):
            item.quality = usable_chance(features, usable)
            item.rejected_by = "doubtful" if item.draft.is_neural and right < _KEY_IS_RIGHT else None
        for item, features in described:
            if features and item.quality < standard.bar(item.draft):
                item.rejected_by = "weak"

    def _admit(self, items: list[Vetted], asked: set[str] | None) -> None:
        """The checks that look at the other questions."""
        vectors = self._models.embed([item.draft.question.question for item in items])
        coming = self._answers + Counter(item.draft.question.answer for item in items)
        for item, vector in zip(items, vectors, strict=True):
            question = item.draft.question
            other = "No" if question.answer == "Yes" else "Yes"
            if (asked and not asked.isdisjoint(question.topics)) or self._asked.repeats(question, vector):
                item.rejected_by = "duplicate"
            elif question.kind == "verification" and self._answers[question.answer] >= coming[other] + LEAD:
                item.rejected_by = "unbalanced"
            else:
                self._asked.add(question, vector)
                self._answers[question.answer] += question.kind == "verification"
                if asked is not None:
                    asked.update(question.topics)

    @cached_property
    def _asked(self) -> Asked:
        """Rejected questions count too: one that a teacher turned down must not return in other words."""
        asked = Asked()
        questions = [item for item in self._map.questions.values() if not item.stale and item.kind != "guiding"]
        for question, vector in zip(questions, self._models.embed([item.question for item in questions]), strict=True):
            asked.add(question, vector)
        return asked
