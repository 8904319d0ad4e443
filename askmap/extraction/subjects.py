"""Which key term a clause's subject names, and whether the clause speaks of that term in general."""

import re
from collections.abc import Iterator

from askmap.core.parse import Parse, Word
from askmap.core.records import Term
from askmap.core.text import wordset
from askmap.extraction.clauses import Clause
from askmap.extraction.complements import is_whole
from askmap.extraction.lexicon import Lexicon
from askmap.extraction.sentences import Mention, ParsedSentence
from askmap.extraction.syntax import is_past, named_by

_COLLECTIVE = re.compile(
    r"\b(only|two|three|four|both of|together|each other|one another|respectively|same|different|similar|form|make up"
    r"|combine|differ|share|interact|compose|comprise|constitute|overlap|linked|related|connected|separated?)\b"
)
_RELATIVE = wordset("""
    other another one both such same that those its their his her our your my multiple various
    different first second third next last new remaining resulting additional original entire particular given
""")
# "The process of X" and "the concept of X" are X itself.
_WRAPPERS = wordset("process concept theory principle phenomenon practice field discipline technique doctrine policy")


def subject_nouns(parse: Parse, clause: Clause) -> list[Word]:
    """The nouns of which the clause is true one by one."""
    subject = clause.subject
    if subject.index > clause.verb.index or clause.verb.child("expl"):
        return []
    nouns = subject.conjuncts() if subject.head is clause.verb or clause.verb.dep == "conj" else [subject]
    # In "the realm (or zone)", the second noun is only another name.
    if len(nouns) == 1 or re.search(r"[,(] ?or ", parse.text[subject.end : nouns[1].start]):
        return nouns[:1]
    shared = any(child.dep in ("prep", "relcl", "amod", "poss") for noun in nouns for child in noun.children)
    return [] if shared or _COLLECTIVE.search(parse.text) else nouns


def named_in(sentence: ParsedSentence, noun: Word) -> Iterator[Mention]:
    """The term that the noun only introduces: "another theory, X,", "proteins called X", "the process of X"."""
    for mention in sentence.mentions:
        head, verb = mention.head, named_by(mention.head)
        if head.child("conj") or any(word.start < mention.start for word in head.having("amod", "compound", "poss")):
            continue
        is_aside = head.dep == "appos" and head.head is noun and mention.bold and not noun.is_plural
        is_name = verb is not None and verb.dep == "acl" and verb.head is noun
        link = head.head if head.dep == "pobj" and not head.child("prep", "relcl") else None
        is_wrapped = link and link.lower == "of" and link.head is noun and noun.lower in _WRAPPERS
        if is_aside or is_name or (is_wrapped and [word.lower for word in noun.children] == ["the", "of"]):
            yield mention


def is_general(term: Term, parse: Parse, mention: Mention, verb: Word, lexicon: Lexicon) -> bool:
    """ "The cell swelled" and "the enzyme" are ones that the text has been talking about."""
    noun = mention.head
    outside = [child for child in noun.children if child.start < mention.start]
    # "Earth's population" is only one population, and "large and small cells" are two kinds.
    if any(child.dep in ("poss", "nmod") or child.child("conj") for child in outside) and not mention.bold:
        return False
    # A word before the term that the parser has hung elsewhere may still narrow it: "T_H2 cells".
    before = [word for word in parse.between(0, mention.start)[-1:] if word.head is not noun]
    if any(word.is_noun or word.tag in ("CD", "JJ", "FW", "SYM", "XX", "ADD") for word in before):
        return False
    # "A protein known as a repressor" is the repressor.
    if any(word.lower in ("called", "known") and word.index == noun.index + 1 for word in noun.children):
        return False
    # What narrows the term must be whole, as it becomes the qualifier.
    if not mention.bold and not all(is_whole(parse, child.subtree()) for child in noun.having("relcl", "acl", "prep")):
        return False
    # The senator Hill is no hill.
    if noun.tag == "NNP" and noun.text.istitle() and noun.start == mention.start > 0 and term.term.islower():
        return mention.bold
    if parse.text[mention.end : mention.end + 2] in ("’s", "'s"):
        return False
    if term.term[0].isupper():
        # The "Iroquois Confederacy" is not the Confederacy.
        if noun.child("det") and any(child.dep != "det" and child.text[0].isupper() for child in outside):
            return False
        return not any(child.lower in ("a", "an", "other", "another", "one") for child in outside) or not is_past(verb)
    if mention.bold:
        return not noun.child("conj") or not any(child.dep == "amod" for child in outside)
    modifiers = {child.lower for child in outside}
    the_only_one = (term.usage.phrase or "").startswith("the ") or lexicon.is_always_definite(noun.lower)
    recalled = "the" in modifiers and not the_only_one and (noun.is_plural or " " not in term.term)
    counted = any(child.dep == "nummod" for child in outside)
    if is_past(verb) and not (term.usage.past and modifiers.isdisjoint(("a", "an"))):
        return False
    return not recalled and not modifiers & _RELATIVE and not counted
