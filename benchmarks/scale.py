"""Time one map of ten books' worth of text beside one of a single book's worth.

    uv run python benchmarks/scale.py BOOK... [--words 3000000] [--run] [-o FOLDER]

The books are written out as HTML, one after another, until there are enough words. The small input is the first tenth
of the large one. A book that comes round again gets a prefix on each key term and on a word of every other sentence,
as in "neocortex", so that neither the cache nor the merging of terms saves any work.
"""

import argparse
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count
from pathlib import Path

from books import timed

from askmap.core.book import Block, Book
from askmap.core.text import stem, stem_list
from askmap.readers import read_book

PREFIXES = ("", "neo", "para", "meta", "proto", "ultra", "pseudo", "hyper", "inter", "micro", "macro", "retro")
# The classes by which the HTML reader knows each role and form.
CLASSES = {
    "furniture": "references", "exercise": "exercise", "objective": "objectives", "summary": "summary",
    "glossary": "glossary", "index": "doc-index", "caption": "caption",
    "item": "item", "box": "note", "quote": "quote", "table": "table", "code": "preformat",
}  # fmt: skip
WORD = re.compile(r"[^\W\d_]+")
SENTENCE = re.compile(r"[^.?!]+")
# Marks that stand for bold while the words around them change.
BOLD_ON, BOLD_OFF = "\x02", "\x03"


class Variation:
    """A book's text with a prefix on the last word of each key term, wherever that word stands."""

    def __init__(self, book: Book, prefix: str) -> None:
        names = [block.headword for block in book.blocks if block.headword]
        names += [block.text[start:end] for block in book.blocks for start, end in block.bold]
        self._prefix = prefix
        self._heads = {last for name in names for last in stem_list(name.partition(" (")[0])[-1:]}

    def of(self, text: str) -> str:
        return SENTENCE.sub(self._sentence, text) if self._prefix else text

    def _sentence(self, sentence: re.Match[str]) -> str:
        found = WORD.findall(sentence[0])
        chosen = {word for word in found if stem(word.lower()) in self._heads} or {max(found, key=len, default="")}
        return WORD.sub(lambda word: self._prefixed(word[0]) if word[0] in chosen else word[0], sentence[0])

    def _prefixed(self, word: str) -> str:
        joined = self._prefix + word
        return joined.upper() if word.isupper() else joined.capitalize() if word.istitle() else joined


def block_html(block: Block, variation: Variation) -> str:
    text = block.text
    for start, end in sorted(block.bold, reverse=True):
        text = f"{text[:start]}{BOLD_ON}{text[start:end]}{BOLD_OFF}{text[end:]}"
    text = escape(variation.of(text)).replace(BOLD_ON, "<b>").replace(BOLD_OFF, "</b>")
    if block.headword:
        text = f"<dl><dt>{escape(variation.of(block.headword))}</dt><dd>{text}</dd></dl>"
    return f'<div class="{CLASSES.get(block.role, "")} {CLASSES.get(block.form, "")}">{text}</div>'


def lines_of(books: Sequence[Book]) -> Iterator[tuple[int, str, int]]:
    """Each line of HTML, after the number of its volume and before its count of words."""
    volumes, numbers, ids = count(1), count(1), count(1)
    for prefix in PREFIXES:
        seen = set()
        for volume, book in ((next(volumes), book) for book in books):
            variation, chapters, blocks = Variation(book, prefix), defaultdict(numbers.__next__), defaultdict(list)
            # Two editions of a book share paragraphs, which the cache would parse once.
            for block in (block for block in book.blocks if block.text not in seen):
                blocks[block.section].append(block)
            seen |= {block.text for block in book.blocks}
            for section in book.sections:
                chapter, dot, rest = (section.number or "").partition(".")
                number = f"{chapters[chapter]}{dot}{rest} " if chapter else ""
                tag = f"h{min(len(book.lineage(section.id)), 6)}"
                yield volume, f'<{tag} id="s{next(ids)}">{number}{escape(section.title)}</{tag}>', 0
                for block in blocks[section.id]:
                    yield volume, block_html(block, variation), len(block.printed.split())


def write_input(books: Sequence[Book], words: int, folder: Path) -> None:
    volumes, written = defaultdict(list), 0
    for volume, line, length in lines_of(books):
        volumes[volume].append(line)
        if (written := written + length) >= words:
            break
    else:
        sys.exit(f"These books make only {written:,} words. Give more of them.")
    folder.mkdir(parents=True)
    for volume, lines in volumes.items():
        (folder / f"{volume}.html").write_text("\n".join(['<meta charset="utf-8">', *lines]), encoding="utf-8")


def measure(paths: Sequence[Path], words: int, command: str, folder: Path) -> None:
    books, sizes = [read_book([path]) for path in paths], (words // 10, words)
    for size in sizes:
        write_input(books, size, folder / f"{size}-words")
    print(f"| Words | Seconds to {command} | Ratio | Peak GB |\n|--:|--:|--:|--:|")
    times = []
    for size in sizes:
        output = folder / (f"{size}.askmap" if command == "build" else f"{size}-run")
        seconds, gigabytes = timed(command, folder / f"{size}-words", "-o", output)
        times.append(seconds)
        print(f"| {size:,} | {seconds:.0f} | {seconds / times[0]:.1f} | {gigabytes:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("--words", type=int, default=3_000_000, help="of the large input")
    parser.add_argument("--run", action="store_true", help="time all of `run`, not only `build`")
    parser.add_argument("-o", "--output", type=Path, help="a new folder in which to keep the inputs and maps")
    options = parser.parse_args()
    if options.output and options.output.exists():
        sys.exit(f"{options.output} exists, and its cache would flatter the figures. Choose another folder.")
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.books, options.words, "run" if options.run else "build", options.output or Path(scratch))


if __name__ == "__main__":
    main()
