"""Whether two words are the same word, but for an inflection or a slip of the keys."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from askmap.core.text import stem
from askmap.core.word_forms import lemmas_of
from askmap.extraction.inflection import CLASSICAL

_PLURALS = (("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), *CLASSICAL)
# Two nouns of one root name different things, as "socialism" and "socialization" do.
_NOUN_ENDING = re.compile(r"(ism|ist|ion|ity|er|or|ment|ant|ance|ence)s?$")
# A letter or two turns each of these into its opposite, or into another thing.
_OPPOSED = (
    ("hyper", "hypo"), ("inter", "intra"), ("endo", "exo"), ("endo", "ecto"), ("micro", "macro"), ("pre", "pro"),
    ("ab", "ad"), ("af", "ef"), ("in", "ex"), ("im", "ex"), ("im", "em"), ("in", "de"), ("en", "de"), ("ego", "eco"),
    ("ase", "ose"), ("ane", "ene"), ("ene", "yne"), ("ism", "ist"), ("blast", "clast"),
    *((root + one, root + other) for root in ("nitr", "sulf", "sulph", "chlor", "phosph")
      for one, other in (("ate", "ite"), ("ide", "ite"), ("ide", "ate"))),
)  # fmt: skip
_DENYING = ("a", "an", "ab", "un", "in", "im", "ir", "il", "de", "re", "co", "bi", "di")
_BRITISH = (
    (r"is(?=ation|e[ds]?$|ing$)", "iz"), (r"(?<=\w{3})our", "or"), (r"(?<=[tb])re(?=s?$)", "er"),
    (r"[ao]e(?=\w{2})", "e"),
)  # fmt: skip
_SOUNDS = (("ph", "f"), ("c(?=[eiy])", "s"), ("ck|c", "k"), ("dge?", "g"), ("y", "i"), ("z", "s"), (r"(.)\1", r"\1"))
_SHORTEST_SLIP, _LONG = 4, 9


def _respelt(word: str, changes: Sequence[tuple[str, str]]) -> str:
    for old, new in changes:
        word = re.sub(old, new, word)
    return word


def _consonants(word: str) -> str:
    return word[0] + re.sub("[aeiou]", "", _respelt(word[1:], _SOUNDS))


def numbers_of(word: str) -> set[str]:
    """The word, with what could be its singular or its plural."""
    pairs = (pair for one, many in _PLURALS for pair in ((one, many), (many, one)))
    return {word} | {root + new for old, new in pairs if word.endswith(old) and len(root := word.removesuffix(old)) > 2}


def is_form_of(word: str, wanted: str) -> bool:
    if word in numbers_of(wanted):
        return True
    word, wanted = _respelt(word, _BRITISH), _respelt(wanted, _BRITISH)
    endings = {match[1] for each in (word, wanted) if (match := _NOUN_ENDING.search(each))}
    return stem(word) == stem(wanted) and len(endings) < 2


def is_slip_for(word: str, wanted: str) -> bool:
    """A word of the dictionary is no slip: "neutron" is not a way to spell "neuron"."""
    if len(wanted) < _SHORTEST_SLIP or not (word.isalpha() and wanted.isalpha()) or abs(len(word) - len(wanted)) > 3:
        return False
    forms = {wanted, wanted.removesuffix("s"), wanted + "s"}
    slips = min(OSA.distance(word, form) for form in forms)
    heard = OSA.distance(_respelt(word, _SOUNDS), _respelt(wanted, _SOUNDS))
    # Two slips make "semantics" into "semiotics", so one must be silent, or only in the vowels of a long word.
    is_long = len(wanted) >= _LONG
    is_near = slips <= 1 or heard <= is_long or (is_long and slips == 2 and _consonants(word) == _consonants(wanted))
    return is_near and not _are_opposed(word, wanted) and not lemmas_of(word)


def _are_opposed(word: str, wanted: str) -> bool:
    for one, other in ((word, wanted), (wanted, word)):
        one, other = one.removesuffix("s"), other.removesuffix("s")
        if any(one == prefix + other for prefix in _DENYING):
            return True
        for mine, theirs in _OPPOSED:
            if one.startswith(mine) and other == theirs + one.removeprefix(mine):
                return True
            if one.endswith(mine) and other == one.removesuffix(mine) + theirs:
                return True
    return False


def _lacks_a_letter(word: str, wanted: str) -> bool:
    is_shorter = _SHORTEST_SLIP <= len(wanted) == len(word) + 1 and wanted.isalpha()
    return is_shorter and word[0] == wanted[0] and OSA.distance(word, wanted) == 1


def is_same(word: str, wanted: str) -> bool:
    return word == wanted or is_form_of(word, wanted) or is_slip_for(word, wanted)


def spans_of(name: Sequence[str], words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Where the name stands among the words, however it is hyphenated or spaced."""
    joined = numbers_of("".join(name))
    for start in range(len(words) if name else 0):
        window = words[start : start + len(name)]
        unlike = [pair for pair in zip(window, name, strict=False) if not is_same(*pair)]
        # The rest of a name shows that a word which has lost a letter is a slip, though it is in the dictionary.
        is_slip = len(unlike) == 1 < len(name) and _lacks_a_letter(*unlike[0])
        if len(window) == len(name) and (not unlike or is_slip):
            yield start, start + len(name)
        elif "".join(name).isalpha():
            ends = range(start + 1, min(start + len(name) + 1, len(words)) + 1)
            yield from ((start, end) for end in ends if "".join(words[start:end]) in joined)
