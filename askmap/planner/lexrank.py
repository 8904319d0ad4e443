"""Continuous LexRank (Erkan and Radev): a sentence is central if central sentences are like it."""

from typing import TYPE_CHECKING

import numpy as np

from askmap.planner.tfidf import Scores

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_DAMPING = 0.85


def lexrank(vectors: csr_array[np.float64, tuple[int, int]]) -> Scores:
    """The stationary probability of each text, given as a unit vector, under cosine similarity."""
    count = vectors.shape[0]
    own: Scores = np.asarray((vectors * vectors).sum(axis=1))
    columns = vectors.T

    def spread(values: Scores) -> Scores:
        # The similarity matrix is never formed, so a section of any length costs linear time and memory.
        return np.asarray(vectors @ (columns @ values) - own * values, np.float64)

    degrees = spread(np.ones(count))
    inverse = np.divide(1, degrees, out=np.zeros(count), where=degrees > 1e-9)
    ranks = np.full(count, 1 / count)
    for _ in range(60):
        ranks = (1 - _DAMPING) / count + _DAMPING * spread(ranks * inverse)
    return ranks
