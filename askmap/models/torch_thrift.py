"""Spare the inferrer, a DeBERTa, the memory and the work that one short reply does not need."""

from typing import Any

import torch


def cast_inferrer(model: Any, dtype: Any) -> Any:
    """Like `model.to(dtype)`, and the model gives the same numbers."""
    embeddings, encoder = model.base_model.embeddings, model.base_model.encoder
    # Few rows of the vocabulary are ever read, so it stays as it is on disk, in half precision.
    words, embeddings.word_embeddings = embeddings.word_embeddings, None
    model.to(dtype)
    words.register_forward_hook(lambda module, inputs, rows: rows.to(dtype))
    embeddings.word_embeddings = words
    for attention in (layer.attention.self for layer in encoder.layer):
        for name in ("query_proj", "key_proj"):
            setattr(attention, name, _Projection(getattr(attention, name), encoder.rel_embeddings.num_embeddings))
    return model


class _Projection(torch.nn.Module):  # type: ignore[misc]
    """transformers projects the table of distances anew in every pass, which is half of the work for a reply."""

    def __init__(self, linear: Any, distances: int) -> None:
        super().__init__()
        self.linear, self._distances = linear, distances
        self._table: Any = None

    def forward(self, states: Any) -> Any:
        # The table has more rows than an input may have tokens.
        if states.shape[-2] != self._distances:
            return self.linear(states)
        if self._table is None:
            self._table = self.linear(states)
        return self._table
