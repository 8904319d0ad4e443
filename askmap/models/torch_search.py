"""Greedy and beam search in transformers, set to stop and to score as CTranslate2 does."""

from typing import Any

import torch
from transformers import GenerationConfig

from askmap.models.network import Hypothesis


def search(model: Any, inputs: dict[str, Any], *, beams: int, max_tokens: int) -> list[list[Hypothesis]]:
    end = model.config.eos_token_id
    settings = GenerationConfig(max_new_tokens=max_tokens, min_new_tokens=1, num_beams=beams)
    if beams == 1:
        sequences, scores = _greedy(model, inputs, settings)
    else:
        settings.update(
            num_return_sequences=beams, early_stopping=True, output_scores=True, return_dict_in_generate=True
        )
        output = model.generate(**inputs, generation_config=settings)
        sequences, scores = output.sequences[:, 1:], output.sequences_scores
    found = [
        (tokens[: tokens.index(end)] if end in tokens else tokens, score)
        for tokens, score in zip(sequences.tolist(), scores.tolist(), strict=True)
    ]
    return [found[start : start + beams] for start in range(0, len(found), beams)]


def _greedy(model: Any, inputs: dict[str, Any], settings: Any) -> tuple[Any, Any]:
    """transformers gives scores only by keeping those of the whole vocabulary at every step, which takes gigabytes."""
    best = []

    def note(tokens: Any, logits: Any) -> Any:
        best.append(logits.log_softmax(-1).amax(-1))
        return logits

    sequences = model.generate(**inputs, generation_config=settings, logits_processor=[note])[:, 1:]
    ends = (sequences == model.config.eos_token_id).long()
    counts = ends.cumsum(1) == ends
    chosen = torch.stack(best[: sequences.shape[1]], 1)
    return sequences, torch.where(counts, chosen, 0).double().sum(1) / counts.sum(1)
