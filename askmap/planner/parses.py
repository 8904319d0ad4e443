"""Give the recall rules their sentences: each with its parse, its terms and the people of its chapter."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from askmap.core.parse import Parse
from askmap.core.records import Sentence
from askmap.extraction.citations import strip_citations
from askmap.extraction.reparsing import reparse
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.standalone import assertions
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.templates.lines import Line

_CAPITALISED = re.compile(r"\b[A-ZÀ-Þ][\w-]+")
# How often a chapter calls a well-known person by surname alone.
_WELL_KNOWN = 2


def read_lines(sentences: Sequence[Sentence], concept_map: ConceptMap, models: Models) -> Iterator[Line]:
    """Those that the book asserts. Whole paragraphs are asked for, because the build left those in the cache."""
    if not sentences:
        return
    book, wanted = concept_map.book, {(item.block, item.plain): item for item in sentences}
    places = sorted({sentence.block for sentence in sentences})
    texts = [strip_citations(book.blocks[place].text)[0] for place in places]
    found: dict[Parse, Sentence] = {}
    for place, parses in zip(places, models.parse(texts, "Parsing paragraphs"), strict=True):
        own = [wanted.get((place, parse.text)) for _, parse in parses]
        if evidence := next((item.evidence for item in own if item), None):
            parsed = [ParsedSentence(parse, evidence, book.blocks[place], place, [], 0) for _, parse in parses]
            # "There are two kinds ..." has no claim, for want of a subject, and is asserted all the same.
            for item, sentence, is_asserted in zip(parsed, own, assertions(parsed), strict=True):
                if sentence and (is_asserted or sentence.claim):
                    found[item.parse] = sentence
    mended = reparse(list(found), lambda texts: models.parse(texts, "Parsing again"))
    chapters = {section: book.chapter(section) for section in {item.section for item in concept_map.sentences}}
    told = defaultdict(list)
    for sentence in concept_map.sentences:
        told[chapters[sentence.section]].append(sentence)
    people = {chapter: _well_known(told[chapter]) for chapter in {chapters[item.section] for item in sentences}}
    for parse, sentence in found.items():
        terms = (concept_map.terms[name] for name in sentence.terms if name in concept_map.terms)
        yield Line(sentence, mended.get(parse, parse), terms, people[chapters[sentence.section]])


def _well_known(sentences: Sequence[Sentence]) -> dict[str, str]:
    """By surname, the people whom these sentences come back to, unless two of them share it."""
    bearers = defaultdict(list)
    for name in (name for sentence in sentences for name in sentence.people):
        bearers[name.split()[-1]].append(name)
    uses = Counter(_CAPITALISED.findall(" ".join(sentence.plain for sentence in sentences)))
    return {
        surname: names[0]
        for surname, names in bearers.items()
        if len(set(names)) == 1 and uses[surname] - len(names) >= _WELL_KNOWN
    }
