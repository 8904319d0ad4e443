"""The BERT answerer: finds a question's answer in a passage, or finds that there is none."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from askmap.models.batches import Tick
from askmap.models.encoder import Encoder, Vectors
from askmap.models.network import Network

MAX_ANSWER_TOKENS = 60
Found = tuple[str, float]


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
    def __init__(self, network: Network) -> None:
        self._encoder = Encoder(network, max_tokens=384)

    def answer(self, requests: Sequence[tuple[str, str]], tick: Tick) -> list[Found]:
        """For each question and passage: the best span, and the probability that there is an answer."""
        return [spans[0] for spans in self.spans(requests, tick)]

    def spans(self, requests: Sequence[tuple[str, str]], tick: Tick) -> list[list[Found]]:
        """The same, for a head that seeks several spans at once."""
        encodings = self._encoder.tokenizer.encode_batch(list(requests))
        located = self._encoder.run(encodings, self._locate, batch_tokens=512, tick=tick)
        return [
            [(passage[start:end].strip(), round(confidence, 4)) for start, end, confidence in spans]
            for (_, passage), spans in zip(requests, located, strict=True)
        ]

    def _locate(self, encodings: list[Any]) -> list[list[tuple[int, int, float]]]:
        located = []
        for encoding, logits in zip(encodings, self._encoder.outputs(encodings), strict=True):
            passage = [index for index, part in enumerate(encoding.sequence_ids) if part == 1]
            spans = (best_span(pair, passage) for pair in np.hsplit(logits, logits.shape[1] // 2))
            offsets = encoding.offsets
            located.append([(offsets[first][0], offsets[last][1], confidence) for first, last, confidence in spans])
        return located
