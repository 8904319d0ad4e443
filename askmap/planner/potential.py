"""Potential questions (Onea): what a reader wonders after each sentence, knowing nothing that follows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askmap.core.book import Book
from askmap.core.records import Sentence
from askmap.core.text import share, stem_list, stems
from askmap.models import Models
from askmap.models.prompts import wondering

A_SENTENCE = 3
# The features of Schricker and Scheffler's ranker that one sentence and the text before it can show.
_WEIGHTS = {
    "asks after an indefinite": 0.5,
    "asks after a new word": 0.3,
    "asks after a marked term": 0.4,
    "asks to explain a bare claim": 0.3,
    "written first": 0.4,
    "has words that the text lacks": -0.3,
    "its sentence answers it": -0.6,
}
_INDEFINITE = re.compile(
    r"\b(?:an?|some|several|many|various|certain|other|different|two|three|four|five|number of)((?: [\w-]+){1,3})", re.I
)
_EXPLAINED = re.compile(r"\b(because|since|due to|so that|in order to|as a result|by \w+ing)\b", re.I)
_DEFINES = re.compile(r"\b(is|are|was|were) (an?|the|called|known as)\b|\brefers? to\b|\bmeans\b")
_EXCLUSIVE = re.compile(
    r"(?<!not )(?<!n’t )(?<!n't )(?<!if )\b(only|solely|merely|exclusively"
    r"|just(?! (?:as|like|after|before|about|how|what|because|now|then|over|under|outside|north|south|\w+ed)\b)"
    r"(?<!\ba just))\b",
    re.I,
)
_ALTERNATIVES = re.compile(r"\b(else|(?<!each )(?<!the )others?|(?<!one )another|besides|also|additional)\b", re.I)


@dataclass(frozen=True)
class Potential:
    """A question that the author asks outright is `explicit`."""

    question: str
    salience: float
    explicit: bool = False


def is_question(sentence: Sentence) -> bool:
    """One that the author asks, and not one that they quote."""
    return sentence.plain.rstrip(" )").endswith("?")


def is_exclusive(sentence: Sentence) -> bool:
    """Whether an "only" or a "just" says that there is nothing besides."""
    return bool(_EXCLUSIVE.search(sentence.plain))


def asks_for_alternatives(question: str) -> bool:
    return bool(_ALTERNATIVES.search(question))


def potential_questions(texts: Sequence[Sequence[Sentence]], book: Book, models: Models) -> list[list[list[Potential]]]:
    """For each sentence of each text, the questions that it raises, the most salient first."""
    prompts = [
        wondering(book.section[item.subsection].title, _before(text, index), item.plain)
        for text in texts
        for index, item in enumerate(text)
        if not is_question(item)
    ]
    written = iter(models.guide(prompts, stage="Reading forward"))
    return [list(_read(text, written, book)) for text in texts]


def _before(text: Sequence[Sentence], index: int) -> str:
    return text[index - 1].plain if index and text[index - 1].subsection == text[index].subsection else ""


def _read(text: Sequence[Sentence], written: Iterator[tuple[str, float]], book: Book) -> Iterator[list[Potential]]:
    seen: set[str] = set()
    for sentence in text:
        if is_question(sentence):
            yield [Potential(sentence.plain, 1.0, explicit=True)]
        else:
            block, questions = book.blocks[sentence.block], re.findall(r"[A-Z][^?]+\?", next(written)[0])
            bold = stems(" ".join(block.text[start:end] for start, end in block.bold)) & stems(sentence.plain)
            seen |= stems(book.section[sentence.subsection].title)
            yield rank(questions, sentence, seen, bold)
        seen |= stems(sentence.plain)


def rank(questions: Sequence[str], sentence: Sentence, seen: set[str], bold: frozenset[str]) -> list[Potential]:
    """`seen` are the stems of the text before the sentence, and `bold` those that it marks."""
    said, ranked = stems(sentence.plain), []
    indefinite = stems(" ".join(_INDEFINITE.findall(sentence.plain)))
    for place, question in enumerate(dict.fromkeys(questions)):
        asked = stems(question)
        is_garbled = "<unk>" in question or len(stem_list(question)) > len(asked) + 1 or not asked
        if is_garbled or (is_exclusive(sentence) and asks_for_alternatives(question)):
            continue
        wants_a_reason = bool(re.match(r"Why |How (?!many|much|long)", question))
        is_answered = (_EXPLAINED if wants_a_reason else _DEFINES).search(sentence.plain) and asked <= said
        features = {
            "asks after an indefinite": bool(asked & indefinite),
            "asks after a new word": share(asked, said - seen),
            "asks after a marked term": bool(asked & bold),
            "asks to explain a bare claim": wants_a_reason and not _EXPLAINED.search(sentence.plain),
            "written first": place == 0,
            "has words that the text lacks": sum(stem not in seen for stem in asked - said),
            "its sentence answers it": bool(is_answered),
        }
        ranked.append(Potential(question, sum(_WEIGHTS[name] * value for name, value in features.items())))
    return sorted(ranked, key=lambda item: -item.salience)[:A_SENTENCE]
