"""Assemble a Book from the headings and blocks that a reader meets, in order."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from askmap.core.book import SET_APART, Block, Book, Cell, Form, Picture, Role, Section, Span
from askmap.core.errors import BookError
from askmap.core.text import words
from askmap.readers.headings import introduces_objectives, is_caption, split_number, title_role
from askmap.readers.licences import stated_licence
from askmap.readers.pictures import PictureFiles

MAX_WORDS = 4_000_000
_MAX_BLOCK_CHARACTERS = 6_000
_LABEL_LEVEL = 1_000
_ENTRY = re.compile(r"(.{1,80}?)(?::\s+|\s*—\s*|\s+(?:[–=-]|--)\s+|--)(.+)")


def check_length(words: int) -> None:
    if words > MAX_WORDS:
        raise BookError(f"The book is longer than the limit of {MAX_WORDS:,} words. Make one map a volume.")


@dataclass
class _Open:
    """A heading that is still in force."""

    level: int
    section: str | None
    role: Role
    opens_section: bool = False


class Outline:
    def __init__(self) -> None:
        self.title: str | None = None
        self.licence: str | None = None
        self.place: str | None = None
        """The page, slide or time that the next blocks are from."""
        self._sections: dict[str, Section] = {}
        self.blocks: list[Block] = []
        self.picture_files = PictureFiles()
        self._pictures: list[Picture] = []
        self._open: list[_Open] = []
        self._copies: dict[str, int] = {}
        self._name = ""
        self._words = 0
        self._headword: str | None = None

    @property
    def role(self) -> Role:
        return self._open[-1].role if self._open else "body"

    def start_file(self, name: str) -> None:
        """Close every section. Text before the file's first heading goes into one called `name`."""
        self._open.clear()
        self._name, self.place = name, None

    @contextmanager
    def nested(self, floor: int) -> Iterator[int]:
        """For an element that is a section: yields the level above its headings, and closes them after it."""
        outer = self._open[-1].level if self._open else 0
        floor = max(floor, outer if outer < _LABEL_LEVEL - 1 else 0)
        yield floor
        self._close(floor + 1)

    def open_section(
        self, level: int, title: str, *, number: str | None = None, id: str | None = None, role: Role | None = None
    ) -> None:
        self._close(level)
        parent = self._open[-1].section if self._open else None
        id = id or "/".join(filter(None, [parent, "-".join(words(title)) or "untitled"]))
        while id in self._sections:
            self._copies[id] = self._copies.get(id, 1) + 1
            id = f"{id}~{self._copies[id]}"
        self._sections[id] = Section(id, number, title, parent)
        self._open.append(_Open(level, id, role or self.role, opens_section=True))

    def heading(self, level: int, text: str, *, id: str | None = None) -> None:
        """Open a section, or, for a heading such as "Summary", set the role of what follows."""
        number, title = split_number(text)
        role = title_role(title)
        self._close(level)
        if number and re.match(r"chapter\b", text, re.I) and not role:
            # A chapter is never part of a preface, whatever the levels of their headings.
            while self.role in ("index", "furniture"):
                self._open.pop()
        if self.role == "glossary" and not role and len(title) > 1:
            self._headword = text
        elif role and role not in ("index", "furniture") and not self._open:
            self.open_section(level, title, number=number, id=id, role=role)
        elif (role and not number) or self.role != "body":
            # "Summary" under "Answers" is still part of the answers.
            inherited = self.role in SET_APART or not role
            section = self._open[-1].section if self._open else None
            self._open.append(_Open(level, section, self.role if inherited else role or self.role))
        else:
            self.open_section(level, title, number=number, id=id, role=role)

    def end_roles(self, level: int) -> None:
        """Meet a heading that opens no section: it still ends a "Review Questions" of its own rank."""
        while self._open and self._open[-1].level >= level and not self._open[-1].opens_section:
            self._open.pop()

    def add(
        self,
        text: str,
        *,
        bold: Sequence[Span] = (),
        role: Role | None = None,
        form: Form = "paragraph",
        headword: str | None = None,
        cells: Sequence[Cell] = (),
        opens: bool = False,
        places: Sequence[tuple[int, str]] = (),
    ) -> None:
        """Add a block. Without a `role` from markup, it takes the one of its heading. `places` are as for a Block."""
        if not text and not headword:
            return
        self._words += text.count(" ") + 1
        check_length(self._words)
        if role is None and form == "paragraph" and not headword and self._is_label(text, bold):
            return
        role = self.role if self.role in SET_APART else role or self._role_of(text, form)
        places = tuple(places) or (((0, self.place),) if self.place else ())
        block = Block(self._section(role), role, text, form, tuple(bold), headword, tuple(cells), opens, places)
        if role == "glossary" and not headword:
            block = self._as_entry(block)
        self.blocks.extend(_cut(block))

    def picture(self, file: Path, link: str, alt: str) -> None:
        """Add the picture that a link in this file names."""
        section = self._open[-1].section if self._open else None
        source = self.picture_files.source(file, link)
        if self.role not in SET_APART and (source or alt):
            self._pictures.append(Picture(section or "", len(self.blocks), source, alt))

    def book(self) -> Book:
        sections, blocks, pictures = tuple(self._sections.values()), tuple(self.blocks), tuple(self._pictures)
        licence = self.licence or stated_licence(blocks)
        return Book(self.title or self._name, sections, blocks, licence, pictures, self.picture_files.files)

    def _close(self, level: int) -> None:
        self._headword = None
        while self._open and self._open[-1].level >= level:
            self._open.pop()

    def _section(self, role: Role) -> str:
        if not self._open or self._open[-1].section is None:
            if role in ("index", "furniture"):
                return ""
            pending, self._open = self._open, []
            self.open_section(_LABEL_LEVEL - 1, self._name)
            self._open += [replace(item, section=self._open[0].section) for item in pending]
        return str(self._open[-1].section)

    def _is_label(self, text: str, bold: Sequence[Span]) -> bool:
        """Treat a paragraph such as "**Key Terms**" or "Objectives:" as the lowest of headings."""
        stands_out = text.endswith(":") or (0, len(text)) in bold
        role = "objective" if introduces_objectives(text) else title_role(text) if stands_out else None
        if role and role != self.role:
            self._close(_LABEL_LEVEL)
            if self.role not in SET_APART:
                self._open.append(_Open(_LABEL_LEVEL, self._open[-1].section if self._open else None, role))
        return role is not None

    def _role_of(self, text: str, form: Form) -> Role:
        if self.role == "objective" and form == "paragraph" and not text.endswith(":"):
            # Running text often follows the objectives with no heading between them.
            last = self.blocks[-1] if self.blocks else None
            if text.count(" ") > 30 or (last and last.role == "objective" and last.form == "item"):
                self._open[-1].role = "body"
        return "caption" if self.role == "body" and is_caption(text) else self.role

    def _as_entry(self, block: Block) -> Block:
        """Split a line of a glossary into its term and its meaning."""
        text, headword, self._headword = block.text, self._headword, None
        match = _ENTRY.fullmatch(text)
        if block.bold and block.bold[0][0] == 0:
            headword, text = text[: block.bold[0][1]], text[block.bold[0][1] :]
        elif match and not headword and match[1].count(" ") < 8:
            headword, text = match[1], match[2]
        elif not headword and text.count(" ") < 5 and not text.endswith((".", ":")):
            headword, text = text, ""
        if not headword or re.match(r"\s+(is|are|refers?|means?)\b", text):
            return replace(block, role="body")
        return replace(block, headword=headword.rstrip(":. "), text=text.lstrip(" :.,—–-"), bold=())


def _cut(block: Block) -> Iterator[Block]:
    """Cut a very long paragraph at sentence ends, so that the parser's memory stays bounded."""
    start = 0
    while True:
        end = start + _MAX_BLOCK_CHARACTERS
        if end < len(block.text):
            stop = block.text.rfind(". ", start, end)
            end = stop + 2 if stop > start else end
        bold = tuple((first - start, last - start) for first, last in block.bold if start <= first < last <= end)
        later = ((first - start, place) for first, place in block.places if start < first < end)
        places = ((0, place), *later) if (place := block.place_at(start)) else ()
        yield block if block.cells else replace(block, text=block.text[start:end].rstrip(), bold=bold, places=places)
        if end >= len(block.text) or block.headword or block.cells:
            return
        start = end
