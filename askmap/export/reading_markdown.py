"""The text as Markdown, with each guiding question as a quotation."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from askmap.core.records import Question
from askmap.export.reading import Part, Run, parts_of
from askmap.export.selected import Selected

_MARKERS = {"item": "- ", "box": "> ", "quote": "> "}


def as_text(text: str) -> str:
    """Escape all that Markdown or its common extensions would read as markup."""
    text = re.sub(r"[\\`*_\[\]<>&|~$#{}]", r"\\\g<0>", re.sub(r"\s+", " ", text))
    return re.sub(
        r"^( ?)([-+=:])|^( ?\d+)([.)])", lambda match: f"{match[1] or match[3] or ''}\\{match[2] or match[4]}", text
    )


def _question(question: Question) -> str:
    asked = f"> **{as_text(question.question.strip())}**"
    answer = f"\n>\n> <details><summary>Show the answer</summary>\n>\n> {as_text(question.answer)}\n>\n> </details>"
    return asked + answer * bool(question.answer)


def _line(runs: Sequence[Run], marker: str) -> Iterator[str]:
    text = ""
    for run in runs:
        if run.questions and text.strip():
            yield marker + text.strip()
            text = ""
        yield from map(_question, run.questions)
        words = as_text(run.text)
        # Asterisks mark nothing as bold between a mark and a letter.
        text += (f"**{words}**" if re.fullmatch(r"\w(.*\w)?", words) else f"<b>{words}</b>") if run.bold else words
    if text.strip():
        yield marker + text.strip()


def _table(part: Part) -> str:
    rows = [[text for cell in row for text in (as_text(cell.text), *[""] * (cell.columns - 1))] for row in part.rows]
    width = max(map(len, rows))
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join([*row, *[''] * (width - len(row))])} |" for row in rows)


def _blocks(part: Part) -> Iterator[str]:
    if part.kind == "heading":
        yield f"{'#' * part.level} {as_text(part.text)}"
    elif part.kind == "picture":
        address = quote(part.source or "", safe=":/?#@&=+,;%")
        yield f"![{as_text(part.text)}]({address})" if address else f"Picture: {as_text(part.text)}"
    elif part.kind == "table":
        yield _table(part)
    else:
        for runs in part.lines:
            yield from _line(runs, _MARKERS.get(part.kind, ""))


def render_reading_markdown(selected: Selected) -> str:
    book = selected.concept_map.book
    credit = as_text(f"From {book.title}" + (f", under {book.licence}" if book.licence else ""))
    blocks = [block for part in parts_of(selected) for block in _blocks(part)]
    return "\n\n".join([*blocks, "---", f"{credit}. The guiding questions were added by askmap.\n"])
