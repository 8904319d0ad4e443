"""Give the sentence rules their sentences, each with the parse that the build made of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from askmap.core.book import Book
from askmap.core.parse import Parse
from askmap.core.records import Sentence, Term
from askmap.core.word_forms import lemmas_of
from askmap.extraction.citations import strip_citations
from askmap.extraction.reparsing import reparse
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.standalone import assertions
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.templates.rules.lines import LineWithTerms
from askmap.templates.rules.reading import CueReading, read

_CAPITALISED = re.compile(r"\b[A-ZÀ-Þ][\w-]+")
# How often a chapter calls a well-known person by surname alone.
_WELL_KNOWN = 2

# Every parse of a paragraph, with its sentence if that is wanted.
type _Paragraph = dict[Parse, Sentence | None]


def read_cues(sentences: Sequence[Sentence], concept_map: ConceptMap, models: Models) -> dict[Sentence, CueReading]:
    return {
        sentence: read(sentence, _with_its_case(parse, sentence, concept_map))
        for paragraph in _paragraphs(sentences, concept_map, models)
        for parse, sentence in paragraph.items()
        if sentence
    }


def read_lines(sentences: Sequence[Sentence], concept_map: ConceptMap, models: Models) -> Iterator[LineWithTerms]:
    """Those that the book asserts."""
    if not sentences:
        return
    book = concept_map.book
    found = dict(
        item for paragraph in _paragraphs(sentences, concept_map, models) for item in _asserted(paragraph, book)
    )
    mended = reparse(list(found), lambda texts: models.parse(texts, "Parsing again"))
    chapters = {section: book.chapter(section) for section in {item.section for item in concept_map.sentences}}
    told = defaultdict(list)
    for sentence in concept_map.sentences:
        told[chapters[sentence.section]].append(sentence)
    people = {chapter: _well_known(told[chapter]) for chapter in {chapters[item.section] for item in sentences}}
    for parse, sentence in found.items():
        terms = terms_of(sentence, concept_map)
        yield LineWithTerms(sentence, mended.get(parse, parse), terms, people[chapters[sentence.section]])


def terms_of(sentence: Sentence, concept_map: ConceptMap) -> list[Term]:
    return [concept_map.terms[name] for name in sentence.terms if name in concept_map.terms]


def _paragraphs(sentences: Sequence[Sentence], concept_map: ConceptMap, models: Models) -> Iterator[_Paragraph]:
    """Whole paragraphs are asked for, because those are what the build left in the cache."""
    wanted = {(sentence.block, sentence.plain): sentence for sentence in sentences}
    places = sorted({sentence.block for sentence in sentences})
    texts = [strip_citations(concept_map.book.blocks[place].text)[0] for place in places]
    for place, parses in zip(places, models.parse(texts, "Parsing paragraphs") if texts else (), strict=True):
        yield {parse: wanted.get((place, parse.text)) for _, parse in parses}


def _asserted(paragraph: _Paragraph, book: Book) -> Iterator[tuple[Parse, Sentence]]:
    if first := next(filter(None, paragraph.values()), None):
        parsed = [
            ParsedSentence(parse, first.evidence, book.blocks[first.block], first.block, [], 0) for parse in paragraph
        ]
        # "There are two kinds ..." has no claim, for want of a subject, and is asserted all the same.
        for (parse, sentence), is_asserted in zip(paragraph.items(), assertions(parsed), strict=True):
            if sentence and (is_asserted or sentence.claim):
                yield parse, sentence


def _with_its_case(parse: Parse, sentence: Sentence, concept_map: ConceptMap) -> Parse:
    """The tagger cannot tell from a sentence's first word whether it keeps its capital. The rest of the book can."""
    first, second = parse.words[0], parse.words[min(1, len(parse.words) - 1)]
    is_common = first.lower in sentence.terms or concept_map.index.is_common(first.text)
    is_letter = len(first.text) == 1 and first.tag != "DT"
    is_rare = first.tag not in ("DT", "IN") and not is_common and not lemmas_of(first.lower)
    opens_a_name = second.text.istitle() and (first.dep == "compound" or is_rare)
    if is_letter or opens_a_name:
        first.tag = first.tag if first.tag.startswith("NNP") else "NNP"
    elif first.tag.startswith("NNP") and first.text.istitle() and is_common:
        first.tag = first.tag.replace("NNP", "NN")
    return parse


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
