"""Small questions about a parse, which several rules ask."""

import re
from collections.abc import Iterator

from askmap.core.parse import Parse, Word
from askmap.core.text import wordset

SUBJECTS = ("nsubj", "nsubjpass")
_NEW_THOUGHT = wordset("""
    which who whom whose where when while whereas but although though so because since including such as
    especially particularly thereby thus unless if meaning rather yet for like with not also called known each however
""")


def main_clauses(parse: Parse) -> Iterator[Word]:
    """The verbs of the clauses that the sentence itself asserts, not of those that it only reports."""
    root = parse.root
    # The parser hangs the clause before a semicolon or a colon under the verb after it.
    earlier = [verb for verb in root.having("ccomp") if re.search("[;:]", parse.text[verb.end : root.start])]
    for verb in (*earlier, root):
        yield from (word for word in verb.conjuncts() if word.is_verb)


def subject_of(verb: Word) -> Word | None:
    """The verb's subject, or the one that it shares with the verb before "and"."""
    own = verb.child(*SUBJECTS)
    return own if own or verb.dep != "conj" or verb.head is None else subject_of(verb.head)


def is_past(verb: Word) -> bool:
    return (verb.child("aux", "auxpass") or verb).tag == "VBD"


def is_passive(verb: Word) -> bool:
    shares = verb.dep == "conj" and verb.head is not None and not verb.child("aux", *SUBJECTS)
    if verb.tag == "VBN" and shares and verb.head:
        return is_passive(verb.head)
    return verb.tag == "VBN" and bool(verb.child("auxpass") or not verb.child("aux", "nsubj"))


def is_restricted(noun: Word) -> bool:
    """Whether a clause or a phrase after the noun says which one is meant."""
    return any(child.index > noun.index for child in noun.having("relcl", "acl", "prep", "amod", "ccomp"))


def named_by(word: Word) -> Word | None:
    """The verb, where this word is the name in "is called X", "known as X" or "referred to as X"."""
    head = word.head
    if head and word.dep in ("oprd", "dobj", "attr") and head.lower in ("called", "termed"):
        # "Taft called Congress" names nothing.
        is_active = word.dep == "dobj" and (subject_of(head) or head.tag == "VBD") and not head.child("auxpass")
        return None if is_active else head
    verb = head.head if head and head.lower == "as" and word.dep == "pobj" else None
    return verb if verb and verb.lower in ("known", "referred") else None


def phrase_end(parse: Parse, start: int, verb: Word | None = None) -> int:
    """The index after the phrase that opens at `start`: at the next aside, or the next clause of `verb`.

    It reads punctuation first, because the parser often attaches the end of a long phrase wrongly.
    """
    clauses = [] if verb is None else verb.having("conj", "advcl")
    openers = {clause.subtree()[0].index for clause in clauses if clause.index > start and clause.is_verb}
    depth = 0
    for word in parse.words[start + 1 :]:
        following = parse.words[min(word.index + 1, len(parse.words) - 1)]
        depth += (word.text == "(") - (word.text == ")")
        if depth > 0 or (depth == 0 and word.text == ")"):
            continue
        aside = following.lower in _NEW_THOUGHT or (
            following.tag in ("VBG", "VBZ", "VBP", "VBD", "MD") and following.dep not in ("conj", "amod")
        )
        renames = following.tag == "DT" and following.head is not None and following.head.dep != "conj"
        if (
            depth < 0
            or word.text in (";", ":", "—", "--")
            or word.index in openers
            or (word is following and word.text in ".?!")
        ):
            return max(_before_joiners(parse, word.index), start + 1)
        if word.text == "," and (aside or renames or _opens_clause(parse, following)):
            return word.index
    return len(parse.words)


def _opens_clause(parse: Parse, word: Word) -> bool:
    """The "and" of ", and it ...", which the parser may hang on a verb inside the phrase."""
    rest = parse.words[word.index + 1 : word.index + 5]
    return word.lower == "and" and any(other.dep in SUBJECTS and other.tag[0] != "W" for other in rest)


def _before_joiners(parse: Parse, end: int) -> int:
    while end > 1 and parse.words[end - 1].tag in (",", "CC"):
        end -= 1
    return end


def uncapitalised(parse: Parse, words: list[Word]) -> str:
    """The words as they would stand in the middle of a sentence."""
    text, first = parse.cover(words), words[0]
    nationality = first.tag == "JJ" and re.search(r"(?<!hum)(?<!urb)an$|ish$|ese$|^French$|^Greek$", first.text)
    is_name = first.tag.startswith("NNP") or nationality or not re.fullmatch("[A-Z][a-z-]*", first.text)
    return text if first.index or is_name else text[0].lower() + text[1:]
