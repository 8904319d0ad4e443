"""Turn texts into tokens, and group them in batches of like length."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

Tick = Callable[[int, int], None]


def read_tokenizer(folder: Path) -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(folder / "tokenizer.json"))


def limit(tokenizer: Any, max_tokens: int) -> Any:
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


def group(encodings: Sequence[Any], indices: Iterable[int], batch_tokens: int, *, mixed: bool) -> list[list[int]]:
    """These indices in batches, the shortest first. Only a `mixed` batch holds several lengths."""
    batches: list[list[int]] = []
    for index in sorted(indices, key=lambda index: len(encodings[index])):
        length = len(encodings[index])
        is_full = not batches or (len(batches[-1]) + 1) * length > batch_tokens
        if is_full or not (mixed or length == len(encodings[batches[-1][0]])):
            batches.append([])
        batches[-1].append(index)
    return batches
