"""A sentence as the rules read it: its main clause, and the phrase that explains or completes it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askmap.core.parse import Parse, Word
from askmap.core.records import Kind, Sentence
from askmap.extraction.syntax import SUBJECTS
from askmap.templates.clauses import FINITE, Clause, read_clause, trimmed


@dataclass(frozen=True)
class Asked:
    """`given` are the words that the question repeats, and `key` those it wants."""

    question: str
    answer: str
    category: str
    clause: Clause
    given: Sequence[Word]
    key: Sequence[Word]
    kind: Kind = "explanation"
    # Whether it is worth asking only if its subject is a key term.
    needs_term: bool = False


@dataclass(frozen=True)
class Reading:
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

    def main(self, words: Sequence[Word]) -> Clause | None:
        """The clause, if the sentence asserts it and does not just report it."""
        clause = read_clause(self.parse, words)
        return clause if clause and clause.verb is self.parse.root else None

    def explained(self, pattern: str) -> Iterator[tuple[Clause, Sequence[Word]]]:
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

    def completed(self, verbs: str, following: str) -> Iterator[tuple[Clause, Sequence[Word]]]:
        """The main clause up to its verb, and the rest, if the verb and the next word are these."""
        root = self.parse.root
        cut = root.index + 1 - self.words[0].index
        if 0 < cut < len(self.words) - 1 and re.fullmatch(verbs, root.lower):
            clause, rest = self.main(self.words[:cut]), until_next_clause(self.words[cut:], root)
            is_alone = not any(word in rest for word in root.having("conj"))
            if clause and len(rest) > 1 and re.fullmatch(following, rest[0].lower) and is_alone:
                yield from [] if clause.denied or clause.modal else [(clause, rest)]

    def about_subject(self, question: str, clause: Clause, key: Sequence[Word], category: str) -> Asked:
        given = [*clause.frame, *clause.subject]
        return Asked(clause.framed(question), self.parse.cover(key), category, clause, given, key)

    def asked(self, opening: str, clause: Clause, key: Sequence[Word], category: str) -> Asked:
        answer = self.parse.cover(key)
        answer = answer[0].lower() + answer[1:]
        return Asked(clause.asking(opening), answer, category, clause, clause.words, key)


def until_next_clause(words: Sequence[Word], root: Word) -> Sequence[Word]:
    for place, word in enumerate(words[:-1]):
        turns = words[place + 1].lower in ("but", "although", "though", "while", "whereas", "so", "yet")
        joins = words[place + 1].lower == "and" and words[place + 1].head is root
        joins = joins and all(other.lower != "because" for other in words[place + 2 : place + 3])
        joins = joins or (words[place + 1].head is root and words[place + 1].dep == "conj" and words[place + 1].is_verb)
        if (word.text == "," and (turns or joins)) or (
            word.tag == "CC" and _starts_a_verb(words[place + 1], words[:place])
        ):
            return trimmed(words[:place])
    return trimmed(words)


def _starts_a_verb(word: Word, before: Sequence[Word]) -> bool:
    """In "by losing electrons and are called cations", a finite verb follows a phrase that has none."""
    return word.tag in FINITE and not any(other.tag in FINITE for other in before)


def read(sentence: Sentence, parse: Parse) -> Reading:
    claim = (sentence.claim or "").lower()
    openings = (word for word in parse.words if claim.startswith(parse.text[word.start : word.end + 1].lower()))
    start = next(openings, parse.words[0]).index
    end = next((word.index for word in parse.words[start:] if word.text == ";"), len(parse.words))
    return Reading(sentence, parse, trimmed(parse.words[start:end]))
