"""The text of a book with its guiding questions in place, ready for any format."""

import base64
import mimetypes
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from askmap.core.book import Block, Cell, Section
from askmap.core.records import Evidence, Question
from askmap.export.selected import Selected

_SHOWN = ("body", "objective", "summary", "glossary", "caption")
# These open what follows their anchor, so they come after a heading or a picture that stands between.
_LOOK_AHEAD = ("organize-discourse", "establish-claim")


@dataclass(frozen=True)
class Run:
    """Words of a paragraph. `questions` stand before them, and `answers` are the ids of those that they answer."""

    text: str
    bold: bool = False
    questions: Sequence[Question] = ()
    answers: Sequence[str] = ()


@dataclass
class Part:
    """`kind` is "heading", "title" (the question under one), "picture", "caption", or the form of its blocks."""

    kind: str
    text: str = ""
    level: int = 0
    source: str | None = None
    lines: list[list[Run]] = field(default_factory=list)
    rows: list[Sequence[Cell]] = field(default_factory=list)


class _Places:
    """Where in each block the questions and their answers are."""

    def __init__(self, selected: Selected, extent: range) -> None:
        blocks, ends = selected.concept_map.book.blocks, defaultdict[int, int](int)
        spans, numbers = [], dict[Evidence, int]()
        sentences = selected.concept_map.derived_sentences
        first, last = (bisect_left(sentences, at, key=lambda item: item.block) for at in (extent.start, extent.stop))
        for number, sentence in enumerate(sentences[first:last]):
            start = max(blocks[sentence.block].text.find(sentence.text, ends[sentence.block]), 0)
            ends[sentence.block] = start + len(sentence.text)
            spans.append((sentence.block, start, ends[sentence.block]))
            numbers.setdefault(sentence.evidence, number)
        self.titles: dict[str, list[Question]] = defaultdict(list)
        self.questions: dict[int, dict[int, list[Question]]] = defaultdict(lambda: defaultdict(list))
        self.answers: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        for question in selected.questions:
            assert question.anchor
            if question.anchor not in numbers:
                self.titles[question.anchor.section].append(question)
            elif question.role in _LOOK_AHEAD and (after := numbers[question.anchor] + 1) < len(spans):
                self.questions[spans[after][0]][spans[after][1]].append(question)
            else:
                block, _, end = spans[numbers[question.anchor]]
                self.questions[block][end].append(question)
            if question.answer and question.evidence[0] in numbers:
                block, start, _ = spans[numbers[question.evidence[0]]]
                self.answers[block][start].append(question.id)

    def runs(self, index: int, block: Block) -> list[Run]:
        questions, answers, end = self.questions[index], self.answers[index], len(block.text)
        cuts = sorted({0, end, *questions, *answers, *(offset for span in block.bold for offset in span)})
        runs = [
            Run(
                block.text[start:stop],
                any(first <= start < last for first, last in block.bold),
                questions[start],
                answers[start],
            )
            for start, stop in pairwise([*cuts, end])
        ]
        return [Run(block.headword, bold=True), Run(": "), *runs] if block.headword else runs


def parts_of(selected: Selected) -> list[Part]:
    """Exercises are left out, as their answers stand beside them."""
    book, wanted = selected.concept_map.book, selected.scope.sections
    extent = book.extent(wanted or book.section)
    places = _Places(selected, extent)
    pictures = [picture for picture in book.pictures if not wanted or picture.section in wanted]
    files, before = selected.files(picture.source for picture in pictures if picture.source), defaultdict(list)
    for picture in pictures:
        before[picture.before].append(picture)
    parts, opened, role = list[Part](), set[str](), ""

    def headings(section: str) -> Iterator[Part]:
        for level, above in enumerate(reversed(book.lineage(section)), 1):
            if above.id not in opened:
                opened.add(above.id)
                yield from _heading(above, level, places.titles[above.id])

    for index in extent:
        block = book.blocks[index] if index < len(book.blocks) else None
        for picture in before[index]:
            parts += [*headings(picture.section), Part("picture", picture.alt, source=_address(picture.source, files))]
        if block and block.role in _SHOWN and (not wanted or block.section in wanted):
            parts += headings(block.section)
            if block.role in ("summary", "glossary") and block.role != role and parts[-1].kind != "heading":
                parts.append(Part("heading", block.role.title(), min(6, len(book.lineage(block.section)) + 1)))
            if block.role == "objective" != role and not block.text.endswith(":"):
                parts.append(Part("paragraph", lines=[[Run("Learning objectives", bold=True)]]))
            role = role if block.role == "caption" else block.role
            _add(parts, block, places.runs(index, block))
    return parts


def _heading(section: Section, level: int, questions: Sequence[Question]) -> Iterator[Part]:
    yield Part("heading", section.label, min(level, 6))
    if questions:
        yield Part("title", lines=[[Run("", questions=questions)]])


def _add(parts: list[Part], block: Block, runs: list[Run]) -> None:
    kind = "caption" if block.role == "caption" and block.form != "table" else block.form
    # A map of an earlier format has a row as text alone.
    cells = block.cells or (
        [Cell(text) for text in block.text.split(" | ")] if kind == "table" and " | " in block.text else ()
    )
    kind = "table" if cells else "caption" if kind == "table" else kind
    if block.opens or kind not in ("table", "item", "box") or not parts or parts[-1].kind != kind:
        parts.append(Part(kind))
    if cells:
        parts[-1].rows.append(cells)
    else:
        parts[-1].lines.append(runs)


def _address(source: str | None, files: Mapping[str, bytes]) -> str | None:
    """A stored picture goes into the page itself, so that it is still there when the page is pasted elsewhere."""
    if source is None or source not in files:
        return source
    return f"data:{mimetypes.guess_file_type(source)[0]};base64,{base64.b64encode(files[source]).decode()}"
