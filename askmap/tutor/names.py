"""Judge an answer whose key is a term, a name or a number."""

import re
from collections.abc import Iterator, Sequence

from askmap.core.records import Term
from askmap.core.text import FUNCTION_WORDS, stem, wordset
from askmap.tutor.glossary import Card, Glossary, name_words
from askmap.tutor.replies import DENIALS, numbers_in, plain_words
from askmap.tutor.spelling import is_same, spans_of
from askmap.tutor.turns import Judgement

# Words with which one gives a name.
FRAME = FUNCTION_WORDS | wordset("""
    called call calls known named name term word answer means mean refers referred say like thing something sure
    definitely obviously just simply actually yes oh ok okay well called talking describing describes right
""")
# A name is known without one of these at its end, or with another of the same line in its place.
_HEADS = [
    wordset("theory approach perspective model hypothesis principle view"),
    wordset("stage stages phase period era"),
    wordset("method technique design experiment study test testing"),
    wordset("disorder disorders disease diseases syndrome"),
    wordset("act acts law laws"),
    wordset("policy plan"),
    wordset("personality people"),
    *map(wordset, ("effect", "process", "system", "cell cells", "layer", "site", "movement", "party", "gland")),
]
GENERIC_HEADS = frozenset().union(*_HEADS)
_ALSO_CALLED = re.compile(r"(?:also|sometimes|often) (?:called|known as|referred to as) ([^.;()]+)")
_SETS_ASIDE = DENIALS | wordset("unlike than instead opposite except besides anti")
_CLAUSE = re.compile(r"[,;:!?]|\.(?!\w)| - | — |\b(?:because|since)\b|(?<!anything )\bbut\b", re.I)
_LIST = re.compile(r"[,;]|\band\b", re.I)
_EITHER = re.compile(r"\b(?:or|vs|versus)\b|\w ?/ ?\w", re.I)


def is_denied(words: Sequence[str], start: int, end: int) -> bool:
    """Whether the clause that these words make up says that it is not the thing at this span."""
    after = [word for word in words[end:] if word not in FUNCTION_WORDS]
    is_waved_off = after[:1] in (["wrong"], ["incorrect"]) or after in (["not"], ["not", "right"], ["not", "answer"])
    return is_waved_off or not _SETS_ASIDE.isdisjoint(words[:start]) or "anything but" in " ".join(words[:start])


def clauses(text: str) -> list[list[str]]:
    return [words for part in _CLAUSE.split(re.sub(r"(?<=\d),(?=\d)", "", text)) if (words := plain_words(part))]


def _names(card: Card, reply: str) -> Iterator[tuple[str, ...]]:
    """The ways to name the key in full."""
    yield from map(name_words, (card.item.key, *card.question.accepted_answers))
    if card.key_term:
        yield from map(name_words, card.key_term.names)
        entries = (item.text for item in card.question.evidence if item.text.startswith(f"{card.key_term.spelling}:"))
        for others in (others for text in entries for others in _ALSO_CALLED.findall(text)):
            yield from map(name_words, re.split(r",| or ", others))
    # A middle initial may be left out.
    yield name_words(re.sub(r"\b[A-Z]\. ?(?=[A-Z])", "", card.item.key))
    parts = re.findall(r"[A-Z][a-z]+|[^\W\d_]+", card.item.key)
    initials = "".join(part[0] for part in parts if part.lower() not in FUNCTION_WORDS)
    if len(initials) > 1 and initials.upper() in re.findall(r"\w+", reply if len(initials) == 2 else reply.upper()):
        yield (initials.lower(),)


def _short_names(card: Card, glossary: Glossary) -> Iterator[tuple[str, ...]]:
    """The key less a word that goes without saying, or a person's surname."""
    key, asked = name_words(card.item.key), set(map(stem, plain_words(card.item.stem)))
    if len(key) > 1 and (key[-1] in GENERIC_HEADS or stem(key[-1]) in asked):
        yield key[:-1]
    sentences = filter(None, map(glossary.map.sentence_at.get, card.question.evidence))
    is_person = any(key == name_words(person) for sentence in sentences for person in sentence.people)
    if len(key) > 1 and (is_person or (card.item.stem.startswith("Who") and card.item.key.istitle())):
        yield key[-1:]


def judge_name(card: Card, reply: str, glossary: Glossary) -> Judgement | None:
    """None where only the meaning of the words can tell."""
    item = card.item
    if item.case_matters and reply.lower() in map(str.lower, item.answers):
        return Judgement("right" if reply in item.answers else "wrong")
    names = set(_names(card, reply))
    if name_words(reply) in names - {()} or reply in item.answers:
        return Judgement("right")
    if (wanted := numbers_in(item.key)) and (
        given := numbers_in(reply) - numbers_in(item.stem) | numbers_in(reply) & wanted
    ):
        if given != wanted:
            return Judgement("wrong", "several" if given > wanted else "number")
        if not card.key_term and all(word in FRAME or numbers_in(word) for word in plain_words(reply)):
            return Judgement("right")
    found = _Found(card, glossary, names)
    for words in clauses(reply):
        found.read(words)
    if not found.has_key:
        if found.denies_key:
            return Judgement("wrong", "negated", found.rival)
        return Judgement("wrong", rival=found.rival) if found.rival and not found.unexplained else None
    if _EITHER.search(reply) and not _EITHER.search(item.key) and found.has_more:
        return Judgement("wrong", "several")
    if found.rival and not found.unexplained and _LIST.search(reply):
        return Judgement("wrong", "several")
    return None if found.unexplained or found.rival else Judgement("right")


def rival_in(card: Card, reply: str, glossary: Glossary) -> str | None:
    """The other term that the reply names, if it says little else."""
    found = _Found(card, glossary, {name_words(name) for name in (card.term.names if card.term else ())})
    for words in clauses(reply):
        found.read(words)
    return None if found.unexplained else found.rival


class _Found:
    """What a reply names. `unexplained` are its words that neither name anything nor come from the question."""

    def __init__(self, card: Card, glossary: Glossary, names: set[tuple[str, ...]]) -> None:
        self._card, self._glossary, self._names = card, glossary, names
        self._short = set(_short_names(card, glossary))
        last = name_words(card.item.key)[-1:]
        self._heads = {"1"}.union(*(heads for heads in _HEADS if heads.intersection(last)))
        self._asked = set(map(stem, plain_words(card.item.stem)))
        self._known = self._asked | {stem(word) for item in card.question.evidence for word in plain_words(item.text)}
        self.has_key = self.denies_key = self.has_more = False
        self.rival: str | None = None
        self.unexplained: list[str] = []

    def read(self, words: list[str]) -> None:
        others = [
            (start, end, terms[0])
            for start, end, terms in self._glossary.mentions(words)
            if tuple(words[start:end]) not in self._names and self._card.term not in terms
            # A phrase that the book never defines may be a part of the key, or of another way to say it.
            if terms[0].term in self._glossary.mistakes.meanings or (terms[0].is_name and not self._is_in_key(terms[0]))
        ]
        spans = [span for name in self._names for span in spans_of(name, words)]
        spans += [
            (start, end)
            for name in self._short
            for start, end in spans_of(name, words)
            if all(word in FRAME or word in self._heads for word in (*words[:start], *words[end:]))
        ]
        # Another term's own name is no slip for the key, and nor is a longer name that holds it.
        spans = [(start, end) for start, end in spans if not any(a <= start and end <= b for a, b, _ in others)]
        used = {index for start, end in spans for index in range(start, end)}
        for start, end in spans:
            is_out = is_denied(words, start, end)
            self.has_key, self.denies_key = self.has_key or not is_out, self.denies_key or is_out
        for start, end, term in others:
            if used.isdisjoint(range(start, end)):
                used.update(range(start, end))
                self._note(term, words, start, end, beside_key=bool(spans))
        rest = [word for index, word in enumerate(words) if index not in used and word not in FRAME | _SETS_ASIDE]
        self.has_more |= bool(rest or self.rival)
        if not spans and len(rest) <= 3 and (person := self._person(rest)):
            self.rival = self.rival or person
        else:
            known = self._known if spans else self._asked
            self.unexplained += [word for word in rest if stem(word) not in known and word not in self._heads]

    def _is_in_key(self, term: Term) -> bool:
        mine, key = set(name_words(term.spelling)), set(name_words(self._card.item.key))
        return mine <= key or key <= mine

    def _note(self, term: Term, words: list[str], start: int, end: int, *, beside_key: bool) -> None:
        is_given = {stem(word) for word in words[start:end]} <= self._asked and (beside_key or self.has_key)
        if not is_given and not is_denied(words, start, end) and not set(words[start:end]) <= FRAME:
            self.rival = self.rival or term.term

    def _person(self, words: list[str]) -> str | None:
        people = self._glossary.mistakes.people(self._card.item) if words and self._card.item.key.istitle() else {}
        return next((name for name in people if (own := name_words(name)) and is_same(words[-1], own[-1])), None)
