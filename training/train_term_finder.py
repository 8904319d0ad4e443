"""Train the weights that rank a text's phrases as key terms.

    uv run python training/train_term_finder.py BOOK...

Each BOOK has a glossary or bold terms. The model sees its running text without them, and learns which phrases they
name. The shipped weights come from the two CC BY editions of Concepts of Biology.
"""

import json
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from askmap.core.book import Book
from askmap.extraction.candidates import find_candidates, phrase_key
from askmap.extraction.finder import WEIGHTS
from askmap.extraction.names import read_entry
from askmap.extraction.sentences import parse_sentences
from askmap.models import Models
from askmap.readers import read_book

PENALTY = 5.0


def running_text(book: Book) -> Book:
    return replace(book, blocks=tuple(replace(block, bold=()) for block in book.blocks if block.role == "body"))


def examples(book: Book, models: Models) -> list[tuple[set[str], bool]]:
    names = [block.headword for block in book.blocks if block.headword]
    names += [block.text[start:end] for block in book.blocks if block.role == "body" for start, end in block.bold]
    keys = {phrase_key(read_entry(name).name) for name in names}
    text = running_text(book)
    return [(item.features, item.key in keys) for item in find_candidates(text, parse_sentences(text, models))]


def fit(rows: list[tuple[set[str], bool]]) -> dict[str, float]:
    counts = Counter(name for features, _ in rows for name in features)
    names = ["bias", *sorted(name for name, count in counts.items() if count >= 10)]
    columns = {name: column for column, name in enumerate(names)}
    cells = [(row, columns[name]) for row, (found, _) in enumerate(rows) for name in {"bias", *found} & columns.keys()]
    matrix = sparse.csr_array((np.ones(len(cells)), tuple(np.array(cells).T)))
    labels = np.array([label for _, label in rows], float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = matrix @ weights
        value = (np.logaddexp(0, logits) - labels * logits).sum() + PENALTY * weights[1:] @ weights[1:] / 2
        return value, matrix.T @ (special.expit(logits) - labels) + PENALTY * np.r_[0, weights[1:]]

    weights = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, weights.round(2).tolist(), strict=True))


if __name__ == "__main__":
    rows = [row for path in sys.argv[1:] for row in examples(read_book([Path(path)]), Models())]
    Path(str(WEIGHTS)).write_text(json.dumps(fit(rows), indent=0) + "\n", encoding="utf-8")
