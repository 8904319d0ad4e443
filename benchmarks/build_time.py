"""Time `askmap build` beside a bare one-process spaCy parse of the same running text.

    uv run python benchmarks/build_time.py BOOK...

The build is the whole command, from an empty map. The bare parse has no entity recogniser, and leaves out the time
to import spaCy and load its model.
"""

import sys
import tempfile
import time
from pathlib import Path

import spacy
from books import timed

from askmap.models.parser import DEFAULT_PARSER, locate_parser
from askmap.readers import read_book


def main(*paths: str) -> None:
    nlp = spacy.load(locate_parser(DEFAULT_PARSER), exclude=["ner"])
    print("| Book | Words | Bare parse | Build | Ratio | Peak GB |\n|---|--:|--:|--:|--:|--:|")
    for path in map(Path, paths):
        texts = [block.text for block in read_book([path]).blocks if block.role == "body"]
        with tempfile.TemporaryDirectory() as folder:
            seconds, gigabytes = timed("build", path, "-o", Path(folder, "map.askmap"))
        started = time.perf_counter()
        for _ in nlp.pipe(texts, batch_size=32):
            pass
        bare, words = time.perf_counter() - started, sum(len(text.split()) for text in texts)
        print(f"| {path.stem} | {words:,} | {bare:.0f} s | {seconds:.0f} s | {seconds / bare:.1f} | {gigabytes:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
