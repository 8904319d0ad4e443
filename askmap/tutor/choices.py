"""Judge a choice, a yes or no, or a matching."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from askmap.core.text import FUNCTION_WORDS
from askmap.export.items import Item
from askmap.tutor.glossary import Glossary, name_words
from askmap.tutor.names import FRAME, GENERIC_HEADS, clauses, is_denied
from askmap.tutor.replies import DENIALS, plain_words
from askmap.tutor.spelling import is_same, spans_of
from askmap.tutor.turns import Judgement

UNCLEAR = Judgement("wrong", "unclear")

_YES = r"y|yes|yeah|yea|yep|yup|true|correct|right|sure|agree|agreed|accurate|absolutely|definitely|of course"
_NO = r"n|no|nope|nah|false|incorrect|wrong|disagree|mistaken|untrue|inaccurate"
_OPENS = re.compile(r"(?:(?:well|oh|ok|um|actually) )?(?:(?P<yes>yes|yeah|yea|yep|yup)|no|nope|nah)\b")
_BARE = re.compile(r"(?:i|it|they|he|she) (?:is|are|do|does|did)(?: not)?(?: think so)?|not(?: really| quite)?")
_LABEL = re.compile(
    r"(?:(?:it is|its|is it|that is) )?(?:(?:option|choice|answer|letter|number) )?(?:([a-z])|(\d{1,2}))(?: is right)?"
)
_LEADING_LABEL = re.compile(r"\(?([A-Za-z])(?:[).:,]| -| because| since)\s")
_PLACES = {"1st": 0, "former": 0, "2nd": 1, "3rd": 2, "4th": 3, "5th": 4, "last": -1, "latter": -1}
_PLACE = re.compile(rf"(?:it is )?(?:the )?({'|'.join(_PLACES)})(?: 1| option| choice| answer)?")
_EITHER = re.compile(r"\b(?:or|either|both|all of)\b", re.I)


def letter(index: int) -> str:
    return ascii_uppercase[index % 26] * (1 + index // 26)


def yes_or_no(reply: str) -> bool | None:
    said = " ".join(plain_words(reply))
    if re.search(rf"\b(?:{_YES}) (?:or|and) (?:{_NO})\b|\b(?:{_NO}) (?:or|and) (?:{_YES})\b", said):
        return None
    if opening := _OPENS.match(said):
        return bool(opening["yes"])
    first = next(iter(clauses(reply)), [])
    text, is_turned = " ".join(first), "not" in first
    yes, no = (bool(re.search(rf"\b(?:{side})\b", text)) for side in (_YES, _NO))
    if yes != no:
        return yes != is_turned
    is_bare = _BARE.fullmatch(text)
    return not is_turned if is_bare else None


def judge_yes_no(item: Item, reply: str) -> Judgement:
    said = yes_or_no(reply)
    return UNCLEAR if said is None else Judgement("right" if said == (item.key == "Yes") else "wrong")


def picked(choices: Sequence[str], reply: str, asked: str, glossary: Glossary) -> list[int]:
    """The choices that the reply gives: by their words, their letter, their number, or what sets them apart."""
    said = " ".join(plain_words(reply))
    if same := [index for index, choice in enumerate(choices) if name_words(choice) == name_words(reply) != ()]:
        return [index for index in same if choices[index] == reply] or same
    label, leading, place = _LABEL.fullmatch(said), _LEADING_LABEL.match(reply), _PLACE.fullmatch(said)
    if label or leading:
        mark = label[1] or label[2] if label else leading[1].lower() if leading else ""
        index = int(mark) - 1 if mark.isdigit() else ord(mark) - ord("a")
        if 0 <= index < len(choices):
            return [index]
    if place and _PLACES[place[1]] < len(choices):
        return [_PLACES[place[1]] % len(choices)]
    if re.fullmatch(r"[a-z\d](?: (?:or |and )?[a-z\d])+", said):
        return list(range(len(choices)))
    return _by_name(choices, reply, glossary) or _by_telling_words(choices, reply, asked)


def _by_name(choices: Sequence[str], reply: str, glossary: Glossary) -> list[int]:
    names = [
        {name_words(choice), *(name_words(name) for term in terms for name in term.names)}
        for choice in choices
        for terms in [glossary.terms_named(name_words(choice))]
    ]
    if not any(_spans(names, words) for words in clauses(reply)):
        bare = "".join(word for word in plain_words(reply) if word not in FRAME)
        names = [
            {name[:-1] for name in own if bare == "".join(name[:-1]) != "" and name[-1] in GENERIC_HEADS}
            for own in names
        ]
    found: list[int] = []
    for words in clauses(reply) if _EITHER.search(reply) else _up_to_reason(reply):
        spans = _spans(names, words)
        for (start, end), index in sorted(spans):
            is_exact = tuple(words[start:end]) in names[index]
            is_covered = any(
                other != index and a <= start and end <= b and ((a, b) != (start, end) or not is_exact)
                for (a, b), other in spans
            )
            if not is_covered and not is_denied(words, start, end):
                found.append(index)
    return list(dict.fromkeys(found))


def _spans(names: list[set[tuple[str, ...]]], words: list[str]) -> list[tuple[tuple[int, int], int]]:
    return [(span, index) for index, own in enumerate(names) for name in own for span in spans_of(name, words)]


def _up_to_reason(reply: str) -> list[list[str]]:
    return clauses(re.split(r"\b(?:because|since|whereas|while|then|comes? before|came before)\b", reply)[0])


def _by_telling_words(choices: Sequence[str], reply: str, asked: str) -> list[int]:
    """For a part of a choice. A reply with words of its own may mean something else, and is left to the inferrer."""
    words = [word for part in _up_to_reason(reply) for word in part if word not in FRAME and word != "1"]
    owns = [[word for word in plain_words(choice) if word not in FUNCTION_WORDS] for choice in choices]
    given = plain_words(asked)
    holders = [{index for index, own in enumerate(owns) if any(is_same(word, each) for each in own)} for word in words]
    if not words or any(
        not held and (word not in given or word in DENIALS) for word, held in zip(words, holders, strict=True)
    ):
        return []
    common = set(range(len(choices))).intersection(*filter(None, holders))
    if len(common) != 1:
        return []
    (index,) = common
    # A word or two of a long description is not enough.
    return [index] if 2 * sum(map(bool, holders)) >= len(owns[index]) - 1 else []


def judge_pick(item: Item, picks: Sequence[int]) -> Judgement:
    if len(picks) > 1:
        return Judgement("wrong", "several")
    choice = item.choices[picks[0]]
    return Judgement("right") if choice.is_right else Judgement("wrong", rival=choice.text)


def matched(kept: str) -> set[int]:
    """The places of the terms that are done with."""
    return {int(place) for place in re.findall(r"\d{1,3}", kept)}


def judge_matching(item: Item, reply: str, kept: str, glossary: Glossary) -> Judgement:
    """`kept` has the places of the terms that were matched before."""
    done = matched(kept)
    given = _pairing(item, reply, [place for place in range(len(item.pairs)) if place not in done], glossary)
    if not given:
        return UNCLEAR
    right = {place for place, index in given.items() if item.descriptions[index] == item.pairs[place][1]}
    if len(done | right) == len(item.pairs):
        return Judgement("right")
    return Judgement("partial" if right - done else "wrong", kept=" ".join(map(str, sorted(done | right))))


def _pairing(item: Item, reply: str, left: list[int], glossary: Glossary) -> dict[int, int]:
    """For a term's place, the index of the description that the reply gives it."""
    indexes = {letter(index): index for index in range(len(item.descriptions))}
    everyone = range(len(item.pairs))
    bare = re.sub(r"\bAND\b|[\W_]", "", reply.upper())
    if set(bare) <= indexes.keys() and len(bare) in (len(item.pairs), len(left)):
        return dict(zip(left if len(bare) == len(left) else everyone, map(indexes.__getitem__, bare), strict=True))
    if bare in indexes and len(left) == 2:
        # With two terms left, the letter for the first settles both.
        others = {item.descriptions.index(item.pairs[place][1]) for place in left} - {indexes[bare]}
        return dict(zip(left, [indexes[bare], *others] if len(others) == 1 else [indexes[bare]], strict=False))
    if re.fullmatch(r"(?:\d+[A-Z])+|(?:[A-Z]\d+)+", bare):
        pairs = zip(re.findall(r"\d+", bare), re.findall(r"[A-Z]", bare), strict=True)
        return {int(n) - 1: indexes[mark] for n, mark in pairs if mark in indexes and int(n) - 1 in everyone}
    terms, found = [term for term, _ in item.pairs], {}
    for part in re.split(r"[;.]" if ";" in reply else r"[,.]", reply):
        words = plain_words(part)
        spans = [(span, place) for place in everyone for span in spans_of(name_words(terms[place]), words)]
        if spans:
            (start, end), place = min(spans, key=lambda pair: (pair[0][0], -pair[0][1]))
            rest = re.sub(r"^(?:is|are|goes with|with|to) (?=.)", "", " ".join((*words[:start], *words[end:])))
            if len(picks := picked(item.descriptions, rest, "", glossary) or _holding(item, rest)) == 1:
                found[place] = picks[0]
    return found


def _holding(item: Item, text: str) -> list[int]:
    """The descriptions that have most of the text's words."""
    words = [word for word in plain_words(text) if word not in FRAME]
    counts = [sum(any(is_same(word, own) for own in plain_words(each)) for word in words) for each in item.descriptions]
    return [index for index, count in enumerate(counts) if count == max(counts) > 0]
