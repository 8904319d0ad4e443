"""A clause of a parsed sentence, cut so that it can be turned into a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from askmap.core.parse import Parse, Word
from askmap.core.text import capitalise, is_balanced, wordset
from askmap.core.word_forms import lemmas_of
from askmap.extraction.syntax import SUBJECTS, is_past, uncapitalised
from askmap.templates.rules.spans import FINITE, trimmed

_FRAME = re.compile(r"(?:in|during|under|according to|after|before|on|among|at) (?:[^,]|, \d{4})+", re.I)
_EMPTY_FRAME = re.compile(r"in (?:general|a sense|fact|turn|effect|the end)|(?:ironic|paradoxic)ally", re.I)
# These tie a clause to the one before, and add nothing to it.
_LINKING = wordset("also therefore thus however consequently actually even still ultimately finally eventually")
_ASIDE = re.compile(r"[;:—()\[\]]|--")


@dataclass(frozen=True)
class WholeClause:
    """A clause with all that follows its verb, so that a question can repeat it.

    `frame` is a phrase before the subject, such as "in 1765". `middle` stands between the subject and the verb.
    """

    parse: Parse
    frame: Sequence[Word]
    subject: Sequence[Word]
    middle: Sequence[Word]
    verb: Word
    rest: Sequence[Word]

    @property
    def words(self) -> list[Word]:
        return [*self.frame, *self.subject, *self.middle, self.verb, *self.rest]

    @property
    def head(self) -> Word:
        return self.verb.having(*SUBJECTS)[0]

    @property
    def who(self) -> str:
        return uncapitalised(self.parse, list(self.subject))

    @property
    def past(self) -> bool:
        return is_past(self.verb)

    @property
    def modal(self) -> str:
        return next((word.lemma for word in self.middle if word.tag == "MD"), "")

    @property
    def denied(self) -> bool:
        return any(word.dep == "neg" or word.lower in ("no", "neither", "never") for word in self.words)

    @property
    def is_simple(self) -> bool:
        """Whether it has one verb only, so that what follows it can explain no other."""
        return not any(
            word.tag in FINITE or (word.is_verb and word.dep in ("conj", "advcl", "ccomp", "relcl"))
            for word in self.rest
        )

    @property
    def does(self) -> str:
        plural = self.verb.tag == "VBP" or any(word.tag == "VBP" for word in self.middle)
        return "did" if self.past else "do" if plural else "does"

    def framed(self, question: str) -> str:
        return with_frame(self.parse.cover(self.frame), question)

    def asking(self, opening: str) -> str:
        """ "Why did Parliament repeal the tax?", for the opening "why"."""
        group = [*self.middle, self.verb]
        said = [word.text for word in group]
        first = next(word for word in group if word.tag in FINITE)
        if first is self.verb and first.lemma != "be":
            auxiliary, said[-1] = self.does, first.lemma
        else:
            auxiliary = said.pop(group.index(first))
        # The past perfect only placed it before something else in the story.
        if auxiliary == "had" and first is not self.verb and "been" not in said:
            auxiliary, said[-1] = "did", self.verb.lemma
        if auxiliary == "can" and "not" in said:
            auxiliary = "can’t"
            said.remove("not")
        parts = (opening, auxiliary, self.who, *said, self.parse.cover(self.rest))
        return self.framed(" ".join(filter(None, parts)) + "?")


@dataclass(frozen=True)
class BareClause:
    """A subject and a predicate without their asides, so that either can be a key.

    `frame` is a phrase before the subject, such as "in humans", and `core` is the subject's own phrase.
    """

    frame: str
    subject: Word
    core: list[Word]
    verb: Word
    predicate: list[Word]

    @property
    def runs_on(self) -> bool:
        """Outside a list, ", and" opens another clause, though the parser may read its verb as a noun."""
        commas = (place for place, word in enumerate(self.predicate[:-1]) if word.text == ",")
        first = next(commas, None)
        return first is not None and self.predicate[first + 1].tag == "CC"

    def framed(self, question: str) -> str:
        return with_frame(self.frame, question)


def with_frame(frame: str, question: str) -> str:
    return capitalise(f"{frame}, {question}" if frame else question)


def read_clause(parse: Parse, words: Sequence[Word], *, loosely: bool = False) -> WholeClause | None:
    """None unless the words are one whole clause: perhaps a frame, then a subject, a finite verb and its rest.

    A clause that is read `loosely` may be one that `asking` would garble.
    """
    words = trimmed(words)
    verbs = (word for word in words if word.is_verb and word.child(*SUBJECTS) and word.dep != "relcl")
    verb = next((word for word in verbs if word.head not in words), None)
    if verb is None or len(verb.having(*SUBJECTS)) > 1:
        return None
    subject = trimmed(verb.having(*SUBJECTS)[0].subtree())
    if not subject or subject[0].index < words[0].index or subject[-1].index >= verb.index:
        return None
    frame = trimmed([word for word in words[: subject[0].index - words[0].index] if word.lower not in _LINKING])
    frame = () if _EMPTY_FRAME.fullmatch(parse.cover(frame)) else frame
    between = parse.words[subject[-1].index + 1 : verb.index]
    subject = _without_aside(subject, verb.having(*SUBJECTS)[0])
    middle = [word for word in between if word.lower not in _LINKING and word.text != ","]
    clause = WholeClause(parse, frame, subject, middle, verb, words[verb.index - words[0].index + 1 :])
    is_framed = not frame or (_FRAME.fullmatch(parse.cover(frame)) and not any(word.tag in FINITE for word in frame))
    return clause if is_framed and (loosely or _can_be_inverted(clause)) else None


def _without_aside(subject: Sequence[Word], head: Word) -> Sequence[Word]:
    """A name says who is meant without what follows it: "the Luddites, who appeared in 1811,"."""
    cut = next((place for place, word in enumerate(subject) if word.text == ","), 0)
    is_aside = cut and all(
        word.dep in ("appos", "relcl", "acl", "punct") for word in head.children if word in subject[cut:]
    )
    is_name = head.tag.startswith("NNP") and head is subject[cut - 1] and not head.child("conj")
    return subject[:cut] if is_aside and is_name else subject


def _can_be_inverted(clause: WholeClause) -> bool:
    verb, text = clause.verb, clause.parse.cover(clause.words)
    finite = [word for word in (*clause.middle, verb) if word.tag in FINITE]
    return (
        len(finite) == 1
        and (verb.lemma == "be" or verb.lemma in lemmas_of(verb.lower, "VERB").get("VERB", ()))
        and all(word.dep in ("aux", "auxpass", "neg", "advmod") and word.text.isalpha() for word in clause.middle)
        and "," not in clause.who
        # "Did" would leave the second verb of "rose and fell" in the past.
        and not any(word in clause.rest for word in verb.having("conj"))
        and not _ASIDE.search(text)
        and is_balanced(text)
        and text.count('"') % 2 == 0
    )
