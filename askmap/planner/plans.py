"""A question still to be worded: its kind, what it rests on, and how much it is worth."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from askmap.core.ids import digest, question_id
from askmap.core.records import Evidence, Fact, Kind, Link, Phrase, Sentence

Form = Literal["", "function", "meaning", "contextual", "swapped", "written", "gap", "order", "list"]
MEANING = "meaning "
# How sure the picker must be of a key, of one that is no name or reason, and of one in a sentence that leans.
_SURE, _SURE_IF_LOOSE, _SURE_IF_LEANING = 0.8, 0.95, 0.98
_LEAST_SCORE = 0.2


def meaning_topic(definition: Fact) -> str:
    return MEANING + definition.id


def sentence_topic(text: str) -> str:
    return "sentence " + digest(text)


def is_first_choice(sentence: Sentence) -> bool:
    return bool(sentence.statement) and sentence.score >= _LEAST_SCORE


@dataclass(frozen=True)
class Plan:
    """It rests on facts or on sentences. The first is the one asked about, and is the last to be taught.

    `form` tells apart the ways to ask in one kind. Plans are tried by `turn`, and one whose `topics` have a
    question by then is passed over. `chance` is the key picker's probability that a teacher would ask
    about its sentence. `revisions` are those of its terms, so that a renamed term is asked about anew. A plan `by_rule`
    comes from a narrow rule whose questions the ranker and the judge have not learned, so they do not score it.
    A list's template has to word the question to find the key, and leaves that `wording` here.
    """

    kind: Kind
    key: str
    terms: tuple[str, ...]
    worth: float
    topics: tuple[str, ...] = ()
    turn: int = 0
    form: Form = ""
    facts: tuple[Fact, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    phrase: Phrase | None = None
    links: tuple[Link, ...] = ()
    chance: float = 1.0
    revisions: tuple[str, ...] = ()
    by_rule: bool = False
    wording: str = ""

    @cached_property
    def evidence(self) -> tuple[Evidence, ...]:
        found = [sentence.evidence for sentence in self.sentences] or [fact.evidence[0] for fact in self.facts]
        return tuple(dict.fromkeys(found))

    @cached_property
    def id(self) -> str:
        grounds = (
            [evidence.text for evidence in self.evidence] if self.sentences else [f.id + f.revision for f in self.facts]
        )
        return question_id(self.kind, [*grounds, *self.revisions], self.key)

    @property
    def rests_on_definitions(self) -> bool:
        return bool(self.facts) and self.facts[0].relation == "definition"

    @property
    def is_last_resort(self) -> bool:
        """Whether such plans pass too seldom to be worth their time, except to fill a quiz."""
        if self.phrase is None or self.by_rule:
            return False
        is_loose, leans = self.phrase.role == "object", not self.sentences[0].statement
        needed = _SURE_IF_LEANING if leans else _SURE_IF_LOOSE if is_loose else _SURE
        is_minor = self.sentences[0].score < _LEAST_SCORE
        return self.kind == "multiple-choice" or (is_loose and leans) or self.chance < needed or is_minor

    @property
    def kinds(self) -> set[Kind]:
        """What the question may turn out to be: the writer can ask for a long key with "why" or "how"."""
        is_long = self.kind == "short-answer" and self.phrase is not None and self.phrase.role == "object"
        return {self.kind, "explanation"} if is_long and not self.by_rule else {self.kind}
