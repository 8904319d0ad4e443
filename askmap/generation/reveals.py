"""Whether one question of a set would give away the key of another."""

from collections import defaultdict

from askmap.core.records import Question
from askmap.core.text import share, stems
from askmap.generation.checks.vocabulary import ASKING_WORDS


def topics(question: Question) -> tuple[str, ...]:
    """A question from a map of format 1 has no topics, but it has its evidence."""
    return (*question.topics, *(evidence.text for evidence in question.evidence[:1]))


def _grounds(question: Question) -> set[str]:
    """A true claim does not show the sibling that it could be confused with."""
    return {*topics(question), *question.facts[: 1 if question.answer == "Yes" else None]}


def _key(question: Question) -> frozenset[str]:
    return frozenset() if question.kind == "verification" else stems(question.answer)


def _printed(question: Question) -> frozenset[str]:
    return stems(" ".join([question.question, *question.choices, *(meaning for _, meaning in question.pairs)]))


def reveals(shown: Question, other: Question) -> bool:
    """Whether one prints the term that the other wants typed, or its stem has the other's key and what it asks."""
    if other.typed and _key(other) and _key(other) <= _printed(shown):
        return True
    stem, key = stems(shown.question), _key(other)
    asked = stems(other.question) - ASKING_WORDS - key
    if not key:
        return share(asked, stem | _key(shown)) >= 0.7
    return share(key, stem) >= 0.7 and share(asked, stem | _key(shown)) >= 0.25


class Shown:
    """The questions of a set so far, found by their words, so that a large set costs no more than it must."""

    def __init__(self) -> None:
        self._grounds: set[str] = set()
        self._by_word: dict[str, list[Question]] = defaultdict(list)

    def add(self, question: Question) -> None:
        self._grounds |= _grounds(question)
        for word in _printed(question) | _key(question):
            self._by_word[word].append(question)

    def clashes(self, question: Question) -> bool:
        return not self._grounds.isdisjoint(_grounds(question)) or any(
            reveals(question, other) or reveals(other, question) or _same_key(question, other)
            for other in self._near(question)
        )

    def mentions(self, question: Question) -> bool:
        """Whether it has much the same choices as another, or a wrong one that another question explains."""
        return any(
            len(set(question.choices) & set(other.choices)) > 2 or not set(one.choice_facts).isdisjoint(two.facts)
            for other in self._near(question)
            for one, two in ((question, other), (other, question))
        )

    def _near(self, question: Question) -> list[Question]:
        words = (_printed(question) | _key(question)) - ASKING_WORDS
        return list({other.id: other for word in words for other in self._by_word.get(word, ())}.values())


def _same_key(one: Question, other: Question) -> bool:
    return bool(_key(one)) and _key(one) == _key(other)
