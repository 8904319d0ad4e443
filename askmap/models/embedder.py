"""The embedder: texts that mean much the same get vectors that point much the same way."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from askmap.models.batches import Tick
from askmap.models.encoder import Encoder
from askmap.models.network import Network


class Embedder:
    def __init__(self, network: Network) -> None:
        self._encoder = Encoder(network, max_tokens=128)

    def embed(self, texts: Sequence[str], tick: Tick) -> list[list[int]]:
        """A direction for each text, in small integers, which keep the cache small."""
        encodings = self._encoder.tokenizer.encode_batch(list(texts))
        return self._encoder.run(encodings, self._pool, batch_tokens=1024, tick=tick)

    def _pool(self, encodings: list[Any]) -> list[list[int]]:
        means = [states.mean(axis=0) for states in self._encoder.states(encodings)]
        return [np.rint(mean / np.abs(mean).max() * 127).astype(int).tolist() for mean in means]
