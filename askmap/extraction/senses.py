"""Keep apart the senses of a word that the glossary defines twice, as "nucleus" is in chemistry and in cells."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import log

from askmap.core.book import Block, Book
from askmap.core.text import stems
from askmap.extraction.sentences import Analyser, ParsedSentence

# Two wordings of one meaning score 0.3 to 0.9 with the default embedder.
_SAME_MEANING = 0.25


@dataclass(frozen=True)
class Sense:
    """`label` is the noun that heads its definition, and empty for a word's first sense."""

    label: str
    entries: list[Block]


def find_senses(entries: Mapping[str, Sequence[Block]], analyser: Analyser) -> dict[str, list[Sense]]:
    """The senses of each term, by its id, whose glossary entries have more than one."""
    texts = list({block.text: None for blocks in entries.values() if len(blocks) > 1 for block in blocks if block.text})
    vectors = dict(zip(texts, analyser.embed(texts), strict=True))
    found = {}
    for id, blocks in entries.items():
        senses: list[Sense] = []
        for block in (block for block in blocks if block.text in vectors):
            alike = (sense for sense in senses if vectors[block.text] @ vectors[sense.entries[0].text] >= _SAME_MEANING)
            if sense := next(alike, None):
                sense.entries.append(block)
            else:
                senses.append(Sense(_label(block, senses, analyser) if senses else "", [block]))
        if len(senses) > 1:
            found[id] = senses
    return found


def _label(entry: Block, earlier: Sequence[Sense], analyser: Analyser) -> str:
    [[(_, parse), *_]] = analyser.parse([entry.text], "Parsing definitions")
    nouns = (word.lemma for word in parse.words if word.is_noun and word.dep != "compound")
    return next((noun for noun in nouns if noun not in [sense.label for sense in earlier]), str(len(earlier) + 1))


def assign_senses(book: Book, sentences: Sequence[ParsedSentence], senses: Mapping[str, Mapping[str, Sense]]) -> None:
    """Give each mention the sense whose entry and section its paragraph is most like.

    `senses` has, for the id that mentions have so far, each sense by its own id.
    """
    sections: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences if senses else ():
        sections[book.home(sentence.evidence.section)].update(stems(sentence.parse.text))
    everywhere = Counter(stem for counts in sections.values() for stem in counts)

    def likeness(sense: Sense, sentence: ParsedSentence) -> tuple[bool, float]:
        homes = {book.home(entry.section) for entry in sense.entries}
        defining = frozenset().union(*(stems(entry.text) for entry in sense.entries))
        shared = sum(
            (3 * (stem in defining) + any(stem in sections[home] for home in homes))
            * log(1 + len(sections) / (everywhere[stem] or 1))
            for stem in sorted(stems(sentence.block.text))
        )
        return book.home(sentence.evidence.section) in homes, shared

    for sentence in sentences:
        sentence.mentions = [
            replace(mention, term=max(options, key=lambda id: likeness(options[id], sentence)))
            if (options := senses.get(mention.term))
            else mention
            for mention in sentence.mentions
        ]
