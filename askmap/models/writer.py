"""The T5 writer and the T5 guide, which do the tasks in `prompts`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from askmap.models.batches import Tick, limit
from askmap.models.network import Network

MAX_QUESTION_TOKENS = 64
_STEP, _BEAMS = 16, 3
Written = tuple[str, float]


class Writer:
    def __init__(self, network: Network) -> None:
        self._network, self._tokenizer = network, limit(network.tokenizer, 256)

    def write(self, prompts: Sequence[str], tick: Tick) -> list[Written]:
        """For each prompt: the text, and its mean log probability a token."""
        return [best for best, *_ in self._search(prompts, tick, beams=1)]

    def write_in_ways(self, prompts: Sequence[str], tick: Tick) -> list[list[Written]]:
        return self._search(prompts, tick, beams=_BEAMS)

    def _search(self, prompts: Sequence[str], tick: Tick, *, beams: int) -> list[list[Written]]:
        encodings = self._tokenizer.encode_batch(list(prompts))
        return self._network.run(encodings, partial(self._write_batch, beams), batch_tokens=1024, tick=tick)

    def _write_batch(self, beams: int, encodings: list[Any]) -> list[list[Written]]:
        results = self._network.search(encodings, beams=beams, max_tokens=MAX_QUESTION_TOKENS)
        return [[(self._decode(ids), round(score, 4)) for ids, score in hypotheses] for hypotheses in results]

    def _decode(self, ids: list[int]) -> str:
        # Special tokens stay, so that a character which T5 lacks shows as <unk> and fails a check.
        return str(self._tokenizer.decode(ids, skip_special_tokens=False)).strip()


class Guide(Writer):
    """Writes potential and guiding questions. What it makes of a prompt never depends on the other prompts.

    In int8 or bf16, the padding that a longer neighbour in the batch brings can change a word. So each prompt is filled
    up to a multiple of `_STEP` tokens, as in training, and is batched only with prompts of that length.
    """

    def _search(self, prompts: Sequence[str], tick: Tick, *, beams: int) -> list[list[Written]]:
        encodings = self._tokenizer.encode_batch(list(prompts))
        for encoding in encodings:
            encoding.pad(len(encoding) + -len(encoding) % _STEP, pad_token="<pad>")
        return self._network.run(
            encodings, partial(self._write_batch, beams), batch_tokens=1024 // beams, tick=tick, mixed=False
        )
