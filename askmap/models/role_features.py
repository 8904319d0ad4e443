"""What the role labeller is told about a parse, as named features."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askmap.core.parse import Parse, Word

_MAX_STEPS = 7


def lexical_key(word: Word) -> str:
    """The lemma with its word class as PropBank has it, and any particle: "break_down.v"."""
    particle = word.child("prt")
    word_class = "v" if word.is_verb else "j" if word.tag.startswith("JJ") else "n"
    return f"{word.lemma}{f'_{particle.lower}' if particle else ''}.{word_class}"


def _voice(word: Word) -> str:
    if word.tag == "VBN" and (word.child("auxpass") or not word.child("aux")):
        return "passive"
    return "active" if word.is_verb else word.tag[:2]


def _marker(word: Word) -> str:
    """The preposition or conjunction that brings the word in."""
    if word.head and word.dep in ("pobj", "pcomp"):
        return word.head.lower
    return next((child.lower for child in word.children if child.dep == "mark" or child.tag in ("TO", "WRB")), "")


def word_features(word: Word, lexicon: Mapping[str, Any]) -> list[str]:
    """`lexicon` gives the numbered roles of a verb's first sense, which helps with verbs not seen in training."""
    entry = lexicon.get(lexical_key(word))
    core = {child.dep for child in word.having("nsubj", "nsubjpass", "dobj", "dative", "ccomp", "xcomp", "oprd")}
    return [
        f"tag {word.tag}",
        f"dep {word.dep} {word.head.tag[:2] if word.head else ''}",
        f"lemma {lexical_key(word)}",
        f"marker {_marker(word)}",
        f"frame {_voice(word)} {' '.join(sorted(core))}",
        f"roles {entry[0] if entry else None}",
    ]


def _paths(predicate: Word) -> Iterator[tuple[Word, tuple[str, ...]]]:
    """Each word within reach, with the steps up and down the tree that lead to it."""
    found: list[tuple[Word, tuple[str, ...]]] = [(predicate, ())]
    seen = {predicate}
    for word, path in found:
        steps = [(child, f">{child.dep}") for child in word.children]
        for other, step in [*steps, (word.head, f"<{word.dep}")] if word.head else steps:
            if other not in seen and len(path) < _MAX_STEPS:
                seen.add(other)
                found.append((other, (*path, step)))
                if other.dep != "punct":
                    yield found[-1]


def pair_features(predicate: Word) -> Iterator[tuple[Word, list[str]]]:
    """Each word that could head an argument of the predicate, with the features of the pair."""
    voice, has_subject = _voice(predicate), bool(predicate.child("nsubj", "nsubjpass"))
    has_object = bool(predicate.child("dobj"))
    for word, steps in _paths(predicate):
        path, distance = "".join(steps), word.index - predicate.index
        side, near = distance > 0, len(steps) <= 2
        yield (
            word,
            [
                f"path {path}",
                f"voice {voice} {side} {has_subject} {has_object} {path if len(steps) <= 3 else ''}",
                f"shape {''.join(step[0] for step in steps)} {side}",
                f"ends {steps[0]} {steps[-1]} {min(len(steps), 4)}",
                f"distance {side} {abs(distance) if abs(distance) < 4 else abs(distance).bit_length() + 1}",
                f"marked {_marker(word)} {voice} {path}" if near else "",
                f"lexical {predicate.lemma} {path} {_marker(word)}" if near else "",
            ],
        )


class Vocabulary:
    """Numbers the features that training saw often enough. Any other is 0."""

    def __init__(self, names: Sequence[str]) -> None:
        self._numbers = {name: number for number, name in enumerate(names, 1)}

    def __call__(self, rows: Sequence[Sequence[str]]) -> NDArray[np.int64]:
        return np.array([[self._numbers.get(name, 0) for name in row] for row in rows], np.int64)


def first_pieces(encoding: Any, parse: Parse) -> list[int]:
    """Each word's first word piece. A word that has none, or was cut off, gets the opening token."""
    pieces = {word: index for index, word in reversed(list(enumerate(encoding.word_ids)))}
    return [pieces.get(word.index, 0) for word in parse.words]
