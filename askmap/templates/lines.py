"""A parsed sentence as a template reads it: its key terms, and its main clause without asides."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from askmap.core.parse import Parse, Word
from askmap.core.records import Sentence, Term
from askmap.core.text import capitalise
from askmap.extraction.mentions import TermIndex
from askmap.extraction.syntax import SUBJECTS, main_clauses

_ASIDE = re.compile(r" \([^()]*\)")
_LINKING = re.compile(r"(?<!not only) also(?= (?!called|known|referred))|, (?:however|therefore|in turn|in fact),")
_ENDS_CLAUSE = (";", ":", "—", "--")


@dataclass(frozen=True)
class Clause:
    """A subject and a predicate without their asides.

    `frame` is a phrase before the subject, such as "in humans", and `core` is the subject's own phrase.
    """

    frame: str
    subject: Word
    core: list[Word]
    verb: Word
    predicate: list[Word]

    def framed(self, question: str) -> str:
        return with_frame(self.frame, question)


def with_frame(frame: str, question: str) -> str:
    return capitalise(f"{frame}, {question}" if frame else question)


class Line:
    """`terms` are the key terms that the sentence names."""

    def __init__(self, sentence: Sentence, parse: Parse, terms: Iterable[Term]) -> None:
        self.sentence, self.parse = sentence, parse
        self._terms = {term.id: term for term in terms}

    @cached_property
    def mentions(self) -> list[tuple[Term, int, int]]:
        found = TermIndex.of(self._terms.values()).find(self.parse.text)
        return [(self._terms[id], start, end) for id, start, end in found]

    def terms_in(self, words: Sequence[Word]) -> list[Term]:
        inside = (item for item in self.mentions if words and words[0].start <= item[1] and item[2] <= words[-1].end)
        return [term for term, _, _ in inside]

    def say(self, words: Sequence[Word]) -> str:
        """The words as they would stand inside a question, without brackets or a link to the sentence before."""
        text = tidy(self.parse.cover(words))
        if not words or words[0].index:
            return text
        first = words[0]
        spelt = [term.spelling for term, start, _ in self.mentions if start == 0]
        is_name = spelt[0][0].isupper() if spelt else first.tag.startswith("NNP") or not first.text.istitle()
        return text if is_name else text[0].lower() + text[1:]

    @cached_property
    def clause(self) -> Clause | None:
        """The first main clause, if nothing but a short frame or an opener comes before its subject."""
        verb = next(main_clauses(self.parse), None)
        subject = verb.child(*SUBJECTS) if verb else None
        if verb is None or subject is None or subject.index > verb.index:
            return None
        words, whole = self.parse.words, subject.subtree()
        before = words[: whole[0].index]
        frame = self.say(before[:-1])
        if before and not (self.sentence.claim or "").startswith(self.parse.cover(before)):
            if not (self.sentence.claim or "").lower().startswith(self.parse.cover(whole[:2]).lower()):
                return None
            frame = ""
        elif before and not (before[0].tag == "IN" and before[-1].text == "," and before[0].dep == "prep"):
            return None
        core, start = phrase_of(subject), whole[-1].index + 1
        # The parser takes "proteins, and fats" after "Sugars," for an aside, which would leave a third of the subject.
        aside = tidy(self.parse.cover(words[core[-1].index + 1 : start]))
        if " and " in aside and not aside.startswith(", wh"):
            return None
        start += words[start].text in (",", ")")
        if start > verb.index or any(word.head is not verb for word in words[start : verb.index]):
            return None
        predicate = self._predicate(verb, start)
        return Clause(frame, subject, core, verb, predicate) if verb in predicate else None

    def _predicate(self, verb: Word, start: int) -> list[Word]:
        words = self.parse.words
        others = [other for other in verb.having("conj") if other.child(*SUBJECTS, "expl")]
        ends = [other.subtree()[0].index for other in others]
        depth = 0
        for word in words[verb.index :]:
            depth += (word.text == "(") - (word.text == ")")
            if not depth and (word.text in _ENDS_CLAUSE or _opens_aside(words, word)):
                ends.append(word.index)
        return _trimmed(words[start : min((end for end in ends if end > verb.index), default=len(words))])


def _opens_aside(words: Sequence[Word], word: Word) -> bool:
    """Whether this is the comma before a remark that the clause can do without."""
    following = words[word.index + 1].lower if word.index + 1 < len(words) else ""
    return word.text == "," and following in ("which", "while", "whereas", "who", "where", "meaning")


def phrase_of(noun: Word) -> list[Word]:
    """The noun's phrase, up to a comma, bracket or dash that opens an aside."""
    words = noun.subtree()
    last = max(other.index for other in noun.conjuncts())
    ends = [word.index for word in words if word.index > last and word.text in (",", *_ENDS_CLAUSE)]
    words = _trimmed([word for word in words if word.index < min(ends, default=words[-1].index + 1)])
    opening = [place for place, word in enumerate(words) if word.text == "(" and word.index > last]
    is_last = opening and not any(word.text == ")" for word in words[opening[0] : -1])
    return words[: opening[0]] if is_last else words


def _trimmed(words: list[Word]) -> list[Word]:
    """Without a full stop, comma or "and" at the end."""
    while words and words[-1].tag in (".", ",", "CC", ":"):
        words = words[:-1]
    return words


def tidy(text: str) -> str:
    return _LINKING.sub("", _ASIDE.sub("", f" {text}")).strip()
