"""An OpenStax book's own multiple-choice questions, which are mixed into a rating sheet as a yardstick."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from askmap.core.ids import digest
from askmap.core.records import Evidence, Question
from askmap.readers.inline import plain_text


def review_questions(book: Path) -> Iterator[Question]:
    for path in sorted(book.glob("modules/*/index.cnxml")):
        for exercise in etree.parse(path).iter("{*}exercise"):
            stem, solution = exercise.find("{*}problem/{*}para"), exercise.find("{*}solution")
            choices = tuple(map(plain_text, exercise.iterfind("{*}problem//{*}item")))
            letter = plain_text(solution).strip(". ").lower() if solution is not None else ""
            if stem is not None and len(choices) == 4 and letter in list("abcd") and stem.find("{*}list") is None:
                text, key = plain_text(stem), choices["abcd".index(letter)]
                place = Evidence(path.parent.name, "")
                yield Question(f"own-{digest(text)}", "multiple-choice", text, key, choices=choices, evidence=(place,))
