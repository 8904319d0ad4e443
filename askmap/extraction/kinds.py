"""Kinds and examples from noun phrases: appositives, "called", and "such as" lists."""

import re
from collections.abc import Iterator

from askmap.core.parse import Parse, Word
from askmap.core.text import wordset
from askmap.extraction.claims import Claim
from askmap.extraction.definitions import OPINIONS, is_whole_phrase
from askmap.extraction.inflection import lemma
from askmap.extraction.sentences import Mention, ParsedSentence
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import SUBJECTS, is_restricted, main_clauses, named_by, phrase_end, uncapitalised

# "Has an effect" and "has a role" name no part, and "is a reason" no kind.
NOT_PARTS = wordset("""
    effect impact role influence ability capacity potential tendency advantage disadvantage benefit function purpose
    meaning history implication consequence power right chance time difficulty trouble problem reason origin root
    value property characteristic limitation use application place lot name goal interest success experience fact thing
    term word way result one other
""")
# These say nothing without the clause that follows them.
_VAGUE = wordset("""
    phenomenon entity part aspect factor feature concept idea issue topic matter situation condition state area point
    location case means source cause subject product member number amount portion group set series piece step item
    element component key focus concern challenge difference relationship division subdivision category
""")
_LIST = re.compile(
    r"\b(two|three|four|five|six|seven) ([^:,;]{3,70}): (?:(?!.*\b(?:which|that)\b).{1,200}(?:[,;]| and) )?(?:the )?$"
)
_ONE_OF_SEVERAL = wordset("another one second third fourth next final last")
_BEFORE_CALLED = wordset(", which that is are was were often sometimes commonly collectively now")
_KINDS = wordset("type kind form sort class variety example")
_NOT_OF_THE_KIND = OPINIONS | wordset("""
    other many several various certain such same first second third fourth next final last few specific main potential
    possible particular well-known significant
""")


def kind_of(parse: Parse, noun: Word, *, named: bool = False) -> str | None:
    """The class in "a hormone that ..." or "a type of memory". None for "the study of", which names none.

    "The outer layer" is a class only where the term is given as its name.
    """
    of = next((child for child in noun.children if child.lower == "of"), None)
    if of is not None:
        inner = of.child("pobj")
        return kind_of(parse, inner) if inner and noun.lemma in _KINDS and not inner.child("det") else None
    said_which = is_restricted(noun) or (named and noun.child("amod", "compound"))
    definite = any(child.lower == "the" for child in noun.children) and not said_which
    if not noun.is_noun or definite or noun.child("poss", "conj") or noun.lemma in NOT_PARTS | _KINDS:
        return None
    modifiers = [child for child in noun.having("amod", "compound", "nmod") if child.index < noun.index]
    if any(word.tag in ("JJS", "JJR", "RBS", "RBR") for child in modifiers for word in child.subtree()):
        return None
    words = [word for child in modifiers if child.lower not in _NOT_OF_THE_KIND for word in child.subtree()]
    if noun.lemma in _VAGUE and not words:
        return None
    phrase = uncapitalised(parse, parse.words[min(word.index for word in (*words, noun)) : noun.index + 1])
    return phrase[: -len(noun.text)] + lemma(noun.text) if noun.tag == "NNS" else phrase


def find_kinds(sentence: ParsedSentence) -> Iterator[Claim]:
    parse = sentence.parse
    for mention in sentence.mentions:
        if is_whole_phrase(mention, in_list=True) and not any(word.lower == "respectively" for word in parse.words):
            noun = _announced(parse, mention) or _class_noun(parse, mention.head, bold=mention.bold)
            if noun and (kind := kind_of(parse, noun, named=mention.bold) or _with_of(parse, noun)):
                yield Claim(mention.term, "is-a", kind, "is-a")
            if examples := _examples(parse, mention.head):
                yield Claim(mention.term, "example", parse.cover(examples), "is-a")
            elif mention.bold and (instance := _instance(parse, mention.head)):
                yield Claim(mention.term, "example", uncapitalised(parse, instance), "is-a")


def _instance(parse: Parse, word: Word) -> list[Word]:
    """The subject of "Sponges are **monoecious**" or "Jawless fishes are **craniates**"."""
    verb = word.head if word.dep in ("acomp", "attr") and not word.child("conj") else None
    subject = verb.child("nsubj") if verb and verb.lemma == "be" and verb in list(main_clauses(parse)) else None
    if not subject or not verb or not subject.is_noun or verb.child("neg", "aux", "advcl", "prep"):
        return []
    if subject.lemma in NOT_PARTS | _KINDS | _VAGUE or subject.child("det", "poss", "nummod", "prep"):
        return []
    is_class = word.dep == "acomp" or not any(child.lower == "the" for child in word.children)
    return subject.subtree() if is_class and not leans(parse, subject.subtree()) else []


def _with_of(parse: Parse, noun: Word) -> str | None:
    """ "Stage of development", where "stage" alone would say too little."""
    of = next((child for child in noun.children if child.lower == "of" and child.index == noun.index + 1), None)
    words = of.subtree() if of else []
    if not noun.is_noun or noun.lemma in NOT_PARTS or not 2 <= len(words) <= 5 or leans(parse, words):
        return None
    return f"{noun.lemma} {parse.cover(words)}" if words[-1].is_noun and not any(map(named_by, words)) else None


def _class_noun(parse: Parse, word: Word, *, bold: bool) -> Word | None:
    """The noun of which this word is given as a name, an instance or an example."""
    if (verb := named_by(word)) and not _is_in_list(word):
        return _named_noun(parse, verb, word)
    aside = word.child("appos")
    if aside and aside.subtree()[0].lower in ("a", "an") and _follows_comma(parse, aside, word):
        return None if word.dep == "conj" or word.child("conj") else aside
    # "... a large central cavity, the spongocoel".
    opening = parse.words[word.subtree()[0].index - 2 : word.subtree()[0].index + 1]
    renamed = word.head if bold and word.dep == "appos" and not word.child("conj") else None
    follows = renamed is not None and [other.lower for other in opening] == [renamed.lower, ",", "the"]
    if renamed and follows and renamed.tag == "NN" and renamed.dep != "conj":
        return renamed
    first = word
    while first.dep == "conj" and first.head:
        first = first.head
    if first.head and first.dep == "pobj" and first.head.head and word in _examples(parse, first.head.head):
        # In "A such as B nor C such as D", C is no example of A.
        return None if word.child("prep") else first.head.head
    copula = first.head if first.dep in ("attr", "dobj") and first.head in list(main_clauses(parse)) else None
    subject = copula.child(*SUBJECTS) if copula and not copula.child("neg") else None
    if not subject or not copula or leans(parse, subject.subtree()[1:]):
        return None
    if copula.lemma == "include":
        return subject if subject.is_plural and bold and not subject.child("det", "relcl") else None
    # "One type of memory is X", "The two classes of lipids are X and Y", "Another method is X".
    is_one = bold and any(child.lower in _ONE_OF_SEVERAL for child in subject.children)
    return subject if copula.lemma == "be" and (subject.lemma in _KINDS or is_one) else None


def _announced(parse: Parse, mention: Mention) -> Word | None:
    """The counted noun of "two kinds of memory: X and Y". The parser is lost in such lists, so commas decide."""
    found = _LIST.search(parse.text, 0, mention.start) if mention.bold else None
    if found is None or not re.match(r"(?: \([^()]*\))?(?:[,;.]| and )", parse.text[mention.end :]):
        return None
    noun = parse.between(*found.span(1))[0].head
    return noun if noun and noun.is_plural and noun.end <= found.end(2) else None


def _follows_comma(parse: Parse, aside: Word, word: Word) -> bool:
    return aside.subtree()[0].index == word.index + 2 and parse.words[word.index + 1].text in (",", "(")


def _is_in_list(word: Word) -> bool:
    return any(child.lower == "and" for child in word.having("cc")) and word.child("conj") is not None


def _named_noun(parse: Parse, verb: Word, name: Word) -> Word | None:
    """The noun in "a sugar called X" or "these animals are called X"."""
    if any(word.lower.endswith(("self", "selves")) for word in parse.words[verb.index : name.index]):
        return None
    noun = verb.child("nsubjpass") if verb.child("auxpass") else None
    if noun is None or noun.tag == "WDT":
        # The parser often hangs "called" on the wrong word, so its place decides.
        before = [word for word in parse.words[: verb.index] if word.lower not in _BEFORE_CALLED]
        noun = before[-1] if before and verb.index - before[-1].index <= 4 else None
        above = noun.head.head if noun and noun.head and noun.dep == "pobj" else None
        if noun and above and above.is_noun and above.lemma not in _KINDS:
            # In "a mass of cells called X" either noun could be meant, unless number tells.
            agreeing = [word for word in (noun, above) if word.is_plural == name.is_plural]
            noun = agreeing[0] if len(agreeing) == 1 else above if verb.head is above else None
    return noun if noun and not verb.child("neg") else None


def _examples(parse: Parse, noun: Word) -> list[Word]:
    """The list in "nouns, such as ...", unless it could belong to a noun further back."""
    following = [word for word in parse.words[noun.index + 1 : noun.index + 5] if word.text != ","]
    if not noun.is_plural or [word.lower for word in following[:2]] != ["such", "as"] or len(following) < 3:
        return []
    above = noun.head.head if noun.head and noun.dep == "pobj" else None
    if noun.head and noun.head.dep == "relcl" and noun.head.head and noun.head.head.is_plural:
        return []
    if following[1].head is not noun or (above and above.is_plural and above.lemma not in _KINDS):
        return []
    first = following[1].child("pobj")
    end = phrase_end(parse, following[2].index)
    words = [word for word in first.subtree() if word.index < end] if first else []
    return [] if leans(parse, words) else words
