"""Time whole commands on one book, beside a bare one-process spaCy parse of its running text.

    uv run python benchmarks/commands.py BOOK [--map MAP]

It builds from an empty map, builds again after an edit to every paragraph of one section, and then runs each query and
export. Those use a copy of MAP, which must be a map of the book with questions; without it, the book is asked first.
The bare parse has no entity recogniser, and leaves out the time to import spaCy and load its model.
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from books import timed

from askmap import api
from askmap.api.querying import QUERIES
from askmap.core.book import Book
from askmap.export import FORMATS
from askmap.models.parser import DEFAULT_PARSER, locate_parser
from askmap.readers import read_book

EDITABLE = (".cnxml", ".md", ".html", ".txt")
OPENING = 30
# For the formats that no extension chooses. The worksheet and the script take their slowest medium.
ENDINGS = {"qti12": ".zip", "qti21": ".zip", "tutor-script": ".docx", "facts-csv": ".csv"}


def bare_parse(book: Book) -> float:
    import spacy

    nlp = spacy.load(locate_parser(DEFAULT_PARSER), exclude=["ner"])
    started = time.perf_counter()
    for _ in nlp.pipe([block.text for block in book.blocks if block.role == "body"], batch_size=32):
        pass
    return time.perf_counter() - started


def edit_a_section(book: Book, source: Path) -> int:
    """Change the paragraphs of the numbered section of median length, in these files. Returns how many changed."""
    paragraphs = defaultdict(list)
    for block in book.blocks:
        if block.role == "body" and len(block.text) > OPENING:
            paragraphs[book.home(block.section)].append(block.text[:OPENING].encode())
    openings = sorted(paragraphs.values(), key=len)[len(paragraphs) // 2]
    for file in (file for file in (source, *source.rglob("*")) if file.suffix in EDITABLE and file.is_file()):
        content = file.read_bytes()
        for opening in openings:
            content = content.replace(opening, b"Note this: " + opening)
        file.write_bytes(content)
    before = {block.text for block in book.blocks}
    return sum(block.text not in before for block in read_book([source]).blocks)


def light_commands(map: Path, folder: Path) -> Iterator[tuple[str, list[object]]]:
    yield "--help", ["--help"]
    for what in QUERIES:
        yield f"query {what}", ["query", map, what]
    yield "query paths", ["query", map, "paths", *(term.term for term in api.query(map, "terms")[:2])]
    for name, format in FORMATS.items():
        output = folder / (name + (ENDINGS.get(name) or format.extensions[0]))
        yield f"export {name}", ["export", map, "--format", name, "-o", output]
    yield "decide", ["decide", map, api.query(map, "questions")[0].id, "accept"]
    yield "copy", ["copy", map, folder / "copy.askmap"]


def measure(given: Path, asked: Path | None, folder: Path) -> None:
    source, map = folder / given.resolve().name, folder / "map.askmap"
    # Without the permissions, as a book may be read-only.
    given.copy(source)
    book = read_book([source])
    # First, as a command's peak memory starts from that of this process.
    first, gigabytes = timed("build", source, "-o", map)
    if not (edited := edit_a_section(book, source)):
        sys.exit(f"No section of {given} could be edited. Give a book in one of {', '.join(EDITABLE)}.")
    rows = [("build", first)]
    rows.append((f"build, {edited} paragraphs edited", timed("build", source, "-o", map)[0]))
    rows.append(("build, nothing edited", timed("build", source, "-o", map)[0]))
    shutil.copyfile(asked, map) if asked else timed("ask", map)
    rows += [(name, timed(*arguments)[0]) for name, arguments in light_commands(map, folder)]
    bare, words = bare_parse(book), sum(len(block.text.split()) for block in book.blocks if block.role == "body")
    print(f"{given.name}: {words:,} words of running text. Bare parse: {bare:.1f} s. Build: {gigabytes:.1f} GB.\n")
    print("| Command | Seconds | To the bare parse | To the first build |\n|---|--:|--:|--:|")
    for name, seconds in rows:
        print(f"| {name} | {seconds:.1f} | {seconds / bare:.2f} | {seconds / first:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", type=Path)
    parser.add_argument("--map", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(options.book, options.map, Path(folder))


if __name__ == "__main__":
    main()
