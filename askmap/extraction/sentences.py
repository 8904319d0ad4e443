"""Cut the running text and the summaries into parsed sentences."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from askmap.core.book import Block, Book, Span
from askmap.core.parse import Parse, Word
from askmap.core.records import Evidence
from askmap.extraction.citations import strip_citations
from askmap.extraction.reparsing import reparse

if TYPE_CHECKING:
    from askmap.models.encoder import Vectors


class Analyser(Protocol):
    """What extraction needs of the models. `stage` names the work in the progress report."""

    def parse(self, paragraphs: Sequence[str], stage: str) -> Iterator[list[tuple[int, Parse]]]: ...

    def label(self, parses: Sequence[Parse], stage: str) -> None: ...

    def embed(self, texts: Sequence[str]) -> Vectors: ...


@dataclass(frozen=True, slots=True)
class Mention:
    """Where a sentence names a key term, which is given by its id."""

    term: str
    start: int
    end: int
    head: Word
    bold: bool


@dataclass(slots=True)
class ParsedSentence:
    """`parse` and `bold` are over the sentence without citations; `evidence` has it as printed."""

    parse: Parse
    evidence: Evidence
    block: Block
    block_index: int
    bold: list[Span]
    position: int
    mentions: list[Mention] = field(default_factory=list)

    def mention_at(self, head: Word) -> Mention | None:
        return next((mention for mention in self.mentions if mention.head is head), None)


def parse_sentences(book: Book, analyser: Analyser) -> list[ParsedSentence]:
    sources = [
        (index, block, *strip_citations(block.text))
        for index, block in enumerate(book.blocks)
        if block.role in ("body", "summary") and block.form not in ("table", "code")
    ]
    sources = [source for source in sources if source[2].strip()]
    parsed = analyser.parse([plain for _, _, plain, _ in sources], "Parsing paragraphs")
    sentences: list[ParsedSentence] = []
    for (index, block, _, offsets), parses in zip(sources, parsed, strict=True):
        bold = [(bisect_left(offsets, first), bisect_left(offsets, last)) for first, last in block.bold]
        for start, parse in parses:
            end = start + len(parse.text)
            evidence = Evidence(
                block.section, block.text[offsets[start] : offsets[end - 1] + 1], block.place_at(offsets[start])
            )
            inside = [(first - start, last - start) for first, last in bold if start <= first < last <= end]
            sentences.append(ParsedSentence(parse, evidence, block, index, inside, len(sentences)))
    mended = reparse([item.parse for item in sentences], lambda texts: analyser.parse(texts, "Parsing again"))
    for sentence in sentences:
        sentence.parse = mended.get(sentence.parse, sentence.parse)
    return sentences
