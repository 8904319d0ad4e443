"""Words, stems and small changes of form, for comparing and wording text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse

import snowballstemmer


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = wordset("a an the")
# Words that turn a meaning round ("not", "before", "more", "only") are left out on purpose.
FUNCTION_WORDS = ARTICLES | wordset("""
    about also am among and any are as at be because been being but by can could did do does doing done during
    each for from had has have having he her him his how i if in into is it its itself may me might must my of
    on one onto or our ourselves s shall she should so such than that the their them themselves then there
    these they this those through to upon us was we were what when where whereby which while who whom whose
    why will with within would you your
""")

_TOKEN = re.compile(r"\w+|[^\w\s\-‐‑–]")
_WORD = re.compile(r"[^\W_]+")


@lru_cache(maxsize=50_000)
def tokens(text: str) -> tuple[str, ...]:
    """Words and marks in lower case. Hyphens count as spaces."""
    return tuple(map(str.lower, _TOKEN.findall(text.replace("’", "'"))))


def token_offsets(text: str) -> list[tuple[int, int]]:
    """Where each of the `tokens` starts and ends."""
    return [match.span() for match in _TOKEN.finditer(text)]


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    # A stemmer holds the word that it works on, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def stem_list(text: str) -> list[str]:
    """The stems of the content words, in order."""
    return list(_stems_in_order(text))


@lru_cache(maxsize=50_000)
def _stems_in_order(text: str) -> tuple[str, ...]:
    return tuple(map(stem, filterfalse(FUNCTION_WORDS.__contains__, words(text))))


@lru_cache(maxsize=50_000)
def stems(text: str) -> frozenset[str]:
    return frozenset(stem_list(text))


def share(part: frozenset[str], whole: frozenset[str]) -> float:
    """How much of `part` is also in `whole`, from 0 to 1."""
    return len(part & whole) / len(part) if part else 0.0


def capitalise(text: str) -> str:
    """Start with a capital, unless the first word has its own, as "mRNA" and "pH" do."""
    first = re.match(r"[a-z]+\b", text)
    return text[0].upper() + text[1:] if first else text


def indefinite(phrase: str) -> str:
    """The phrase with "a" or "an", by its first sound."""
    if re.match(r"[A-Z]{2,4}\b|[A-Z]\b|[a-z][A-Z]", phrase):
        vowel = phrase[0].upper() in "AEFHILMNORSX"
    else:
        vowel = bool(
            re.match(r"(?!eu|uni(?![nmd])|u[bcrstv][aeio]|on(?:e|ce)\b)[aeiouå]|ho(?:ur|nest|nor)|heir|8", phrase, re.I)
        )
    return f"{'an' if vowel else 'a'} {phrase}"


def listed(items: Sequence[str]) -> str:
    """ "A, B and C"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def counted(number: int, noun: str = "question") -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def is_balanced(text: str) -> bool:
    """Whether each bracket and curly quotation mark has its partner."""
    return all(text.count(left) == text.count(right) for left, right in ("()", "“”"))
