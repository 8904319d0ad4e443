"""The T5 writer, which does each of the tasks in `prompts`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

lazy import ctranslate2

from askmap.models.batches import Tick, load_tokenizer, run_batched, runtime_options

MAX_QUESTION_TOKENS = 64


class Writer:
    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.Translator(str(folder), **runtime_options())
        self._tokenizer = load_tokenizer(folder, max_tokens=256)

    def write(self, prompts: Sequence[str], tick: Tick) -> list[tuple[str, float]]:
        """For each prompt: the text, and its mean log probability a token."""
        encodings = self._tokenizer.encode_batch(list(prompts))
        return run_batched(encodings, self._write_batch, batch_tokens=1536, tick=tick)

    def _write_batch(self, encodings: list[Any]) -> list[tuple[str, float]]:
        results = self._model.translate_batch(
            [encoding.tokens for encoding in encodings],
            beam_size=1,
            max_decoding_length=MAX_QUESTION_TOKENS,
            return_scores=True,
        )
        return [(self._decode(result.hypotheses[0]), round(result.scores[0], 4)) for result in results]

    def _decode(self, pieces: list[str]) -> str:
        # Special tokens stay, so that a character which T5 lacks shows as <unk> and fails a check.
        ids = [self._tokenizer.token_to_id(piece) for piece in pieces]
        return str(self._tokenizer.decode(ids, skip_special_tokens=False)).strip()
