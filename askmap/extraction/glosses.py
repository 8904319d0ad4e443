"""What an author says in passing of a term in bold: in brackets, after "meaning", or before "is called"."""

import re
from collections.abc import Iterator

from askmap.core.parse import Parse, Word
from askmap.core.text import stems, wordset
from askmap.extraction.claims import Claim
from askmap.extraction.complements import is_whole
from askmap.extraction.definitions import OPINIONS
from askmap.extraction.sentences import Mention, ParsedSentence
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import phrase_end, uncapitalised

_ALIAS = r"(?: \([^()]{1,30}\))?[”\"]?"
_BRACKETS = re.compile(r"[”\"]? \((?:i\.e\.,? |that is, |or |meaning |which means )?([^()]+)\)")
_NO_GLOSS = re.compile(
    r"(?:e\.g|from|also|see|for|such|as|like|including|but|and|although|not|sometimes|formerly|often|which|if|"
    r"singular|plural|pronounced|named|discussed|in|with)\b|.*[=;“\"\d]"
)
_MEANING = re.compile(rf"{_ALIAS}(?:,[”\"]? | ?— ?)(?:meaning|which (?:\w+ly )?means|that is,|i\.e\.,) (?:that )?")
_IS_WHEN = re.compile(rf"{_ALIAS} is (when|where) ")
_OTHER_NAME = re.compile(r"[”\"]?(?: \(([a-z-]+ [a-z-]+)\)|,[”\"]? or ((?:[a-z-]+ )?[a-z-]+)[,.])")
_ASIDE = re.compile(rf"{_ALIAS}(?:,[”\"]? (?:or )?|: | ?— ?)(?=(?:an?|the|our|one’s) )")
_IS_NAMED = (
    r"(?:is|are) (?:\w+ly |often |sometimes )?(?:called|termed|known as|referred to as|said to (?:be|have)|considered)"
    r" (?:an? |the )?[“\"]?"
)
# In "When ..., the result is called X", X is what comes of the event, and not the event.
_EVENT = r"(?:the|that) (?:process|event|situation|condition|state|phenomenon|practice)"
_WHEN = re.compile(rf"(?:When|If) (.+), (?:it|this|they|{_EVENT}) {_IS_NAMED}")
_THESE = re.compile(rf"(?:(?:This|These|Those|Such|The|An?) |(?=\w+ing (?:an?|the) ))(.+?),? {_IS_NAMED}")
_IN_WHICH = re.compile(rf"{_ALIAS},[”\"]? (?:in which|whereby|wherein) ")
_ARTICLES = {"a": "a ", "an": "an ", **dict.fromkeys(["the", "this", "these", "those", "such"], "the ")}
_NO_MEANING = OPINIONS | wordset("other next last result example")


def find_glosses(sentence: ParsedSentence, mention: Mention) -> Iterator[Claim]:
    parse = sentence.parse
    for find in (_in_brackets, _is_when, _after_meaning, _aside, _before_name):
        words, opening = find(parse, mention)
        text = opening + uncapitalised(parse, words) if words else ""
        if len(stems(text)) >= 2 and is_whole(parse, words) and ";" not in text and not leans(parse, words):
            yield Claim(mention.term, "definition", text, "definition")
            return


def find_other_name(sentence: ParsedSentence, mention: Mention) -> Iterator[Claim]:
    """ "The tympanic membrane, or eardrum," and "Ascomycota (sac fungi)"."""
    parse = sentence.parse
    found = _OTHER_NAME.match(parse.text, mention.end)
    words = parse.between(*found.span(found.lastindex or 0)) if found else []
    # In "red, white, or blue", the last is another thing.
    in_list = (
        bool(found and found[2]) and mention.head.dep == "conj" and "and" not in parse.text[: mention.start].split()
    )
    is_name = bool(words) and words[-1].is_noun and words[0].tag in ("NN", "JJ") and not _NO_GLOSS.match(words[0].text)
    if is_name and mention.head.is_noun and _stands_bare(parse, mention) and not in_list:
        yield Claim(mention.term, "same-as", parse.cover(words), "definition")


def find_remarks(sentence: ParsedSentence, mention: Mention) -> Iterator[Claim]:
    """ "X, meaning that they ..." and "X, in which ..." say something of X that is no definition."""
    parse = sentence.parse
    found = _MEANING.match(parse.text, mention.end) or _IN_WHICH.match(parse.text, mention.end)
    words = _phrase_at(parse, found.end()) if found and _stands_bare(parse, mention) else []
    if words and words[0].lower in ("it", "they"):
        words = words[1:]
    elif not found or found.re is _MEANING:
        return
    is_denial = any(word.dep == "neg" for word in words[:3])
    if len(words) > 2 and not is_denial and is_whole(parse, words) and not leans(parse, words, earlier=[mention.head]):
        yield Claim(mention.term, "has-property", parse.cover(words), "preposition")


def _in_brackets(parse: Parse, mention: Mention) -> tuple[list[Word], str]:
    found = _BRACKETS.match(parse.text, mention.end)
    fits = found and len(found[1].split()) >= 3 and not _NO_GLOSS.match(found[1]) and _stands_bare(parse, mention)
    return parse.between(*found.span(1)) if found and fits else [], ""


def _is_when(parse: Parse, mention: Mention) -> tuple[list[Word], str]:
    found = _IS_WHEN.match(parse.text, mention.end) if parse.text[: mention.start] in ("", "A ", "An ") else None
    return _phrase_at(parse, found.start(1)) if found else [], ""


def _after_meaning(parse: Parse, mention: Mention) -> tuple[list[Word], str]:
    found = _MEANING.match(parse.text, mention.end)
    return _phrase_at(parse, found.end()) if found else [], ""


def _aside(parse: Parse, mention: Mention) -> tuple[list[Word], str]:
    """ "... gives rise to surface tension, the capacity to ...". The parser often hangs such an aside elsewhere."""
    found = _ASIDE.match(parse.text, mention.end)
    words = _phrase_at(parse, found.end()) if found and _stands_bare(parse, mention) else []
    noun = words[0].head if words else None
    before = parse.words[: mention.head.index]
    # Before the main verb, what follows the comma may be the subject. In a list, it is the next item.
    if noun is None or noun.dep.startswith("nsubj") or noun.child("conj") or mention.head.dep == "conj":
        return [], ""
    goes_on = any(word.tag in ("IN", "WDT", "WP", "WRB", "TO") for word in words[2:])
    is_last = words[-1].index >= len(parse.words) - 2 and parse.root in before
    return words if goes_on and is_last and not {word.lemma for word in words[:4]} & _NO_MEANING else [], ""


def _before_name(parse: Parse, mention: Mention) -> tuple[list[Word], str]:
    """ "When ..., it is called X" and "These ... that ... are called X"."""
    if any(word.lower in ("respectively", "not") for word in parse.words[mention.head.index :]):
        return [], ""
    # "Is called a hybrid cross" names the cross, and not the hybrid.
    if mention.head.dep in ("amod", "compound"):
        return [], ""
    if found := _WHEN.fullmatch(parse.text, 0, mention.start):
        return parse.between(*found.span(1)), "when "
    found = _THESE.fullmatch(parse.text, 0, mention.start)
    words = parse.between(*found.span(1)) if found else []
    is_one_phrase = not any(word.text in ",;:" or word.dep == "ROOT" for word in words)
    says_which = len(words) >= 6 and any(word.tag in ("WDT", "WP", "WRB", "IN") for word in words[1:])
    fits = is_one_phrase and says_which and not {word.lemma for word in words[:3]} & _NO_MEANING
    return words if fits else [], _ARTICLES.get(parse.words[0].lower, "")


def _phrase_at(parse: Parse, offset: int) -> list[Word]:
    words = parse.between(offset, len(parse.text))
    return parse.words[words[0].index : phrase_end(parse, words[0].index)] if words else []


def _stands_bare(parse: Parse, mention: Mention) -> bool:
    """A gloss after "mature cells" explains the whole phrase, and not "cells"."""
    return not any(child.end <= mention.start for child in mention.head.having("amod", "compound", "nmod"))
