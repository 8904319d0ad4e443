"""The judge reads a question beside its sentence, and says how likely a teacher is to use it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from askmap.models.batches import Tick, run_batched
from askmap.models.encoder import Encoder

MAX_TOKENS = 112


class Judge:
    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(folder, max_tokens=MAX_TOKENS)
        with np.load(folder / "span-head.npz") as head:
            self._weight, self._bias = head["weight"][0], head["bias"][0]

    def judge(self, requests: Sequence[tuple[str, str]], tick: Tick) -> list[float]:
        """For each question with its key, and its context: the log odds that it is usable."""
        encodings = self._encoder.tokenizer.encode_batch(list(requests))
        return run_batched(encodings, self._score, batch_tokens=512, tick=tick)

    def _score(self, encodings: list[Any]) -> list[float]:
        means = (states.mean(axis=0) for states in self._encoder.states(encodings))
        return [round(float(mean @ self._weight + self._bias), 3) for mean in means]
