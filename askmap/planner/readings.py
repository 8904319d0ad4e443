"""Cut the running text into readings: the stretches that each get a QUD stack and a thread of guiding questions."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby

from askmap.core.book import Book, Section
from askmap.core.records import Sentence
from askmap.planner.potential import is_question

# A section shorter than this, with no number like 4.2 of its own, is read together with the next.
_SHORT = 1_200
_PASSAGE_WORDS = 70


@dataclass(frozen=True)
class Reading:
    section: Section
    chapter: str
    sentences: Sequence[Sentence]

    @cached_property
    def starts(self) -> list[int]:
        """The words before each sentence, and lastly those of all."""
        return list(accumulate((len(sentence.plain.split()) for sentence in self.sentences), initial=0))

    @property
    def words(self) -> int:
        return self.starts[-1]

    def place_at(self, part: float) -> int:
        """The sentence that starts so far through its words."""
        return bisect_left(self.starts, part * self.words, hi=len(self.sentences))


def readings(book: Book, sentences: Iterable[Sentence]) -> list[Reading]:
    found: list[Reading] = []
    for id, group in groupby((item for item in sentences if item.role == "body"), lambda item: item.section):
        new = Reading(book.section[id], book.chapter(id), list(group))
        last = found[-1] if found else None
        is_minor = (new.section.number or "..").count(".") > 1
        if last and is_minor and last.chapter == new.chapter and last.words < _SHORT:
            shared = (section for section in book.lineage(last.section.id) if section in book.lineage(id))
            # It takes the heading above both only if it is the first reading under that heading.
            taken = book.lineage(found[-2].section.id) if found[1:] else []
            section = next(shared, last.section)
            found[-1] = Reading(
                last.section if section in taken else section, last.chapter, [*last.sentences, *new.sentences]
            )
        else:
            found.append(new)
    return found


def passage_of(text: Sequence[Sentence], values: Mapping[int, float]) -> list[int]:
    """Of these places in the text: the one of most value, with the better of its neighbours in the paragraph."""
    stating = {index: value for index, value in values.items() if not is_question(text[index])}
    if not stating:
        return []
    best = max(stating, key=lambda index: stating[index])
    beside = [
        index
        for index in (best - 1, best + 1)
        if index in stating
        and text[index].block == text[best].block
        and len(f"{text[index].plain} {text[best].plain}".split()) <= _PASSAGE_WORDS
    ]
    return sorted([best, *sorted(beside, key=lambda index: stating[index])[-1:]])
