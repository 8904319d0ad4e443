"""Which of its section's learning objectives a question serves."""

from collections import defaultdict
from collections.abc import Sequence

from askmap.core.book import Book
from askmap.core.records import Question
from askmap.models import Models

_SERVES = 0.3


class Objectives:
    def __init__(self, book: Book, models: Models) -> None:
        self._book, self._models = book, models
        self._by_section: dict[str, list[str]] = defaultdict(list)
        for block in book.blocks:
            if block.role == "objective" and not block.text.endswith(":"):
                self._by_section[book.home(block.section)].append(block.text)

    def of(self, questions: Sequence[Question]) -> list[str | None]:
        """For each question the nearest objective in meaning, if one is near enough."""
        options = [self._open_to(question) for question in questions]
        texts = [f"{question.question} {question.answer}" for question in questions]
        needed = list(
            {*(text for text, found in zip(texts, options, strict=True) if found), *(o for f in options for o in f)}
        )
        vector = dict(zip(sorted(needed), self._models.embed(sorted(needed)), strict=True))
        nearest = [
            max(((float(vector[text] @ vector[objective]), objective) for objective in found), default=(0.0, None))
            for text, found in zip(texts, options, strict=True)
        ]
        return [objective if nearness >= _SERVES else None for nearness, objective in nearest]

    def _open_to(self, question: Question) -> list[str]:
        """Those of its own section, or else of the nearest section above."""
        places = [section.id for section in self._book.lineage(question.evidence[0].section)]
        return next((self._by_section[place] for place in places if place in self._by_section), [])
