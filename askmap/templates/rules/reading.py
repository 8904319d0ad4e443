"""A sentence as the rules for reasons and contrasts read it: cut in two at a cue, such as "because"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askmap.core.parse import Parse, Word
from askmap.core.records import Sentence
from askmap.extraction.syntax import SUBJECTS
from askmap.templates.rules.clauses import WholeClause, read_clause
from askmap.templates.rules.questions import ReasonQuestion
from askmap.templates.rules.spans import trimmed, until_next_clause


@dataclass(frozen=True)
class CueReading:
    """A sentence's words after any opener such as "However", and up to any semicolon."""

    sentence: Sentence
    parse: Parse
    words: Sequence[Word]

    def around(self, pattern: str) -> Iterator[tuple[Sequence[Word], Sequence[Word]]]:
        """The words before the pattern and those from it on, if it occurs once."""
        found = list(re.finditer(rf"\b(?:{pattern})\b", self.parse.cover(self.words), re.I))
        if len(found) == 1:
            start = self.words[0].start + found[0].start()
            cut = sum(word.start < start for word in self.words)
            yield self.words[:cut], self.words[cut:]

    def main(self, words: Sequence[Word]) -> WholeClause | None:
        """The clause, if the sentence asserts it and does not just report it."""
        clause = read_clause(self.parse, words)
        return clause if clause and clause.verb is self.parse.root else None

    def explained(self, pattern: str) -> Iterator[tuple[WholeClause, Sequence[Word]]]:
        """The main clause and its adjunct, which opens with the pattern and stands before or after it."""
        for before, after in self.around(pattern):
            root = self.parse.root
            if before:
                clause, key = self.main(before), until_next_clause(after, root)
                if clause and clause.is_simple and any(word.head is root for word in key if word.dep != "punct"):
                    yield clause, key
            elif subject := root.child(*SUBJECTS):
                cut = subject.subtree()[0].index - after[0].index
                clause = self.main(until_next_clause(after[cut:], root)) if cut > 1 else None
                key = trimmed(after[:cut])
                # In "Because of that, he is famous, and he founded it", the reason is another clause's.
                if clause and after[cut - 1].text == "," and not any(w in key for w in root.having("ccomp", "conj")):
                    yield clause, key

    def completed(self, verbs: str, following: str) -> Iterator[tuple[WholeClause, Sequence[Word]]]:
        """The main clause up to its verb, and the rest, if the verb and the next word are these."""
        root = self.parse.root
        cut = root.index + 1 - self.words[0].index
        if 0 < cut < len(self.words) - 1 and re.fullmatch(verbs, root.lower):
            clause, rest = self.main(self.words[:cut]), until_next_clause(self.words[cut:], root)
            is_alone = not any(word in rest for word in root.having("conj"))
            if clause and len(rest) > 1 and re.fullmatch(following, rest[0].lower) and is_alone:
                yield from [] if clause.denied or clause.modal else [(clause, rest)]

    def about_subject(self, question: str, clause: WholeClause, key: Sequence[Word], category: str) -> ReasonQuestion:
        given = [*clause.frame, *clause.subject]
        return ReasonQuestion(clause.framed(question), self.parse.cover(key), category, clause, given, key)

    def asked(self, opening: str, clause: WholeClause, key: Sequence[Word], category: str) -> ReasonQuestion:
        answer = self.parse.cover(key)
        answer = answer[0].lower() + answer[1:]
        return ReasonQuestion(clause.asking(opening), answer, category, clause, clause.words, key)


def read(sentence: Sentence, parse: Parse) -> CueReading:
    claim = (sentence.claim or "").lower()
    openings = (word for word in parse.words if claim.startswith(parse.text[word.start : word.end + 1].lower()))
    start = next(openings, parse.words[0]).index
    end = next((word.index for word in parse.words[start:] if word.text == ";"), len(parse.words))
    return CueReading(sentence, parse, trimmed(parse.words[start:end]))
