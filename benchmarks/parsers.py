"""Compare the facts from spaCy's parse with those from GUM's gold UD trees, converted as stanza's are.

    uv run --extra stanza python benchmarks/parsers.py GUM_FOLDER

GUM has no key terms, so both runs are given the same list: the nouns that its textbook documents use three times.
"""

import sys
from collections import Counter
from pathlib import Path

from gum import paragraphs

from askmap.core.book import Block, Book, Section
from askmap.core.parse import Parse
from askmap.extraction import extract
from askmap.extraction.citations import strip_citations
from askmap.models import Models
from askmap.readers import ListedTerm


class GoldTrees(Models):
    def __init__(self, trees: dict) -> None:
        super().__init__()
        self.trees = trees

    def parse(self, texts, stage="Parsing"):
        for text in texts:
            if text in self.trees:
                yield [(start, Parse(text[start:end], rows)) for start, end, rows in self.trees[text]]
            else:
                yield from super().parse([text], stage)


def main(folder: str) -> None:
    items = [item for item in paragraphs(Path(folder), "textbook") if strip_citations(item.text)[0] == item.text]
    nouns = Counter(row[2] for item in items for *_, rows in item.gold for row in rows if row[3] in ("NN", "NNS"))
    listed = [ListedTerm(noun) for noun, count in nouns.items() if count >= 3 and noun.isalpha()]
    book = Book("GUM", (Section("s", None, "GUM", None),), tuple(Block("s", "body", item.text) for item in items))
    spacy, gold = (
        {(fact.start, fact.relation, fact.end, fact.negated) for fact in extract(book, models, listed).facts}
        for models in (Models(), GoldTrees({item.text: item.gold for item in items}))
    )
    print(f"{len(spacy)} facts from spaCy, {len(gold)} from the gold trees, {len(spacy & gold)} from both")


if __name__ == "__main__":
    main(sys.argv[1])
