"""Continuous LexRank (Erkan and Radev): a sentence is central if central sentences are like it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np
from numpy.typing import NDArray
lazy from scipy.sparse import csr_array

from askmap.core.records import Sentence
from askmap.core.text import stem_list

_DAMPING = 0.85


def lexrank(texts: Sequence[Sequence[str]], idf: dict[str, float]) -> NDArray[np.float64]:
    """The stationary probability of each text, given as its stems, under TF-IDF cosine similarity."""
    columns: dict[str, int] = {}
    rows, places, weights = [], [], []
    for row, text in enumerate(texts):
        vector = {stem: count * idf[stem] for stem, count in Counter(text).items()}
        length = sum(weight**2 for weight in vector.values()) ** 0.5
        for stem, weight in vector.items():
            rows.append(row)
            places.append(columns.setdefault(stem, len(columns)))
            weights.append(weight / length)
    vectors = csr_array(
        (np.array(weights), (np.array(rows, int), np.array(places, int))), shape=(len(texts), len(columns) + 1)
    )
    own = np.array([float(bool(text)) for text in texts])

    def spread(values: NDArray[np.float64]) -> NDArray[np.float64]:
        # The similarity matrix is never formed, so a section of any length costs linear time and memory.
        return np.asarray(vectors @ (vectors.T @ values) - own * values, np.float64)

    degrees = spread(np.ones(len(texts)))
    inverse = np.divide(1, degrees, out=np.zeros(len(texts)), where=degrees > 1e-9)
    ranks = np.full(len(texts), 1 / len(texts))
    for _ in range(60):
        ranks = (1 - _DAMPING) / len(texts) + _DAMPING * spread(ranks * inverse)
    return ranks


def score_sentences(sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """Score each sentence within its numbered section, where the most central gets 1."""
    texts = [stem_list(sentence.plain) for sentence in sentences]
    counts = Counter(stem for text in texts for stem in set(text))
    idf = {stem: log(1 + len(texts) / count) for stem, count in counts.items()}
    sections = defaultdict(list)
    for index, sentence in enumerate(sentences):
        sections[sentence.section].append(index)
    scores: dict[int, float] = {}
    for indices in sections.values():
        ranks = lexrank([texts[index] for index in indices], idf)
        scores.update(zip(indices, (ranks / ranks.max()).round(4).tolist(), strict=True))
    return tuple(replace(sentence, score=scores[index]) for index, sentence in enumerate(sentences))
