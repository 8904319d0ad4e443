"""Where a run of words starts and ends."""

import re
from collections.abc import Sequence

from askmap.core.parse import Word

FINITE = ("VBZ", "VBP", "VBD", "MD")
_ASIDE = re.compile(r" \([^()]*\)")
_LINKING = re.compile(r"(?<!not only) also(?= (?!called|known|referred))|, (?:however|therefore|in turn|in fact),")
ENDS_CLAUSE = (";", ":", "—", "--")


def trimmed(words: Sequence[Word]) -> Sequence[Word]:
    """Without the stops and joining words at either end."""
    kept = [place for place, word in enumerate(words) if word.tag not in (",", ".", "CC") and word.text != ";"]
    return words[kept[0] : kept[-1] + 1] if kept else ()


def until_next_clause(words: Sequence[Word], root: Word) -> Sequence[Word]:
    for place, word in enumerate(words[:-1]):
        turns = words[place + 1].lower in ("but", "although", "though", "while", "whereas", "so", "yet")
        joins = words[place + 1].lower == "and" and words[place + 1].head is root
        joins = joins and all(other.lower != "because" for other in words[place + 2 : place + 3])
        joins = joins or (words[place + 1].head is root and words[place + 1].dep == "conj" and words[place + 1].is_verb)
        if (word.text == "," and (turns or joins)) or (
            word.tag == "CC" and _starts_a_verb(words[place + 1], words[:place])
        ):
            return trimmed(words[:place])
    return trimmed(words)


def _starts_a_verb(word: Word, before: Sequence[Word]) -> bool:
    """In "by losing electrons and are called cations", a finite verb follows a phrase that has none."""
    return word.tag in FINITE and not any(other.tag in FINITE for other in before)


def phrase_of(noun: Word) -> list[Word]:
    """The noun's phrase, up to a comma, bracket or dash that opens an aside."""
    words = noun.subtree()
    last = max(other.index for other in noun.conjuncts())
    ends = [word.index for word in words if word.index > last and word.text in (",", *ENDS_CLAUSE)]
    words = trimmed_end([word for word in words if word.index < min(ends, default=words[-1].index + 1)])
    opening = [place for place, word in enumerate(words) if word.text == "(" and word.index > last]
    is_last = opening and not any(word.text == ")" for word in words[opening[0] : -1])
    return words[: opening[0]] if is_last else words


def trimmed_end(words: list[Word]) -> list[Word]:
    """Without a full stop, comma or "and" at the end."""
    while words and words[-1].tag in (".", ",", "CC", ":"):
        words = words[:-1]
    return words


def tidy(text: str) -> str:
    return _LINKING.sub("", _ASIDE.sub("", f" {text}")).strip()
