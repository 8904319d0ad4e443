"""A dependency parse, free of any parser's types. Tags are Penn Treebank's; labels are spaCy's for English."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

Row = tuple[str, int, str, str, str, int]
"""A word's text, offset in its sentence, lemma, tag, label and the index of its head."""

FrameRow = tuple[int, str, list[tuple[str, int]]]
"""A predicate's index, its PropBank sense, and each argument's role and head."""

_INDEX = attrgetter("index")


@dataclass(eq=False, slots=True)
class Word:
    index: int
    text: str
    start: int
    lemma: str
    tag: str
    dep: str
    # These two follow from `text`, but the rules read them millions of times a book.
    lower: str
    end: int
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)
    # For a predicate: its PropBank role set, and each argument's role and main word.
    sense: str | None = None
    arguments: tuple[tuple[str, Word], ...] = field(default=(), repr=False)

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS")

    def having(self, *deps: str) -> list[Word]:
        """The children with one of these labels."""
        return [child for child in self.children if child.dep in deps]

    def child(self, *deps: str) -> Word | None:
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def subtree(self) -> list[Word]:
        found = [self]
        for word in found:
            found.extend(word.children)
        return sorted(found, key=_INDEX)

    def ancestors(self) -> Iterator[Word]:
        word = self
        while word.head:
            yield (word := word.head)

    def conjuncts(self) -> list[Word]:
        """This word and those joined to it by "and" or "or"."""
        found = [self]
        for word in found:
            found.extend(word.having("conj"))
        return found


class Parse:
    """One parsed sentence."""

    def __init__(self, text: str, rows: Sequence[Row]) -> None:
        self.text = text
        self.words = [
            Word(index, form, start, lemma, tag, dep, form if form.islower() else form.lower(), start + len(form))
            for index, (form, start, lemma, tag, dep, _) in enumerate(rows)
        ]
        for word, row in zip(self.words, rows, strict=True):
            if row[5] == word.index:
                self.root = word
            else:
                word.head = self.words[row[5]]
                word.head.children.append(word)

    def add_frames(self, frames: Iterable[FrameRow]) -> None:
        for index, sense, arguments in frames:
            predicate = self.words[index]
            predicate.sense = sense
            predicate.arguments = tuple((role, self.words[head]) for role, head in arguments)

    def between(self, start: int, end: int) -> list[Word]:
        """The words that touch this range of characters."""
        return [word for word in self.words if word.start < end and word.end > start]

    def cover(self, words: Iterable[Word]) -> str:
        """The sentence's text from the first of these words to the last."""
        ordered = sorted(words, key=_INDEX)
        return self.text[ordered[0].start : ordered[-1].end] if ordered else ""
