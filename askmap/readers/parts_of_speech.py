"""What a word can be, from lemminflect's table, which its own functions can only look up by lemma."""

import csv
import gzip
from collections import defaultdict
from functools import cache
from importlib.metadata import distribution

# The Penn tag of the lemma, and of each form that follows it in a row.
_COLUMNS = {
    "noun": ("NN", "NNS"),
    "verb": ("VB", "VBD", "VBN", "VBG", "VBZ"),
    "adj": ("JJ", "JJR", "JJS"),
    "adv": ("RB", "RBR", "RBS"),
}
NOUN, VERB = frozenset(_COLUMNS["noun"]), frozenset(_COLUMNS["verb"])


@cache
def _table() -> dict[str, set[str]]:
    table: dict[str, set[str]] = defaultdict(set)
    file = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    with gzip.open(str(file), "rt", encoding="utf-8") as lines:
        for lemma, kind, *forms in csv.reader(lines):
            for tag, spellings in zip(_COLUMNS[kind], (lemma, *forms), strict=False):
                # A participle is left empty where it is the same as the past tense.
                for form in (spellings or forms[0] * (tag == "VBN")).split("/"):
                    table[form].add(tag)
    table.pop("", None)
    return table


def tags_of(word: str) -> frozenset[str]:
    """The Penn tags that it may have. A name, or a rare word, has none.

    >>> sorted(tags_of("plots"))
    ['NNS', 'VBZ']
    """
    return frozenset(_table().get(word, ()))
