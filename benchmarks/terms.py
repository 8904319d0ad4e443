"""Find each book's key terms in its running text alone, and compare the top ones with its glossary.

    uv run python benchmarks/terms.py BOOK...

The text keeps its headings, and loses its bold, glossary, summaries and objectives. As many terms are taken as the
glossary has. One matches if it is an entry's name or alias, in the singular or the plural.
"""

import sys
from pathlib import Path

from askmap.extraction import extract
from askmap.extraction.candidates import phrase_key
from askmap.extraction.names import read_entry
from askmap.models import Models
from askmap.readers import read_book

sys.path.append(str(Path(__file__).parent.parent / "training"))
from train_term_finder import running_text


def main(*paths: str) -> None:
    print("| Book | Glossary | Found | Matched |\n|---|--:|--:|--:|")
    for path in map(Path, paths):
        book = read_book([path])
        entries = [read_entry(block.headword, block.text) for block in book.blocks if block.headword]
        glossary = {phrase_key(entry.name): {*map(phrase_key, entry.aliases)} for entry in entries}
        terms = sorted(extract(running_text(book), Models()).terms, key=lambda term: -term.score)
        top = {phrase_key(term.term) for term in terms[: len(glossary)]}
        matched = sum(not top.isdisjoint({name, *aliases}) for name, aliases in glossary.items())
        print(f"| {path.stem} | {len(glossary):,} | {len(terms):,} | {matched / len(glossary):.0%} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
