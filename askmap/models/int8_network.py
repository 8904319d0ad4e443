"""Run a converted model on the CPU: CTranslate2 in int8, one worker a core."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askmap.models.batches import group, read_tokenizer
from askmap.models.cores import on_each_core, workers
from askmap.models.hub import WRITING, Job
from askmap.models.network import Finished, Hypothesis, Network, Work

HEAD_FILE = "span-head.npz"
_LEAST_TOKENS = 128


class Int8Network(Network):
    def __init__(self, job: Job, folder: Path) -> None:
        import ctranslate2

        kind = ctranslate2.Translator if job in WRITING else ctranslate2.Encoder
        # Workers with one thread each beat one worker with many.
        self._model = kind(str(folder), device="cpu", compute_type="int8", inter_threads=workers(), intra_threads=1)
        self.tokenizer, self.head = read_tokenizer(folder), None
        if (folder / HEAD_FILE).exists():
            with np.load(folder / HEAD_FILE) as head:
                self.head = head["weight"], head["bias"]

    def _batches[Output](
        self, encodings: Sequence[Any], work: Work[Output], batch_tokens: int, mixed: bool
    ) -> Finished[Output]:
        if mixed:
            # Every core gets a share of a small job.
            batch_tokens = min(batch_tokens, sum(map(len, encodings)) // (2 * workers()) + _LEAST_TOKENS)
        # The shortest come last, so that no core waits long for another to finish.
        batches = group(encodings, range(len(encodings)), batch_tokens, mixed=mixed)[::-1]
        with closing(on_each_core(lambda batch: work([encodings[index] for index in batch]), batches)) as results:
            yield from zip(batches, results, strict=True)

    def states(self, encodings: list[Any]) -> NDArray[np.float32]:
        output = self._model.forward_batch(
            [encoding.ids for encoding in encodings], token_type_ids=[encoding.type_ids for encoding in encodings]
        )
        return np.array(output.last_hidden_state)

    def search(self, encodings: list[Any], *, beams: int, max_tokens: int) -> list[list[Hypothesis]]:
        results = self._model.translate_batch(
            [encoding.tokens for encoding in encodings],
            beam_size=beams,
            num_hypotheses=beams,
            max_decoding_length=max_tokens,
            return_scores=True,
        )
        return [
            [
                ([self.tokenizer.token_to_id(piece) for piece in pieces], score)
                for pieces, score in zip(item.hypotheses, item.scores, strict=True)
            ]
            for item in results
        ]
