"""A clause's polarity, and the hedges, quantifiers and conditions that must stay with its fact."""

from askmap.core.parse import Parse, Word
from askmap.core.text import wordset
from askmap.extraction.sentences import Mention
from askmap.extraction.syntax import uncapitalised

HEDGES = wordset("""
    often usually typically generally sometimes frequently commonly rarely seldom occasionally normally mostly
    mainly primarily largely partly probably possibly perhaps likely potentially hardly barely almost nearly
    always necessarily
""")
MODALS = wordset("can could may might must should would")
_CONDITIONS = wordset("if unless when whenever once until after before where provided")
_LINKS = (
    "in addition",
    "in fact",
    "in contrast",
    "by contrast",
    "on the other hand",
    "in other words",
    "as a result",
    "in turn",
    "unlike",
    "like",
)


def is_negated(verb: Word, subject: Word) -> bool:
    denials = [child for child in verb.children if child.dep == "neg" or child.lower in ("neither", "nor")]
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


def qualifier(parse: Parse, verb: Word, subject: Mention | None, *, modal: bool = True) -> str | None:
    """What limits the clause, in the book's words and order, joined by semicolons."""
    parts: list[list[Word]] = []
    if subject:
        for child in subject.head.having(
            "det", "predet", "amod", "nummod", "compound", "poss", "prep", "relcl", "acl", "advmod"
        ):
            inside = subject.start <= child.start < subject.end
            words = child.subtree()
            set_off = parse.words[words[0].index - 1].text in (",", "(", "—") and child.index > subject.head.index
            if not inside and not set_off and child.lower not in ("a", "an", "the", "no"):
                parts.append(words)
    # A verb after "and" with no subject of its own falls under what limits the first.
    shared = verb.head.children if verb.dep == "conj" and verb.head and not verb.child("nsubj", "nsubjpass") else []
    before = [child for child in shared if verb.head and child.index < verb.head.index]
    for child in (*before, *verb.children):
        words = child.subtree()
        is_condition = child.dep == "advcl" and words[0].lower in _CONDITIONS
        is_frame = (
            child.dep == "prep" and child.index < verb.index and not parse.cover(words).lower().startswith(_LINKS)
        )
        if (
            is_condition
            or is_frame
            or (child.lower in HEDGES and child.dep == "advmod")
            or (modal and child.dep == "aux" and child.lower in MODALS)
        ):
            parts.append(words)
    parts.sort(key=lambda words: words[0].index)
    return "; ".join(uncapitalised(parse, words).strip(", ") for words in parts) or None
