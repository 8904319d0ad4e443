"""lemminflect's tables, loaded on first use."""

from functools import cache
from typing import Any

from askmap.core.lazy import hiding

Forms = dict[str, tuple[str, ...]]


@cache
def _tables() -> Any:
    """lemminflect imports spaCy if it can, which takes seconds, only to offer it a hook that askmap does not use."""
    with hiding("spacy"):
        import lemminflect
    return lemminflect


def lemmas_of(word: str, upos: str | None = None) -> Forms:
    """By part of speech."""
    return dict(_tables().getAllLemmas(word, upos))


def forms_of(lemma: str, upos: str) -> Forms:
    """By Penn tag."""
    return dict(_tables().getAllInflections(lemma, upos))


def inflect(lemma: str, tag: str) -> str:
    return str(_tables().getInflection(lemma, tag)[0])
