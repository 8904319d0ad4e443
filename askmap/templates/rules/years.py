"""Ask for the year in which a named law, treaty or body came to be."""

import re
from collections.abc import Iterator

from askmap.core.parse import Word
from askmap.core.text import wordset
from askmap.templates.rules.lines import LineWithTerms
from askmap.templates.rules.questions import RecallQuestion

CUE = re.compile(r"\b[Ii]n (?:\w+ )?(?:1\d|20)\d\d\b")
# Each happens to a thing only once.
_BEGINS = wordset("passed signed founded established ratified enacted formed issued launched created")
_MONTH = r"(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_DATE = rf"in (?:{_MONTH},? (?:of )?)?(?P<year>(?:1\d|20)\d\d)\b(?![–/-]| and| or| B\.?C)"


def ask_year(line: LineWithTerms) -> Iterator[RecallQuestion]:
    """ "In what year was the Stamp Act passed?" """
    text = line.parse.text
    # With a second year, the parser too often gives a verb the wrong one.
    if not line.sentence.claim or len(re.findall(r"\b\d{4}\b", text)) != 1:
        return
    for term, start, end in line.mentions:
        name = line.parse.between(start, end)
        head = next(word for word in name if word.head not in name)
        verb = _done_to(head)
        is_whole = all(word in name or word.lower == "the" for word in head.having("det", "amod", "compound", "poss"))
        if not (term.is_name and verb and is_whole and text[:start].lower().endswith("the ")) or head.is_plural:
            continue
        dates = (re.match(_DATE, text[word.start :], re.I) for word in verb.having("prep"))
        if date := next(filter(None, dates), None):
            question = f"In what year was the {text[start:end]} {verb.lower}?"
            yield RecallQuestion(question, date["year"], "quantity", f"year {term.term}", "quantification", about=term)


def _done_to(noun: Word) -> Word | None:
    """The verb of "passed the act", "the act was passed" or "the act, passed in ...", if it is asserted."""
    verb = noun.head if noun.dep in ("dobj", "nsubjpass") else noun.child("acl")
    if (
        verb is None
        or verb.lower not in _BEGINS
        or verb.dep not in ("ROOT", "acl")
        or verb.child("neg", "aux", "advmod")
    ):
        return None
    # One house passes a bill, and one state ratifies a treaty, before the thing is done.
    doer = verb.child("nsubj", "agent")
    is_partial = doer and (verb.lower == "ratified" or any(w.text in ("House", "Senate") for w in doer.subtree()))
    return None if is_partial else verb
