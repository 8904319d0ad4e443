"""The singular and plural forms that a term could take. Only those that the book uses are kept."""

import re
from functools import cache

from askmap.core.word_forms import forms_of, lemmas_of

# lemminflect knows few of these, and science is full of them.
CLASSICAL = [
    ("us", "i"),
    ("um", "a"),
    ("on", "a"),
    ("a", "ae"),
    ("is", "es"),
    ("ex", "ices"),
    ("ix", "ices"),
    ("ma", "mata"),
]


def _split(name: str) -> tuple[str, str, str]:
    """What comes before the word that inflects, that word, and what follows: "rites of passage"."""
    match = re.fullmatch(r"(.*?)([^\W\d_]+)( of .*)?", name)
    return (match[1], match[2], match[3] or "") if match else (name, "", "")


@cache
def _singular(word: str) -> str:
    known = lemmas_of(word, upos="NOUN").get("NOUN", ())
    if known or len(word) < 4:
        return word if word in known or not known else str(known[0])
    return re.sub(r"(?<=[^aeiou])ies$", "y", word) if word.endswith("ies") else re.sub(r"(?<![sui])(?<!ic)s$", "", word)


def lemma(name: str) -> str:
    """The name in the singular. An abbreviation keeps its capitals, so that AIDS is not "aid"."""
    before, word, after = _split(name)
    return name if name.isupper() else f"{before}{_singular(word.lower())}{after}".lower()


def inflections(name: str) -> list[str]:
    before, word, after = _split(name)
    if not word or word.isupper():
        return [f"{name}s"] if len(word) > 1 else []
    one = _singular(word.lower())
    forms = {one, *forms_of(one, upos="NOUN").get("NNS", ())}
    forms.add(re.sub(r"(?<=[^aeiou])y$", "ie", one) + ("es" if re.search("(s|x|ch|sh)$", one) else "s"))
    for singular, plural in CLASSICAL:
        if len(one) > 4 and one.endswith(singular):
            forms.add(one.removesuffix(singular) + plural)
        if len(one) > 4 and one.endswith(plural) and plural != "es":
            forms.add(one.removesuffix(plural) + singular)
    return sorted(before + word[0] + form[1:] + after for form in forms - {word.lower()})
