"""Which words of a key a text gives away."""

from functools import lru_cache
from math import ceil

from askmap.core.text import FUNCTION_WORDS, stem, words


def leaked(key: str, text: str) -> frozenset[str]:
    """The stems of the key that the text has too, or nearly, as "symbiotic" has for "symbiosis"."""
    hidden, shown = (set(words(phrase)) - FUNCTION_WORDS for phrase in (key, text))
    return frozenset(stem(word) for word in hidden if any(_akin(word, other) for other in shown))


@lru_cache(maxsize=100_000)
def _akin(one: str, other: str) -> bool:
    short, long = sorted((stem(one), stem(other)), key=len)
    opening = max(4, min(ceil(0.66 * len(short)), 6))
    return (
        short == long
        or (len(short) >= opening and short[:opening] == long[:opening])
        or (min(len(one), len(other)) >= 6 and (one in other or other in one))  # "social" in "psychosocial"
        or (len(short) == 4 and long.startswith(short.removesuffix("e") + "is"))  # "race" in "racism"
    )
