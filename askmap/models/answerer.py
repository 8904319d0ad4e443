"""The BERT answerer: finds a question's answer in a passage, or finds that there is none."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from askmap.models.batches import Tick, run_batched
from askmap.models.encoder import Encoder, Vectors

MAX_ANSWER_TOKENS = 60


def best_span(logits: Vectors, passage: Sequence[int]) -> tuple[int, int, float]:
    """The likeliest first and last token in the passage, and its probability against "no answer"."""
    starts, ends = logits[passage, 0], logits[passage, 1]
    lengths = np.arange(len(passage))[None, :] - np.arange(len(passage))[:, None]
    scores = np.where((lengths >= 0) & (lengths < MAX_ANSWER_TOKENS), starts[:, None] + ends[None, :], -np.inf)
    first, last = divmod(int(scores.argmax()), len(passage))
    # Models trained on SQuAD 2 point at the first token to say that there is no answer.
    margin = float(scores[first, last] - logits[0].sum())
    return passage[first], passage[last], float(0.5 + 0.5 * np.tanh(margin / 2))


class Answerer:
    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(folder, max_tokens=384)
        with np.load(folder / "span-head.npz") as head:
            self._weight, self._bias = head["weight"], head["bias"]

    def answer(self, requests: Sequence[tuple[str, str]], tick: Tick) -> list[tuple[str, float]]:
        """For each question and passage: the best span, and the probability that there is an answer."""
        encodings = self._encoder.tokenizer.encode_batch(list(requests))
        spans = run_batched(encodings, self._locate, batch_tokens=512, tick=tick)
        return [
            (passage[start:end].strip(), round(confidence, 4))
            for (_, passage), (start, end, confidence) in zip(requests, spans, strict=True)
        ]

    def _locate(self, encodings: list[Any]) -> list[tuple[int, int, float]]:
        spans = []
        for encoding, states in zip(encodings, self._encoder.states(encodings), strict=True):
            passage = [index for index, part in enumerate(encoding.sequence_ids) if part == 1]
            first, last, confidence = best_span(states @ self._weight.T + self._bias, passage)
            spans.append((encoding.offsets[first][0], encoding.offsets[last][1], confidence))
        return spans
