"""The PropBank role labeller: one pass of the encoder a sentence gives its predicates, senses and arguments."""

import hashlib
import json
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from askmap.core.parse import FrameRow, Parse, Word
from askmap.models.batches import Tick
from askmap.models.encoder import Encoder, Vectors
from askmap.models.fetch import DEFAULTS
from askmap.models.network import Network
from askmap.models.role_features import Vocabulary, first_pieces, lexical_key, pair_features, word_features
from askmap.models.role_head import RoleHead

HEAD = Path(__file__).with_name("labeller-head.safetensors")
MAX_PIECES = 160


@cache
def labeller_revision() -> str:
    return DEFAULTS["labeller"].revision + hashlib.sha256(HEAD.read_bytes()).hexdigest()


def best_arguments(scores: Vectors, words: Sequence[int], roles: Sequence[str]) -> list[tuple[str, int]]:
    """Each word's likeliest role, where role 0 is none. A numbered role goes to one word only."""
    best = scores.argmax(1)
    margins = scores.max(1) - scores[:, 0]
    found: dict[object, tuple[str, int]] = {}
    for row in sorted(np.flatnonzero(best).tolist(), key=lambda row: -margins[row]):
        role = roles[best[row]]
        found.setdefault(row if "ARGM" in role else role, (role, words[row]))
    return sorted(found.values(), key=lambda argument: argument[1])


class Labeller:
    def __init__(self, network: Network) -> None:
        self._encoder = Encoder(network, max_tokens=MAX_PIECES)
        weights = load_file(HEAD)
        tables = json.loads(zlib.decompress(weights.pop("tables").tobytes()))
        self._head = RoleHead({name: weight.astype(np.float32) for name, weight in weights.items()})
        self._word_numbers, self._pair_numbers = Vocabulary(tables["word"]), Vocabulary(tables["pair"])
        self._roles, self._lexicon = tables["roles"], tables["lexicon"]
        self._senses = {sense: number for number, sense in enumerate(tables["senses"])}

    def label(
        self, parses: Sequence[Parse], tick: Tick, given: Sequence[Sequence[int]] | None = None
    ) -> list[list[FrameRow]]:
        """Each sentence's frames. `given` names its predicates by index; without it they are found."""
        encodings = self._encoder.tokenizer.encode_batch(
            [[word.text for word in parse.words] for parse in parses], is_pretokenized=True
        )
        places = {id(encoding): index for index, encoding in enumerate(encodings)}

        def run(batch: list[Any]) -> list[list[FrameRow]]:
            return [
                self._frames(parses[index], states[first_pieces(encoding, parses[index])], given and given[index])
                for encoding, states in zip(batch, self._encoder.states(batch), strict=True)
                for index in [places[id(encoding)]]
            ]

        return self._encoder.run(encodings, run, batch_tokens=1024, tick=tick)

    def _frames(self, parse: Parse, states: Vectors, given: Any) -> list[FrameRow]:
        features = self._word_numbers([word_features(word, self._lexicon) for word in parse.words])
        words = self._head.words(states, features)
        indices = np.flatnonzero(self._head.is_predicate(words) > 0).tolist() if given is None else list(given)
        pairs = [(index, word.index, row) for index in indices for word, row in pair_features(parse.words[index])]
        if not pairs:
            return [(index, self._sense(parse.words[index], words[index]), []) for index in indices]
        predicates, arguments = np.array([pair[:2] for pair in pairs]).T
        scores = self._head.roles(words, predicates, arguments, self._pair_numbers([pair[2] for pair in pairs]))
        return [
            (
                index,
                self._sense(parse.words[index], words[index]),
                best_arguments(scores[own], arguments[own].tolist(), self._roles),
            )
            for index in indices
            for own in [predicates == index]
        ]

    def _sense(self, word: Word, vector: Vectors) -> str:
        key = lexical_key(word)
        _, senses = self._lexicon.get(key) or self._lexicon.get(f"{word.lemma}{key[-2:]}") or ("", [f"{word.lemma}.01"])
        if len(senses) == 1:
            return str(senses[0])
        scores = self._head.senses(vector)
        return str(max(senses, key=lambda sense: scores[self._senses[sense]]))
