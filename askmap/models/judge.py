"""The judge and the confirmer: each reads a question beside some text, and gives its opinion."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from askmap.models.batches import Tick
from askmap.models.encoder import Encoder
from askmap.models.network import Network

MAX_TOKENS = 112


class Confirmation(NamedTuple):
    """The chance that the passage answers the question, that the question would guide a reader well, and that it
    suits an objective. Each holds only for the request that asks it.
    """

    answers: float
    usable: float
    suits: float


class Judge:
    def __init__(self, network: Network) -> None:
        self._encoder = Encoder(network, max_tokens=MAX_TOKENS)

    def judge(self, requests: Sequence[tuple[str, str]], tick: Tick) -> list[list[float]]:
        """For each question and its context: the log odds of each output."""
        encodings = self._encoder.tokenizer.encode_batch(list(requests))
        return self._encoder.run(encodings, self._score, batch_tokens=512, tick=tick)

    def _score(self, encodings: list[Any]) -> list[list[float]]:
        return [
            [round(float(odds), 3) for odds in outputs.mean(axis=0)] for outputs in self._encoder.outputs(encodings)
        ]
