"""Read the GUM corpus (Zeldes 2017): gold trees and coreference, through real stanza documents."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from stanza.utils.conll import CoNLL

from askmap.models.parser import Parsed
from askmap.models.stanza_parser import read_document


@dataclass
class Paragraph:
    """`entities` gives, for the offset of each word, the entities whose mention it heads."""

    text: str
    gold: Parsed
    entities: dict[int, set[str]]


def paragraphs(folder: Path, genre: str) -> Iterator[Paragraph]:
    for path in sorted(folder.glob(f"{genre}-*.conllu.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            chunks = re.split(r"^# newpar\n", file.read(), flags=re.M)[1:]
        for chunk in chunks:
            text = " ".join(re.findall(r"^# text = (.*)", chunk, re.M))
            lines = [line for line in chunk.split("\n") if not re.match(r"#|\d+\.\d", line)]
            document = CoNLL.conll2doc(input_str="\n".join(lines))
            gold = read_document(document, text)
            yield Paragraph(text, gold, _entities(document, gold))


def _entities(document, gold: Parsed) -> dict[int, set[str]]:
    entities: dict[int, set[str]] = {}
    for sentence, (start, _, rows) in zip(document.sentences, gold, strict=True):
        for index, word in enumerate(sentence.words):
            # A mention opens with its entity, and its sixth field lists the positions of its head words.
            for mention in re.findall(r"\(([^()|]+)", "".join(re.findall(r"Entity=[^|]+", word.misc or ""))):
                entity, *_, heads = mention.split("-")[:6]
                for head in heads.split(","):
                    entities.setdefault(start + rows[index + int(head) - 1][1], set()).add(entity)
    return entities
