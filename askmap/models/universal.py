"""Turn a Universal Dependencies tree into the style of spaCy's English models, so that the rules exist once.

UD hangs function words on content words. spaCy makes a preposition the head of its noun, and "be" the head of its
clause.
"""

from collections.abc import Sequence
from itertools import pairwise

from askmap.core.parse import Parse, Row, Word
from askmap.core.text import wordset

_LABELS = {
    "root": "ROOT",
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "acl:relcl": "relcl",
    "nmod:poss": "poss",
    "nmod:desc": "compound",
    "compound:prt": "prt",
    "det:predet": "predet",
    "cc:preconj": "preconj",
    "obl": "npadvmod",
    "flat": "compound",
    "fixed": "pcomp",
    "discourse": "intj",
}
_OF_THE_CLAUSE = wordset("nsubj csubj aux mark advcl expl parataxis discourse cc punct ccomp")


def from_universal(text: str, rows: Sequence[Row]) -> list[Row]:
    words = Parse(text, rows).words
    for step in (_raise_copula, _raise_last_name, _raise_preposition, _chain_conjuncts, _lift_punctuation):
        for word in words:
            step(word)
    return [(word.text, word.start, word.lemma, word.tag, _label(word), (word.head or word).index) for word in words]


def _attach(word: Word, head: Word | None, dep: str | None = None) -> None:
    if word.head:
        word.head.children.remove(word)
    word.head, word.dep = head, dep or word.dep
    if head:
        head.children = sorted([*head.children, word], key=lambda child: child.index)


def _swap(old: Word, new: Word, *, old_dep: str, new_dep: str | None = None) -> None:
    """Put a child in its head's place."""
    _attach(new, old.head, new_dep or old.dep)
    _attach(old, new, old_dep)


def _raise_copula(word: Word) -> None:
    if not (copula := word.child("cop")):
        return
    _swap(word, copula, old_dep="obl" if word.child("case") else "acomp" if word.tag.startswith("JJ") else "attr")
    for child in list(word.children):
        is_clause = child.dep == "conj" and (child.is_verb or bool(child.child("cop", "nsubj")))
        is_inner = (
            child.dep in ("punct", "cc")
            and word.subtree()[0].index < child.index < word.index
            and child.index > copula.index
        )
        is_adverb = child.dep == "advmod" and child.lower in ("not", "n't", "never", "also", "often", "usually")
        if (
            child.index < copula.index
            or is_clause
            or is_adverb
            or (child.dep.partition(":")[0] in _OF_THE_CLAUSE and not is_inner)
        ):
            _attach(child, copula)


def _raise_last_name(word: Word) -> None:
    if names := word.having("flat"):
        _swap(word, names[-1], old_dep="compound")
        for child in list(word.children):
            _attach(child, names[-1], "compound" if child.dep == "flat" else None)


def _raise_preposition(word: Word) -> None:
    marks = [mark for mark in word.having("mark") if word.tag == "VBG" and mark.tag == "IN" and not word.child("nsubj")]
    for link in [child for child in word.having("case") if child.tag != "POS"] or marks:
        outer = [child for child in word.children if child.index < link.index]
        parts = link.having("fixed")
        role = "agent" if word.dep == "obl:agent" else word.dep if word.dep in ("conj", "root") else "prep"
        _swap(word, link, old_dep="pcomp" if marks and link in marks else "pobj", new_dep=role)
        for child in outer:
            _attach(child, link)
        if parts and link.lower == "such":
            _swap(link, parts[0], old_dep="amod")
            for child in list(link.children):
                _attach(child, parts[0])
        elif parts and link.lower == "according":
            parts[0].dep = "prep"
            _attach(word, parts[0])


def _chain_conjuncts(word: Word) -> None:
    """UD hangs every conjunct on the first, and "and" on the one after it. spaCy hangs each on the one before."""
    if word.dep == "conj":
        return
    conjuncts = [word, *word.having("conj")]
    for before, conjunct in pairwise(conjuncts):
        _attach(conjunct, before)
        for joiner in conjunct.having("cc"):
            if joiner.index < conjunct.index:
                _attach(joiner, before)


def _lift_punctuation(mark: Word) -> None:
    """A comma belongs to the phrase around an aside, not to the aside."""
    while mark.dep == "punct" and mark.text in ",;:." and mark.head and mark.head.head:
        inside = mark.head.subtree()
        if mark not in (inside[0], inside[-1]):
            return
        _attach(mark, mark.head.head)


def _label(word: Word) -> str:
    head = word.head
    if word.dep == "mark" and word.tag == "TO":
        return "aux"
    if word.dep == "advmod" and word.lower in ("not", "n't", "n’t", "never"):
        return "neg"
    if word.dep == "parataxis" and word.is_verb and head and any(child.text == ";" for child in head.children):
        return "conj"
    if word.dep == "xcomp" and head and not word.is_verb:
        if head.lemma in ("become", "remain", "seem", "stay"):
            return "attr" if word.is_noun else "acomp"
        return "oprd"
    if word.dep == "nsubj" and head and head.lemma == "be" and head.child("expl") and word.index > head.index:
        return "attr"
    plain = word.dep.partition(":")[0]
    return _LABELS.get(word.dep) or _LABELS.get(plain, plain)
