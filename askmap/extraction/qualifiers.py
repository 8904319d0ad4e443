"""A clause's polarity, and the hedges, quantifiers and conditions that must stay with its fact."""

import re
from collections.abc import Iterator

from askmap.core.parse import Parse, Word
from askmap.core.text import wordset
from askmap.extraction.sentences import Mention
from askmap.extraction.syntax import uncapitalised

HEDGES = wordset("""
    often usually typically generally sometimes frequently commonly rarely seldom occasionally normally mostly
    mainly primarily largely partly probably possibly perhaps likely potentially hardly barely almost nearly
    always necessarily apparently presumably supposedly allegedly traditionally historically initially originally
    naturally indirectly ideally theoretically
""")
MODALS = wordset("can could may might must should would")
_QUANTIFIERS = wordset("many most few several certain")
_CONDITIONS = wordset("if unless when whenever once until after before where provided starting beginning depending")
_LINKS = (
    "in addition",
    "in fact",
    "in contrast",
    "by contrast",
    "on the other hand",
    "in other words",
    "as a result",
    "in turn",
    "for example",
    "for instance",
    "as a consequence",
    "in general",
    "in comparison",
    "unlike",
    "like",
    "as with",
    "in particular",
    "in short",
    "in summary",
    "in essence",
    "at the same time",
    "of course",
    "along with",
)


def is_connective(phrase: str) -> bool:
    return phrase.lower().startswith(_LINKS)


def is_negated(verb: Word, subject: Word) -> bool:
    denials = [child for child in verb.children if child.dep == "neg" or child.lower in ("neither", "nor")]
    denials += [word for child in verb.having("advmod") for word in child.children if word.lower == "no"]
    # "Not only" adds; it does not deny.
    if any(
        word.lower in ("only", "just", "merely") and word.index == denial.index + 1
        for denial in denials
        for word in verb.subtree()
    ):
        denials = []
    nouns = [subject, *verb.having("dobj", "attr", "acomp")]
    denied_noun = any(word.lower in ("no", "neither", "not") for noun in nouns for word in noun.children)
    shares_auxiliary = verb.dep == "conj" and verb.tag == "VB" and not verb.child("aux", "nsubj")
    return bool(denials) or denied_noun or bool(shares_auxiliary and verb.head and is_negated(verb.head, subject))


def narrowing(parse: Parse, subject: Mention) -> list[str]:
    """The words that make the subject less than its whole term: "some", "mature", "in the liver"."""
    parts = list(_narrowing(parse, subject))
    before = [word for words in parts for word in words if word.start < subject.start]
    after = [words for words in parts if words[0].start >= subject.start]
    # "Most plant pathogens" is one limit, and it reads as one only with its noun.
    if any(word.dep in ("amod", "compound") and word.lower not in _QUANTIFIERS for word in before):
        before += parse.between(subject.start, subject.end)
    return [uncapitalised(parse, words).strip(", ") for words in (before, *after) if words]


def _narrowing(parse: Parse, subject: Mention) -> Iterator[list[Word]]:
    deps = ("det", "predet", "amod", "nummod", "compound", "nmod", "poss", "prep", "relcl", "acl", "advmod")
    for child in subject.head.having(*deps):
        inside = subject.start <= child.start < subject.end
        words = child.subtree()
        set_off = parse.words[words[0].index - 1].text in (",", "(", "—") and child.index > subject.head.index
        # "President Wilson" is not one Wilson among several.
        is_title = subject.head.tag == "NNP" and child.dep in ("compound", "nmod") and not subject.head.child("det")
        if (
            not inside
            and not set_off
            and not is_title
            and child.lower not in ("a", "an", "the", "no", "called", "known", "term")
        ):
            yield words


def _shared(parse: Parse, verb: Word) -> list[Word]:
    """What opens the clause before "and" limits this one too, unless a comma and a new subject part them."""
    first = verb.head if verb.dep == "conj" else None
    before = [child for child in first.children if child.index < first.index] if first else []
    if first is None or not verb.child("nsubj", "nsubjpass"):
        return before
    is_parted = re.search("[,;]", parse.text[first.end : verb.start])
    return [] if is_parted else [child for child in before if child.dep in ("prep", "advcl")]


def qualifier(parse: Parse, verb: Word, subject: Mention | None, *, modal: bool = True) -> str | None:
    """What limits the clause, in the book's words and order, joined by semicolons."""
    parts = list(_narrowing(parse, subject)) if subject else []
    before = _shared(parse, verb)
    for child in (*before, *verb.children):
        words = child.subtree()
        # "As societies grow" is a condition; "as we have seen" is not.
        is_change = (
            words[0].lower == "as" and child.index < verb.index and any(w.is_noun for w in child.having("nsubj"))
        )
        is_condition = child.dep == "advcl" and (words[0].lower in _CONDITIONS or is_change)
        is_frame = child.dep == "prep" and child.index < verb.index and not is_connective(parse.cover(words))
        if (
            is_condition
            or is_frame
            or (child.lower in HEDGES and child.dep == "advmod")
            or (modal and child.dep == "aux" and child.lower in MODALS)
        ):
            parts.append(words)
    parts.sort(key=lambda words: words[0].index)
    return "; ".join(re.sub(r"^, |,? and$|,$", "", uncapitalised(parse, words)) for words in parts) or None
