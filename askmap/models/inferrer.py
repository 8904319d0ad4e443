"""The inferrer: whether one text follows from another, or is ruled out by it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from askmap.models.batches import limit

if TYPE_CHECKING:
    from askmap.models.torch_network import TorchNetwork


class Inference(NamedTuple):
    """The log odds, against its being left open, that a claim follows from a text, and that the text rules it out."""

    follows: float
    ruled_out: float


class Inferrer:
    def __init__(self, network: TorchNetwork) -> None:
        self._network, self._tokenizer = network, limit(network.tokenizer, 256)

    def infer(self, requests: Sequence[tuple[str, str]]) -> list[list[float]]:
        """For each text and claim, the fields of an `Inference`."""
        encodings = self._tokenizer.encode_batch(list(requests))
        rows = self._network.run(encodings, self._network.classify, batch_tokens=256, tick=lambda done, total: None)
        return [[round(row[label] - row["neutral"], 2) for label in ("entailment", "contradiction")] for row in rows]
