"""Find the terms of a text that marks few, by the ways in which authors introduce them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from askmap.core.book import Span
from askmap.core.parse import Word
from askmap.core.text import tokens, wordset
from askmap.extraction.definitions import is_defining
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.syntax import named_by

_VAGUE = wordset("""
    answer case change difference effect example fact factor goal idea issue kind method number one part point
    problem process purpose question reason result step term thing time type use way work
""")
_FIRST_USES = 3
_NOT_NAMING = wordset("other same such first second third next last only many most several few main new good best")


def introduced_names(sentences: Sequence[ParsedSentence]) -> Iterator[tuple[ParsedSentence, Span]]:
    """Noun phrases that follow "is called" or open a definition, and that the text uses again."""
    uses: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for position, sentence in enumerate(sentences):
        keys = _keys(sentence.parse.text)
        for size in (1, 2, 3, 4):
            for gram in zip(*(keys[shift:] for shift in range(size)), strict=False):
                uses[gram].append(position)
    for position, sentence in enumerate(sentences):
        for word in sentence.parse.words:
            needed = 2 if named_by(word) else 3 if _opens_definition(word) else 0
            if needed and word.is_noun and (span := _bare_phrase(sentence.parse.text, word)):
                name = _keys(sentence.parse.text[slice(*span)])
                # Of a word that the text has long been using, "X is a ..." is a remark and no definition.
                is_new = named_by(word) or position in uses[name][:_FIRST_USES]
                if len(uses[name]) >= needed and is_new and not (len(name) == 1 and word.lemma in _VAGUE):
                    yield sentence, span


def _keys(text: str) -> tuple[str, ...]:
    return tuple(token.removesuffix("s") for token in tokens(text))


def _opens_definition(word: Word) -> bool:
    verb = word.head
    if word.dep not in ("nsubj", "nsubjpass") or verb is None or verb.dep != "ROOT" or verb.child("neg"):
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


def _bare_phrase(text: str, head: Word) -> Span | None:
    """The noun with the modifiers before it, less its article."""
    words = [word for child in head.having("compound", "amod", "nmod") for word in child.subtree()]
    if any(
        word.lower in _NOT_NAMING or word.index > head.index or word.tag in ("JJS", "JJR", "CC", ",") for word in words
    ):
        return None
    if head.child("poss", "nummod") or any(child.lower == "of" for child in head.children) or len(head.text) < 3:
        return None
    start = min(word.start for word in (*words, head))
    prefix = re.search(r"(?:\w+-)+$", text[max(start - 40, 0) : start])
    return start - len(prefix[0] if prefix else ""), head.end
