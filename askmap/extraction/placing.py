"""Give a glossary's entry to the section that teaches its term.

Many books gather their glossary at the end of a chapter or of the book. A teacher who asks for section 4.2
still expects the terms of 4.2.
"""

from collections import defaultdict
from collections.abc import Sequence

from askmap.core.book import Book
from askmap.extraction.sentences import ParsedSentence


class Placer:
    def __init__(self, book: Book, sentences: Sequence[ParsedSentence]) -> None:
        self._book = book
        self._with_text = {
            above.id for id in {item.evidence.section for item in sentences} for above in book.lineage(id)
        }
        self._uses: dict[str, list[tuple[bool, str]]] = defaultdict(list)
        for sentence in sentences:
            for mention in sentence.mentions:
                self._uses[mention.term].append((mention.bold, sentence.evidence.section))

    def place(self, term_id: str, glossary: str | None) -> str | None:
        """Where the term is in bold, else first used, within the part of the book that this glossary serves."""
        uses = self._uses[term_id]
        if glossary in self._with_text:
            uses = [use for use in uses if any(above.id == glossary for above in self._book.lineage(use[1]))]
        section = max(uses, key=lambda use: use[0])[1] if uses else glossary
        return glossary if section and glossary and self._book.home(section) == self._book.home(glossary) else section
