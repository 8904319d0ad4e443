"""What the words alone show of an open answer: that it is the key, fills a hint's gaps, or only echoes the question."""

import re
from collections.abc import Sequence

from askmap.core.text import share, stem, stems, wordset
from askmap.templates.cloze import BLANK
from askmap.tutor.glossary import Card, Glossary
from askmap.tutor.names import FRAME, rival_in
from askmap.tutor.replies import DENIALS, plain_words
from askmap.tutor.spelling import is_same
from askmap.tutor.turns import Judgement

# An answer with only these, beyond the words of the question, says nothing.
VAGUE = wordset("some kind kinds type types sort way things stuff same different differ both not very really")
# These say which way a relation runs, so "from A to B" is not "to A from B".
_DIRECTIONS = {"from", "to", "into"}


def content(text: str) -> list[str]:
    return [word for word in plain_words(text) if word not in FRAME or word == "right"]


def missing(wanted: Sequence[str], words: Sequence[str]) -> list[str]:
    """Those of the wanted words that are not among the others in any form."""
    stemmed = set(map(stem, words))
    return [each for each in wanted if stem(each) not in stemmed and not any(is_same(word, each) for word in words)]


def _are_same(words: Sequence[str], wanted: Sequence[str]) -> bool:
    return len(words) == len(wanted) > 0 and all(map(is_same, words, wanted, strict=True))


def _directions(text: str) -> list[str]:
    return [word for word in plain_words(text) if word in _DIRECTIONS]


def judge_wording(card: Card, reply: str, glossary: Glossary, *, kept: str, frame: str) -> Judgement | None:
    """None where only the meaning of the words can tell."""
    item, words = card.item, content(reply)
    keys = [item.key, re.sub(r" \([^()]*\)", "", item.key), *card.question.accepted_answers, item.explanation]
    if card.subject and card.subject.spelling.isupper():
        # To spell an acronym out is to say what it means.
        keys += re.findall(r"^([^:]+): ", item.key)
    if any(
        reply == key or (_are_same(words, content(key)) and _directions(reply) == _directions(key)) for key in keys
    ) or _are_same(words, _gaps(item.key, frame)):
        return Judgement("right")
    new = missing(words, content(item.stem))
    if item.kind in ("hint", "short-answer") and len(item.points) > 1 and new and DENIALS.isdisjoint(new):
        said = [*content(kept), *new]
        if not _strays(new, content(item.key)):
            lacking = missing(content(item.key), [*said, *content(item.stem)])
            return Judgement("partial", kept=f"{kept}, {reply}".strip(", ")) if lacking else Judgement("right")
    adds = [word for word in new if word not in VAGUE and (len(word) > 1 or word.isdigit())]
    if not adds and missing(content(item.key), words):
        return Judgement("wrong", "echo" if len(new) < len(words) else None)
    if card.subject and (rival := rival_in(card, reply, glossary)) and not stems(rival) <= stems(item.key):
        return Judgement("wrong", rival=rival)
    return Judgement("wrong", "described", rival) if (rival := _described_rival(card, reply, glossary)) else None


def _strays(words: Sequence[str], wanted: Sequence[str]) -> list[str]:
    return [word for word in words if not any(is_same(word, each) for each in wanted)]


def _gaps(key: str, frame: str) -> list[str]:
    """The key's words that a hint leaves out, in order."""
    quoted = re.search(r"“(.*)”", frame)
    if not quoted or BLANK not in quoted[1]:
        return []
    pieces = re.split(rf"[^\W_]*{BLANK}", quoted[1])
    gaps = re.fullmatch("(.+?)".join(map(re.escape, pieces)), key)
    return content(" ".join(gaps.groups())) if gaps else []


def _described_rival(card: Card, reply: str, glossary: Glossary) -> str | None:
    """The nearby term whose definition the reply gives, in much the book's words."""
    if not card.subject:
        return None
    said, meanings = stems(reply) - stems(card.item.stem), glossary.mistakes.meanings

    def fit(meaning: str) -> float:
        return min(share(said, stems(meaning)), 1.5 * share(stems(meaning), stems(reply)))

    best = max(glossary.mistakes.near(card.subject), key=lambda name: fit(meanings[name]), default=None)
    return best if best and fit(meanings[best]) >= max(0.65, fit(card.item.key) + 0.1) else None
