"""The inferrer: whether one text follows from another, or is ruled out by it.

It is a DeBERTa-v3 classifier (He, Gao and Chen, 2021), run in numpy. CTranslate2 lacks its attention, and transformers
takes seconds to import and projects the relative positions again for every input, which doubles the time of a reply.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from askmap.models.batches import load_tokenizer
from askmap.models.encoder import Vectors

FILES = ("config.json", "tokenizer.json", "model.safetensors")
_MAX_TOKENS = 256
_WORDS = "embeddings.word_embeddings.weight"


class Inference(NamedTuple):
    """The log odds, against its being left open, that a claim follows from a text, and that the text rules it out."""

    follows: float
    ruled_out: float


class Inferrer:
    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self._tokenizer = load_tokenizer(folder, max_tokens=_MAX_TOKENS)
        with safe_open(folder / "model.safetensors", "numpy") as file:
            names = {name.removeprefix("deberta."): name for name in file.keys()}  # noqa: SIM118 (it is no mapping)
            # Few rows of the vocabulary are ever read, so it stays in half precision.
            self._words = file.get_tensor(names.pop(_WORDS))
            self._weights = {short: file.get_tensor(name).astype(np.float32) for short, name in names.items()}
        self._layers = [f"encoder.layer.{index}" for index in range(self._config["num_hidden_layers"])]
        distances = self._normalise(self._weights["encoder.rel_embeddings.weight"], "encoder")
        self._distances = {layer: self._project(distances, layer, "query", "key") for layer in self._layers}

    def infer(self, requests: Sequence[tuple[str, str]]) -> list[list[float]]:
        """For each text and claim, the fields of an `Inference`."""
        inputs = [encoding.ids for encoding in self._tokenizer.encode_batch(list(requests))]
        # The inputs lie end to end, with no padding. Only attention takes them one by one.
        starts = np.cumsum([0, *map(len, inputs)])[:-1]
        buckets = [self._buckets(len(ids)) for ids in inputs]
        states = self._normalise(self._words[np.concatenate(inputs)].astype(np.float32), "embeddings")
        for layer in self._layers:
            parts = np.split(np.stack(self._project(states, layer, "query", "key", "value")), starts[1:], axis=2)
            attended = np.concatenate([self._attend(layer, *pair) for pair in zip(parts, buckets, strict=True)])
            states = self._add(states, attended, f"{layer}.attention.output")
            states = self._add(states, _gelu(self._linear(states, f"{layer}.intermediate.dense")), f"{layer}.output")
        logits = self._linear(_gelu(self._linear(states[starts], "pooler.dense")), "classifier")
        column = self._config["label2id"]
        odds = logits[:, [column["entailment"], column["contradiction"]]] - logits[:, [column["neutral"]]]
        return [[round(float(value), 2) for value in row] for row in odds]

    def _attend(self, layer: str, projected: Vectors, buckets: NDArray[np.intp]) -> Vectors:
        """A score has three parts: content to content, content to distance, and distance to content."""
        query, key, value = projected
        nearest, places = buckets.min(), np.arange(len(buckets))
        far_query, far_key = (table[:, nearest : buckets.max() + 1].mT for table in self._distances[layer])
        scores = query @ key.mT
        scores += (query @ far_key)[:, places[:, None], buckets - nearest]
        scores += (key @ far_query)[:, places[None, :], buckets - nearest]
        weights = np.exp((scores - scores.max(axis=-1, keepdims=True)) / (3 * query.shape[-1]) ** 0.5)
        mixed: Vectors = weights / weights.sum(axis=-1, keepdims=True) @ value
        return mixed.transpose(1, 0, 2).reshape(len(buckets), -1)

    def _buckets(self, length: int) -> NDArray[np.intp]:
        """For each two tokens, the row of their distance. Far distances share rows, on a log scale."""
        span, longest = self._config["position_buckets"], self._config["max_position_embeddings"] - 1
        apart, exact = np.subtract.outer(np.arange(length), np.arange(length)), span // 2
        scaled = np.ceil(np.log(np.maximum(abs(apart), exact) / exact) / np.log(longest / exact) * (exact - 1)) + exact
        rows: NDArray[np.intp] = np.where(abs(apart) <= exact, apart, scaled * np.sign(apart)).astype(np.intp) + span
        return rows

    def _project(self, states: Vectors, layer: str, *roles: str) -> list[Vectors]:
        """For each role: heads by tokens by features."""
        shape = len(states), self._config["num_attention_heads"], -1
        names = (f"{layer}.attention.self.{role}_proj" for role in roles)
        return [self._linear(states, name).reshape(shape).transpose(1, 0, 2) for name in names]

    def _add(self, states: Vectors, update: Vectors, name: str) -> Vectors:
        return self._normalise(states + self._linear(update, f"{name}.dense"), name)

    def _linear(self, states: Vectors, name: str) -> Vectors:
        product: Vectors = (self._weights[f"{name}.weight"] @ states.T).T + self._weights[f"{name}.bias"]
        return product

    def _normalise(self, states: Vectors, name: str) -> Vectors:
        centred = states - states.mean(axis=-1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        normalised: Vectors = centred / spread * scale + shift
        return normalised


def _gelu(states: Vectors) -> Vectors:
    return 0.5 * states * (1 + np.tanh(0.7978846 * states * (1 + 0.044715 * states * states)))
