"""CSV for a spreadsheet: one question a row."""

import csv
import io
from collections.abc import Iterable

from askmap.core.book import Book
from askmap.core.records import Evidence
from askmap.export.selected import Selected


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")) else cell


def spreadsheet(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    # Without the byte order mark, Excel reads UTF-8 as its local code page.
    return "\ufeff" + text.getvalue()


def section_label(book: Book, evidence: Evidence) -> str:
    home = book.section.get(book.home(evidence.section))
    return home.label if home else ""


def render_csv(selected: Selected) -> str:
    width = max([4, *(len(question.choices) for question in selected.questions)])
    rows = [
        ["id", "section", "kind", "question", "answer", *(f"choice_{number + 1}" for number in range(width)),
         "accepted_answers", "hints", "explanation", "evidence", "terms", "category", "source", "score", "status",
         "pairs", "feedback", "objective"]
    ]  # fmt: skip
    for question in selected.questions:
        section = section_label(selected.concept_map.book, question.evidence[0])
        evidence = [item.text for item in question.evidence]
        lists = [question.accepted_answers, question.hints, [question.explanation], evidence, question.terms]
        rows.append(
            [
                *(question.id, section, question.kind, question.question, question.answer),
                *(*question.choices, *[""] * (width - len(question.choices))),
                *("\n".join(items) for items in lists),
                *(question.category, question.source, str(question.score), question.status),
                "\n".join(f"{name} = {meaning}" for name, meaning in question.pairs),
                *("\n".join(question.feedback), question.objective or ""),
            ]
        )
    return spreadsheet(rows)
