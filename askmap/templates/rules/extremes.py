"""Ask for the one thing that a sentence calls the largest, the first or the main one."""

import re
from collections.abc import Iterator, Mapping, Sequence

from askmap.core.parse import Word
from askmap.core.records import Fact
from askmap.core.text import share, stems, wordset
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import is_past
from askmap.templates.rules.lines import LineWithTerms
from askmap.templates.rules.questions import RecallQuestion
from askmap.templates.rules.spans import phrase_of, tidy

# What can be counted or measured. "The most famous" and "the best" are opinions.
_RANK = (
    r"(?:(?:second|third)[ -])?(?:(?:most|least) (?:common|abundant|diverse|numerous|prevalent|widespread|frequent"
    r"|comprehensive|dense|complex|(?:common|wide|frequent)ly \w+)|(?:larg|small|long|short|high|low|deep|old|earli"
    r"|clos|fast|slow|strong|weak|great|bigg)est|(?:inner|outer)most|main|primary|chief|principal|leading|first|last|final"
    r"|only|end)"
)
_ONLY_ONE = re.compile(rf"(?:the|.+[’']s) {_RANK} ")
CUE = re.compile(rf"\b(?:[Tt]he|\w+[’']s) {_RANK} ")
_LEANS = re.compile(r"\b(?:other|another|it|them|our)\b|,")
# Purposes and reasons have their own templates, and the rest are no things to be named.
_NOT_ASKED = wordset("function purpose goal role aim reason job thing point question example time one idea problem")
_UNSURE = re.compile(r"\b(?:not|probably|perhaps|likely|one of|among|other|another|often|sometimes|called|known)\b")
_LONGEST = 14
_RESTATES = 0.6


def ask_extreme(line: LineWithTerms, definitions: Mapping[str, Sequence[Fact]]) -> Iterator[RecallQuestion]:
    """ "What is the most common sleep disorder?" """
    clause = line.clause
    other = clause.verb.child("attr") if clause and clause.verb.lower in ("is", "are", "was", "were") else None
    if clause is None or other is None or not line.sentence.statement or clause.predicate[0] is not clause.verb:
        return
    after = phrase_of(other)
    if after[0].index != clause.verb.index + 1 or _UNSURE.search(line.say(after)) or len(clause.frame.split()) > 4:
        return
    # What follows could limit the claim, or be the rest of a list that the parser has cut short.
    rest = tidy(line.parse.text[after[-1].end :].lstrip())
    if not re.match(r"\.$|;|,? ?and (?:is|was|it|its)\b|, (?:which|with|\w+ing|\w+ed)\b", rest):
        return
    if _singles_out(line, clause.core, clause.subject):
        described, noun, key = clause.core, clause.subject, after
        if rest.startswith(",") and " and " in rest and noun.is_plural:
            return
    elif _singles_out(line, after, other) and len(other.conjuncts()) == 1 and after[0].lower == "the":
        described, noun, key = after, other, clause.core
    else:
        return
    term, answer = line.term_of(key), line.say(key)
    if not line.mentions or len(answer.split()) > _LONGEST or leans(line.parse, key):
        return
    if clause.verb.tag == "VBD" and any(word.tag == "NNP" for word in key) and not term:
        return
    text, is_plural = line.say(described), noun.is_plural and clause.verb.lower in ("are", "were")
    if term and any(share(stems(text), stems(fact.end)) > _RESTATES for fact in definitions.get(term.term, ())):
        return
    question = clause.framed(f"what {(('is', 'are'), ('was', 'were'))[is_past(clause.verb)][is_plural]} {text}?")
    topic = "extreme " + " ".join(sorted(stems(text)))
    if term:
        answer = re.sub("^(?:an?|the) ", "", answer)
        yield RecallQuestion(
            question, term.spelling if answer.isupper() else answer, "term", topic, about=term, accepted=term.names
        )
    elif not answer.startswith(("that ", "those ")) and " only " not in f" {text}":
        yield RecallQuestion(question, answer, "object", topic, about=line.mentions[0][0])


def _singles_out(line: LineWithTerms, words: Sequence[Word], noun: Word) -> bool:
    """ "The first step" does not say of what."""
    text = line.say(words)
    found = _ONLY_ONE.match(text)
    if not found or _LEANS.search(text) or noun.lemma in _NOT_ASKED or leans(line.parse, words):
        return False
    if text.count("’s ") and not line.terms_in(words) and not any(word.tag == "NNP" for word in words):
        return False
    return len(stems(text[found.end() :])) >= 2 and len(text.split()) <= _LONGEST
