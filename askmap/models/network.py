"""A loaded model, as each runtime offers it: tokens in, numbers out. All that reads those numbers is above this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askmap.models.batches import Tick

Head = tuple[NDArray[np.float32], NDArray[np.float32]]
"""The weight and the bias of a linear layer."""
Hypothesis = tuple[list[int], float]
"""Tokens without the end token, and the mean log probability a token with it."""
type Work[Output] = Callable[[list[Any]], list[Output]]
type Finished[Output] = Generator[tuple[list[int], list[Output]]]


class Network(ABC):
    tokenizer: Any
    head: Head | None

    def run[Output](
        self, encodings: Sequence[Any], work: Work[Output], *, batch_tokens: int, tick: Tick, mixed: bool = True
    ) -> list[Output]:
        """The output of `work` for each encoding, in the order given.

        `batch_tokens` suits one core of a CPU. Unless batches are `mixed`, no input may sway another's output.
        """
        outputs: dict[int, Output] = {}
        tick(0, len(encodings))
        with closing(self._batches(encodings, work, batch_tokens, mixed)) as finished:
            for batch, results in finished:
                outputs.update(zip(batch, results, strict=True))
                tick(len(outputs), len(encodings))
        return [outputs[index] for index in range(len(encodings))]

    @abstractmethod
    def _batches[Output](
        self, encodings: Sequence[Any], work: Work[Output], batch_tokens: int, mixed: bool
    ) -> Finished[Output]:
        """Each batch as it is done: its indices and their outputs."""

    @abstractmethod
    def states(self, encodings: list[Any]) -> NDArray[np.float32]:
        """Of an encoder: inputs by tokens by features, padded on the right."""

    @abstractmethod
    def search(self, encodings: list[Any], *, beams: int, max_tokens: int) -> list[list[Hypothesis]]:
        """Of a T5 model: for each input, one hypothesis a beam, the best first."""
