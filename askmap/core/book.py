"""A book as askmap reads it: a tree of sections, and blocks of text that each have a role."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

Role = Literal["body", "glossary", "objective", "summary", "exercise", "caption", "index", "furniture"]
Form = Literal["paragraph", "item", "box", "quote", "table", "code"]
Span = tuple[int, int]
Files = Mapping[str, Path | bytes]
"""Pictures by name: where each lies, or its content."""

SET_APART: tuple[Role, ...] = ("exercise", "index", "furniture")
"""Roles that hold for all that is under them, whatever its own heading or markup."""

CROSS_REFERENCE = "[link]"
"""Stands where the source has a link whose label, such as "Figure 4.2", is only made at printing."""

FORMULA = "[…]"
"""Stands where a sentence has a formula, or some code, that cannot be read as one line of text."""


@dataclass(frozen=True, slots=True)
class Section:
    id: str
    number: str | None
    title: str
    parent: str | None

    @property
    def label(self) -> str:
        return f"{self.number} {self.title}" if self.number else self.title


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    is_header: bool = False
    columns: int = 1
    rows: int = 1


@dataclass(frozen=True, slots=True)
class Picture:
    """It stands `before` the block of this index. `source` is an address, a stored file's name, or None."""

    section: str
    before: int
    source: str | None
    alt: str = ""


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or the like. In a glossary, `headword` is the term and `text` its meaning.

    A row of a table has `cells`, and the first row `opens` it. `places` has each page, slide or time that the
    text is from, with the offset at which that starts.
    """

    section: str
    role: Role
    text: str
    form: Form = "paragraph"
    bold: tuple[Span, ...] = ()
    headword: str | None = None
    cells: tuple[Cell, ...] = ()
    opens: bool = False
    places: tuple[tuple[int, str], ...] = ()

    def place_at(self, offset: int) -> str | None:
        return next((place for start, place in reversed(self.places) if start <= offset), None)

    @property
    def printed(self) -> str:
        return f"{self.headword}: {self.text}" if self.headword else self.text


@dataclass(frozen=True)
class Book:
    """It has its pictures' `files` only until it is stored."""

    title: str
    sections: tuple[Section, ...]
    blocks: tuple[Block, ...]
    licence: str | None = None
    pictures: tuple[Picture, ...] = ()
    files: Files = field(default_factory=dict, compare=False)

    @cached_property
    def section(self) -> dict[str, Section]:
        return {section.id: section for section in self.sections}

    @cached_property
    def position(self) -> dict[str, int]:
        return {section.id: index for index, section in enumerate(self.sections)}

    @cached_property
    def children(self) -> dict[str | None, list[Section]]:
        """By the id of their parent, which is None at the top."""
        found = defaultdict(list)
        for section in self.sections:
            found[section.parent].append(section)
        return dict(found)

    def within(self, section_id: str) -> list[str]:
        """The ids of the section and of all under it."""
        found = [section_id]
        for id in found:
            found += [section.id for section in self.children.get(id, ())]
        return found

    def taught_at(self, section_id: str) -> int:
        """The position of the section's home, by which one thing comes before another. An unknown id comes last."""
        return self.position.get(self.home(section_id), len(self.sections))

    def lineage(self, section_id: str) -> list[Section]:
        """The section, its parent, and so on up. Empty for an id that the book lacks."""
        found = []
        section = self.section.get(section_id)
        while section:
            found.append(section)
            section = self.section.get(section.parent or "")
        return found

    def home(self, section_id: str) -> str:
        """The numbered section, such as 4.2, that holds this one; else the section itself."""
        return self._homes.get(section_id, section_id)

    @cached_property
    def _homes(self) -> dict[str, str]:
        return {id: next((item.id for item in self.lineage(id) if item.number), id) for id in self.section}

    def extent(self, section_ids: Iterable[str]) -> range:
        """The indexes from the first block of these sections to their last."""
        found = [index for id in section_ids for index in self._blocks_in.get(id, ())]
        return range(min(found, default=0), max(found, default=-1) + 1)

    @cached_property
    def _blocks_in(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for index, block in enumerate(self.blocks):
            found[block.section].append(index)
        for picture in self.pictures:
            found[picture.section].append(picture.before)
        return dict(found)

    def chapter(self, section_id: str) -> str:
        """The outermost numbered section that holds this one; else the section's parent."""
        lineage = self.lineage(section_id)
        numbered = [section for section in lineage if section.number]
        return (numbered or lineage[:2])[-1].id if lineage else section_id


def contents(files: Files) -> Iterator[tuple[str, bytes]]:
    """One at a time, as a book's pictures may come to hundreds of MB."""
    return ((name, file if isinstance(file, bytes) else file.read_bytes()) for name, file in files.items())
