"""A BERT-style encoder, with the linear head that its job may have."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from askmap.models.batches import limit
from askmap.models.network import Network

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, network: Network, *, max_tokens: int) -> None:
        self._network, self.run = network, network.run
        self.tokenizer = limit(network.tokenizer, max_tokens)

    def states(self, encodings: list[Any]) -> list[Vectors]:
        """For each encoding, one vector a token."""
        padded = self._network.states(encodings)
        return [rows[: len(encoding)] for rows, encoding in zip(padded, encodings, strict=True)]

    def outputs(self, encodings: list[Any]) -> list[Vectors]:
        """For each encoding, what the head makes of each token."""
        assert self._network.head
        weight, bias = self._network.head
        return [states @ weight.T + bias for states in self.states(encodings)]
