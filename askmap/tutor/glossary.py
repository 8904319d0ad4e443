"""What the tutor looks up in a map. It is made once a map, each part when it is first needed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from askmap.core.records import Question, Term
from askmap.core.text import ARTICLES
from askmap.export.escaping import one_line
from askmap.export.items import Item, items_of
from askmap.export.mistakes import Mistakes
from askmap.export.selected import Selected
from askmap.kg import ConceptMap, Filters, Scope
from askmap.templates.definitions import state_meaning
from askmap.tutor.replies import plain_words
from askmap.tutor.spelling import numbers_of

_LONGEST_NAME = 6


@dataclass(frozen=True)
class Card:
    """A question, ready to ask. `key_term` is the term that answers it, and `subject` the one to define."""

    question: Question
    item: Item
    key_term: Term | None
    subject: Term | None

    @property
    def term(self) -> Term | None:
        return self.key_term or self.subject


@lru_cache(maxsize=50_000)
def name_words(name: str) -> tuple[str, ...]:
    words = plain_words(name)
    return tuple(words[1:] if len(words) > 1 and words[0] in ARTICLES else words)


class Glossary:
    def __init__(self, concept_map: ConceptMap) -> None:
        self.map = concept_map
        self._cards: dict[Question, Card] = {}

    @classmethod
    def of(cls, concept_map: ConceptMap) -> Glossary:
        # It is kept where the map's cached properties are, so that it goes when the map does.
        found: Glossary = vars(concept_map).setdefault("_tutor_glossary", cls(concept_map))
        return found

    @cached_property
    def mistakes(self) -> Mistakes:
        return Mistakes(self.map)

    @cached_property
    def _named(self) -> dict[tuple[str, ...], list[Term]]:
        found = defaultdict(list)
        for term in self.map.terms.values():
            for name in set(map(name_words, term.names)):
                found[name].append(term)
        return dict(found)

    def card(self, question: Question) -> Card:
        if question not in self._cards:
            (item,) = items_of(Selected(self.map, Scope(self.map, Filters()), [question]))
            terms = [self.map.terms[name] for name in question.terms if name in self.map.terms]
            named = self.terms_named(name_words(item.key))
            key_term = next((term for term in named if term in terms), next(iter(named), None))
            subject = terms[0] if terms and question.kind == "definition" else None
            self._cards[question] = Card(question, item, key_term, subject)
        return self._cards[question]

    def terms_named(self, words: Sequence[str]) -> list[Term]:
        forms = [words[-1], *sorted(numbers_of(words[-1]))] if words else []
        return next(filter(None, (self._named.get((*words[:-1], form)) for form in forms)), [])

    def mentions(self, words: Sequence[str]) -> Iterator[tuple[int, int, list[Term]]]:
        """Where the words name terms, by the longest name at each place."""
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + _LONGEST_NAME), start, -1)
            end = next((end for end in ends if self.terms_named(words[start:end])), None)
            if end:
                yield start, end, self.terms_named(words[start:end])
            start = end or start + 1

    def statement(self, name: str) -> str:
        """The term's definition as a sentence, or nothing."""
        if name not in self.mistakes.meanings:
            return ""
        return one_line(state_meaning(self.map.terms[name], self.map.definitions[name][0]))
