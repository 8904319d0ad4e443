"""Rank the phrases of a text that marks few key terms, by a logistic model of how authors introduce one."""

import json
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from math import exp

from askmap.core.book import Book
from askmap.core.parse import Word
from askmap.extraction.candidates import Candidate, Use, find_candidates
from askmap.extraction.definitions import is_defining
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.syntax import SUBJECTS, named_by

WEIGHTS = files(__package__) / "term-weights.json"
_FIRST_USES = 3


def rank_phrases(
    book: Book, sentences: Sequence[ParsedSentence], weights: Mapping[str, float] | None = None
) -> list[tuple[Candidate, float]]:
    """Each phrase with the probability that a glossary would list it, likeliest first."""
    table = weights or json.loads(WEIGHTS.read_bytes())
    ranked = [
        (item, 1 / (1 + exp(-table["bias"] - sum(table.get(name, 0) for name in sorted(item.features)))))
        for item in find_candidates(book, sentences)
    ]
    return sorted(ranked, key=lambda pair: -pair[1])


def introductions(candidate: Candidate) -> Iterator[Use]:
    """The uses that an author would have put in bold."""
    for number, use in enumerate(candidate.uses):
        # Of a word that the text has long been using, "X is a ..." is a remark and no definition.
        if use.whole and (named_by(use.head) or (number < _FIRST_USES and _opens_definition(use.head))):
            yield use


def _opens_definition(word: Word) -> bool:
    verb = word.head
    if word.dep not in SUBJECTS or verb is None or verb.dep != "ROOT" or verb.child("neg"):
        return False
    if any(child.dep not in ("det", "compound", "amod", "punct", "appos") for child in word.children):
        return False
    if any(child.lower not in ("a", "an", "the") for child in word.having("det")):
        return False
    meaning = verb.child("attr")
    copular = verb.lemma == "be" and verb.tag != "VBD" and meaning is not None and is_defining(meaning)
    return (
        verb.lemma in ("define", "refer")
        or (copular and word.child("det") is not None and _is_kind(meaning))
        or (copular and not word.child("det"))
    )


def _is_kind(meaning: Word | None) -> bool:
    return meaning is not None and any(child.lower in ("a", "an", "any") for child in meaning.having("det"))
