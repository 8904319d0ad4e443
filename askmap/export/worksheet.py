"""A worksheet for students, and its answer key: two documents with the same numbers and letters."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from askmap.core.text import counted
from askmap.export.document import Document, Line, Passage, labelled, letter
from askmap.export.escaping import one_line
from askmap.export.items import Item, extent, items_of, report_loss
from askmap.export.selected import Selected
from askmap.export.sources import credit

_LINE_LENGTH = 60
_MOST_LINES = 6


def worksheet_and_key(selected: Selected) -> tuple[Document, Document]:
    items, book = items_of(selected), selected.concept_map.book
    report_loss(
        "Only the tutor-script prints hints and feedback, so they were left out of",
        (item for item in items if item.hints),
    )

    def document(name: str, passages: Sequence[Passage]) -> Document:
        subtitle = " · ".join(filter(None, (name, extent(items), counted(len(items)))))
        return Document(one_line(book.title), subtitle, passages, credit(book))

    name = [Line("text", f"Name {'_' * 44}    Date {'_' * 18}")]
    return document("Worksheet", [name, *_numbered(items, _room)]), document(
        "Answer key", list(_numbered(items, _answer))
    )


def _numbered(items: Sequence[Item], lines: Callable[[Item], list[Line]]) -> Iterator[Passage]:
    """Chapters get headings if there are several, each in one piece. Sections get none: a title may be a key."""
    runs = [(chapter, list(run)) for chapter, run in groupby(enumerate(items, 1), lambda pair: pair[1].sections[:1])]
    has_headings = len({chapter for chapter, _ in runs}) == len(runs) > 1
    for chapter, run in runs:
        heading = [
            Line("heading", f"Chapter {each.number}")
            for each in chapter
            if has_headings and each.number and each.number.isdecimal()
        ]
        for number, item in run:
            yield [*heading, Line("question", item.stem, f"{number}."), *lines(item)]
            heading = []


def options(item: Item) -> list[Line]:
    return [Line("option", text, f"{letter(index)}.") for index, text in enumerate(item.options)]


def _room(item: Item) -> list[Line]:
    match item.form:
        case "choice":
            return options(item)
        case "yes-no":
            return [Line("option", choice.text, "☐") for choice in item.choices]
        case "matching":
            blanks = (Line("option", term, "___") for term, _ in item.pairs)
            return [*options(item), Line("caption", "Write a letter beside each term."), *blanks]
        case "typed":
            return [Line("rule")]
        case "open":
            return [Line("rule")] * min(2 + len(item.key) // _LINE_LENGTH, _MOST_LINES)


def key_lines(item: Item, label: str = "Answer") -> list[Line]:
    match item.form:
        case "choice":
            keys = [f"{letter(index)}. {choice.text}" for index, choice in enumerate(item.choices) if choice.is_right]
        case "matching":
            keys = [f"{term}: {letter(item.descriptions.index(text))}. {text}" for term, text in item.pairs]
        case "open":
            keys = [f"☐ {point}" for point in item.points] or ["Left open: the book gives no answer."]
        case _:
            keys = [item.key]
    return [*labelled("key", label, keys), *[Line("step", "; ".join(item.aliases), "Also right")] * bool(item.aliases)]


def _answer(item: Item) -> list[Line]:
    return [
        *key_lines(item, "Look for" if item.form == "open" else "Answer"),
        *labelled("note", "The book", item.quotes),
    ]
