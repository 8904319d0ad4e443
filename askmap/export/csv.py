"""CSV for a spreadsheet: one question a row."""

import csv
import io
from collections.abc import Sequence

from askmap.core.records import Question
from askmap.kg import ConceptMap


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")) else cell


def render_csv(questions: Sequence[Question], concept_map: ConceptMap, sections: set[str]) -> str:
    book = concept_map.book
    width = max([4, *(len(question.choices) for question in questions)])
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["id", "section", "kind", "question", "answer", *(f"choice_{number + 1}" for number in range(width)),
         "accepted_answers", "hints", "explanation", "evidence", "terms", "category", "source", "score", "status"]
    )  # fmt: skip
    for question in questions:
        home = book.section.get(book.home(question.evidence[0].section))
        lists = [
            question.accepted_answers,
            question.hints,
            [question.explanation],
            [item.text for item in question.evidence],
            question.terms,
        ]
        cells = [
            *(question.id, home.label if home else "", question.kind, question.question, question.answer),
            *(*question.choices, *[""] * (width - len(question.choices))),
            *("\n".join(items) for items in lists),
            *(question.category, question.source, str(question.score), question.status),
        ]
        writer.writerow(map(as_text, cells))
    # Without the byte order mark, Excel reads UTF-8 as its local code page.
    return "\ufeff" + text.getvalue()
