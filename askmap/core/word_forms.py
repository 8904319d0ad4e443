"""lemminflect's tables, loaded on first use."""

import sys
import threading
from functools import cache
from typing import Any

Forms = dict[str, tuple[str, ...]]


class _WithoutSpacy:
    """Makes the import of spaCy fail, in this thread alone."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "spacy" and threading.get_ident() == self._thread:
            raise ModuleNotFoundError(name)


@cache
def _tables() -> Any:
    """lemminflect imports spaCy if it can, which takes seconds, only to offer it a hook that askmap does not use."""
    sys.meta_path.insert(0, finder := _WithoutSpacy())
    try:
        import lemminflect
    finally:
        sys.meta_path.remove(finder)
    return lemminflect


def lemmas_of(word: str, upos: str | None = None) -> Forms:
    """By part of speech."""
    return dict(_tables().getAllLemmas(word, upos))


def forms_of(lemma: str, upos: str) -> Forms:
    """By Penn tag."""
    return dict(_tables().getAllInflections(lemma, upos))


def inflect(lemma: str, tag: str) -> str:
    return str(_tables().getInflection(lemma, tag)[0])
