"""Which words of a key a text gives away."""

from askmap.core.text import stems


def leaked(key: str, text: str) -> frozenset[str]:
    """The stems of the key that the text has too, or nearly, as "symbiotic" has for "symbiosis"."""
    shown = stems(text)
    return frozenset(stem for stem in stems(key) if any(_akin(stem, other) for other in shown))


def _akin(one: str, other: str) -> bool:
    length = min(len(one), len(other), 6)
    return one == other or (length >= 5 and one[:length] == other[:length])
