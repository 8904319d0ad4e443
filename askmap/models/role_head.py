"""The role labeller's layers above the encoder. They take numpy arrays in use and torch tensors in training."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class RoleHead:
    weights: Mapping[str, Any]
    dropout: Callable[[Any], Any] = lambda values: values

    def _linear(self, name: str, values: Any) -> Any:
        return values @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def words(self, states: Any, features: Any) -> Any:
        """One vector a word, from its encoder state and its features."""
        mixed = self._linear("word", states) + self.weights["word_features.weight"][features].sum(1)
        return self.dropout(mixed.clip(min=0))

    def is_predicate(self, words: Any) -> Any:
        return self._linear("is_predicate", words)[:, 0]

    def senses(self, predicates: Any) -> Any:
        return self._linear("sense", self._linear("meaning", predicates))

    def roles(self, words: Any, predicates: Any, arguments: Any, features: Any) -> Any:
        """For each pair of a predicate and an argument, given as rows of `words`: a score for each role."""
        hidden = (
            self._linear("predicate", words)[predicates]
            + self._linear("argument", words)[arguments]
            + self._linear("query", words)[predicates] * self._linear("key", words)[arguments]
            + self.weights["pair_features.weight"][features].sum(1)
        )
        return self._linear("role", self._linear("hidden", hidden.clip(min=0)).clip(min=0))
