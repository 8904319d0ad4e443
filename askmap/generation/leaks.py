"""Which words of a key a text gives away."""

from os.path import commonprefix

from askmap.core.text import stems


def leaked(key: str, text: str) -> frozenset[str]:
    """The stems of the key that the text has too, or nearly, as "symbiotic" has for "symbiosis"."""
    shown = stems(text)
    return frozenset(stem for stem in stems(key) if any(_akin(stem, other) for other in shown))


def _akin(one: str, other: str) -> bool:
    shared = len(commonprefix([one, other]))
    return one == other or shared >= 6 or shared == min(len(one), len(other)) >= 5
