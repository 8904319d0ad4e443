"""The phrases that a book's index lists."""

import re
from collections.abc import Iterator

from askmap.core.book import Book

_PAGES = re.compile(r",\s*\d[\d\s,.–-]*(?:(?:ff?|n)\b\.?)?|\s\d{1,3}(?:[,–-] ?\d+)*$|\b[Ss]ee(?: also)? [^;]*|;")


def index_entries(book: Book) -> Iterator[list[str]]:
    """For each entry, the ways in which running text may have it, fullest first.

    "Adams, John" is "John Adams", and "Alamance, battle" is "battle of Alamance" or just "Alamance".
    """
    for block in book.blocks:
        for entry in _PAGES.split(block.printed) if block.role == "index" else ():
            name, _, detail = (part.strip(" .,") for part in entry.partition(":")[0].partition(", "))
            name = re.sub(r" \(.*", "", name)
            if len(name) > 2:
                yield [f"{detail} {name}", f"{detail} of {name}", name] if detail else [name]
