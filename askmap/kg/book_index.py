"""Ways into what was derived from a book. No decision changes them, so every later state of a map shares them."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from askmap.core.book import Book
from askmap.core.records import Evidence, Fact, Sentence, Term
from askmap.core.text import stems


class BookIndex:
    def __init__(self, book: Book, sentences: Sequence[Sentence], terms: Sequence[Term], facts: Sequence[Fact]) -> None:
        self.book, self.sentences = book, sentences
        self.terms = {term.id: term for term in terms}
        self.term_ids = {term.term: term.id for term in terms}
        self.facts = {fact.id: fact for fact in facts}

    @cached_property
    def places(self) -> dict[str, list[Evidence]]:
        """Where each sentence, glossary entry or title stands."""
        places = defaultdict(list)
        for evidence in (
            *(sentence.evidence for sentence in self.sentences),
            *(item for fact in self.facts.values() for item in fact.evidence),
            *(Evidence(section.id, section.title) for section in self.book.sections),
        ):
            places[evidence.text].append(evidence)
        return dict(places)

    @cached_property
    def row_of(self) -> dict[Evidence, int]:
        """The index of each sentence."""
        return {sentence.evidence: row for row, sentence in enumerate(self.sentences)}

    @cached_property
    def facts_at(self) -> dict[str, list[str]]:
        """For the text of a sentence, the ids of the facts that it states."""
        found = defaultdict(list)
        for fact in self.facts.values():
            for evidence in fact.evidence:
                found[evidence.text].append(fact.id)
        return dict(found)

    def is_common(self, word: str) -> bool:
        """Whether the book writes the word in lower case more often than not, inside a sentence."""
        return self._spellings[word.lower()] >= max(1, self._spellings[word.capitalize()])

    def rarity(self, text: str) -> float:
        """That of the text's rarest word: 0 for a word of every sentence, and 1 for a word of none."""
        fewest = min((len(self._rows.get(stem, ())) for stem in stems(text)), default=len(self.sentences) + 1)
        return 1 - math.log(1 + fewest) / math.log(2 + len(self.sentences))

    def rows_with(self, text: str) -> list[int]:
        """The indexes of the sentences that have every content word of the text, in any form."""
        lists = sorted((self._rows.get(stem, []) for stem in stems(text)), key=len)
        return sorted(set(lists[0]).intersection(*lists[1:])) if lists else []

    @cached_property
    def _rows(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, sentence in enumerate(self.sentences):
            for stem in stems(sentence.plain):
                rows[stem].append(row)
        return dict(rows)

    @cached_property
    def _spellings(self) -> Counter[str]:
        return Counter(word.strip(",.;:()“”") for sentence in self.sentences for word in sentence.plain.split()[1:])
