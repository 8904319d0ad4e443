"""A book's chapters and sections, as the menus and the coverage table list them."""

from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from askmap.core.book import Section
from askmap.kg.book_index import BookIndex


@dataclass(frozen=True)
class Outline:
    """`parts` are the sections that have text of their own, by their chapter's id. `chapter_of` has every section."""

    chapters: list[Section]
    parts: dict[str, list[Section]]
    chapter_of: dict[str, str]
    _options: Markup

    @property
    def sections(self) -> list[Section]:
        return [section for parts in self.parts.values() for section in parts]

    def options(self, chosen: str) -> Markup:
        """The options of a menu, which are written once for a book, as it may have hundreds."""
        option = Markup('<option value="{}"').format(chosen)
        return self._options.replace(option, option + Markup(" selected"), 1)


@lru_cache(maxsize=2)
def outline_of(index: BookIndex) -> Outline:
    book, top = index.book, index.book.children.get(None, [])
    # Where the whole book stands under its title, the chapters are the level below.
    depth = 1 + (len(top) == 1 and not top[0].number)

    def chapter(id: str) -> str:
        down = book.lineage(id)[::-1]
        return next((section for section in down if section.number), down[:depth][-1]).id

    chapter_of = {section.id: chapter(section.id) for section in book.sections}
    used = {sentence.subsection for sentence in index.sentences}
    used |= {item.section for fact in index.facts.values() for item in fact.evidence}
    homes, parts = set(map(book.home, used)), dict[str, list[Section]]()
    for section in book.sections:
        if section.id in homes:
            parts.setdefault(chapter_of[section.id], []).append(section)
    option, options = Markup('<option value="{}">{}</option>'), []
    for id, sections in parts.items():
        options.append(option.format(id, book.section[id].label))
        options += [option.format(item.id, f"\N{EM SPACE}{item.label}") for item in sections if item.id != id]
    return Outline([book.section[id] for id in parts], parts, chapter_of, Markup().join(options))
