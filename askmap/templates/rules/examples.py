"""Give the book's examples of a key term, and ask what they are examples of."""

import re
from collections.abc import Iterator

from askmap.core.leaks import leaked
from askmap.core.parse import Word
from askmap.core.records import Term
from askmap.core.text import capitalise
from askmap.extraction.standalone import leans
from askmap.templates.rules.lines import LineWithTerms
from askmap.templates.rules.questions import RecallQuestion
from askmap.templates.rules.sorts import Sorts
from askmap.templates.rules.spans import trimmed_end

CUE = re.compile(r"\b(?:[Ee]xamples? of|such as|includes?)\b")
_SOME = r"(?:an?|one|some|other|another|two|three)?(?: ?(?:common|classic|good|familiar|typical|well-known))? ?"
_NAMED_FIRST = re.compile(
    rf"(?:.*; )?{_SOME}examples? of (?P<term>.+?) (?:is|are|includes?|would be) (?P<cases>[^;]+)\.", re.I
)
_NAMED_LAST = re.compile(
    rf"(?:.*; )?(?P<cases>[^;]+?) (?:is|are)(?: all| both)? {_SOME}examples? of (?P<term>[^,;]+)\.", re.I
)
_INCLUDES = re.compile(r"(?:other |common |some )?(?P<term>[^,;]+s) include (?P<cases>[^;]+ and [^;]+)\.", re.I)
_OPEN_END = re.compile(
    r"\b(?:etc|others?|many|various|several|variety|this|which|who|such as|including|when|both)\b|[:—]"
)
_LONGEST = 22


def ask_class(line: LineWithTerms, sorts: Sorts) -> Iterator[RecallQuestion]:
    """ "Knees and elbows are examples of which type of joint?" """
    for term, cases in _cases(line):
        text = line.say(cases)
        if not cases or _OPEN_END.search(text) or len(text.split()) > _LONGEST or leans(line.parse, cases):
            continue
        heads = [word for word in cases if word.head not in cases and word.tag not in (",", "CC")]
        if not heads or not (heads[0].is_noun or heads[0].tag == "VBG") or cases[0].tag in ("IN", "VBN", "PRP", "TO"):
            continue
        is_plural = heads[0].is_plural or any(word.lower == "and" for word in heads[0].having("cc")) or "," in text
        if " or " in text or (len(cases) == 1 and cases[0].tag == "NNP"):
            continue
        # Only for one type among several: a monkey is a primate, but also a mammal and an amniote.
        if (sort := sorts.type_of(term)) and not leaked((short := sorts.short_forms(term))[0], text):
            question = f"{capitalise(text)} {'are examples' if is_plural else 'is an example'} of which {sort}?"
            topic, names = f"examples {term.term}", (*term.names, *short)
            yield RecallQuestion(question, term.spelling, "term", topic, "example", about=term, accepted=names)
        return


def _cases(line: LineWithTerms) -> Iterator[tuple[Term, list[Word]]]:
    parse = line.parse
    for pattern in (_NAMED_FIRST, _NAMED_LAST, _INCLUDES):
        if (found := pattern.fullmatch(parse.text)) and (term := line.term_of(parse.between(*found.span("term")))):
            yield term, parse.between(*found.span("cases"))
    for term, start, end in line.mentions:
        found, named = re.match(r",? such as ", parse.text[end:]), parse.between(start, end)
        is_narrowed = any(word.index < named[0].index for word in named[-1].having("amod", "compound"))
        if not found or not named[-1].is_plural or is_narrowed:
            continue
        link = parse.between(end + found.end() - 2, end + found.end() - 1)[0]
        first = link.child("pobj")
        # After "the effects of drugs, such as ...", the examples may be of either noun.
        is_inner = named[-1].dep in ("pobj", "conj") or bool(named[-1].having("conj"))
        if first and link.head is named[-1] and not is_inner and len(first.conjuncts()) > 1:
            yield term, trimmed_end(first.subtree())
