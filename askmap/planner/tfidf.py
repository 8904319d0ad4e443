"""Texts as unit TF-IDF vectors over stems."""

from collections import Counter
from collections.abc import Sequence
from itertools import batched
from math import log
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from askmap.core.text import stem_list

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Scores = NDArray[np.float64]
_ROWS_AT_ONCE = 1_000


class TfIdf:
    """The space of these texts. `rows` has a vector for each."""

    def __init__(self, texts: Sequence[str]) -> None:
        counts = Counter(stem for text in texts for stem in dict.fromkeys(stem_list(text)))
        self._columns = {stem: column for column, stem in enumerate(counts)}
        self._idf = {stem: log(1 + len(texts) / count) for stem, count in counts.items()}
        self._unseen = log(2 + len(texts))
        self.rows = self.vectors(texts)

    def weight(self, stem: str) -> float:
        return self._idf.get(stem, self._unseen)

    def vectors(self, texts: Sequence[str]) -> csr_array[np.float64, tuple[int, int]]:
        """A word that the space lacks has no column, but still takes its share of the length."""
        from scipy.sparse import csr_array

        starts, columns, weights = [0], [], []
        for text in texts:
            vector = {stem: count * self.weight(stem) for stem, count in Counter(stem_list(text)).items()}
            length = sum(weight**2 for weight in vector.values()) ** 0.5
            known = [stem for stem in vector if stem in self._columns]
            columns += [self._columns[stem] for stem in known]
            weights += [vector[stem] / length for stem in known]
            starts.append(len(columns))
        parts = np.array(weights, np.float64), np.array(columns, int), np.array(starts, int)
        matrix = csr_array(parts, shape=(len(texts), len(self._columns) + 1))
        # The same words in another order must give the same sums, to the last bit.
        matrix.sort_indices()
        return matrix

    def likeness(self, texts: Sequence[str], rows: Sequence[int]) -> Scores:
        """For each of these rows, its cosine with the nearest of the texts."""
        if not texts or not rows:
            return np.zeros(len(rows))
        others = self.vectors(texts).T.tocsr()
        # In parts, as a book without numbered sections is one text, and every pair at once would not fit in memory.
        parts = (self.rows[list(part)] @ others for part in batched(rows, _ROWS_AT_ONCE, strict=False))
        return np.concatenate([part.toarray().max(axis=1) for part in parts], dtype=np.float64)
