"""A book as askmap reads it: a tree of sections, and blocks of text that each have a role."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Role = Literal["body", "glossary", "objective", "summary", "exercise", "caption", "index", "furniture"]
Form = Literal["paragraph", "item", "box", "quote", "table", "code"]
Span = tuple[int, int]

SET_APART: tuple[Role, ...] = ("exercise", "index", "furniture")
"""Roles that hold for all that is under them, whatever its own heading or markup."""

CROSS_REFERENCE = "[link]"
"""Stands where the source has a link whose label, such as "Figure 4.2", is only made at printing."""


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
class Block:
    """A paragraph or the like. In a glossary, `headword` is the term and `text` its meaning."""

    section: str
    role: Role
    text: str
    form: Form = "paragraph"
    bold: tuple[Span, ...] = ()
    headword: str | None = None

    @property
    def printed(self) -> str:
        return f"{self.headword}: {self.text}" if self.headword else self.text


@dataclass(frozen=True)
class Book:
    title: str
    sections: tuple[Section, ...]
    blocks: tuple[Block, ...]
    licence: str | None = None

    @cached_property
    def section(self) -> dict[str, Section]:
        return {section.id: section for section in self.sections}

    @cached_property
    def position(self) -> dict[str, int]:
        return {section.id: index for index, section in enumerate(self.sections)}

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
        return next((section.id for section in self.lineage(section_id) if section.number), section_id)

    def chapter(self, section_id: str) -> str:
        """The outermost numbered section that holds this one; else the section's parent."""
        lineage = self.lineage(section_id)
        numbered = [section for section in lineage if section.number]
        return (numbered or lineage[:2])[-1].id if lineage else section_id
