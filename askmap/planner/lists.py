"""Plans for the lists that a book counts. Their template needs no writer."""

from collections.abc import Iterator, Sequence

from askmap.core.book import Book
from askmap.core.parse import Parse
from askmap.core.records import Phrase, Sentence
from askmap.extraction.citations import strip_citations
from askmap.extraction.reparsing import reparse
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.standalone import assertions
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.plans import Plan, sentence_topic
from askmap.templates.lines import Line
from askmap.templates.lists import CUE, ask_list


def plan_lists(
    concept_map: ConceptMap, sentences: Sequence[Sentence], models: Models, worth: dict[str, float]
) -> Iterator[Plan]:
    """The whole list is tried first, and then its last member as a gap."""
    found = dict(_asserted([item for item in sentences if CUE.search(item.plain)], concept_map.book, models))
    mended = reparse(list(found), lambda texts: models.parse(texts, "Parsing again"))
    for parse, sentence in found.items():
        names = [name for name in sentence.terms if name in worth]
        line = Line(sentence, mended.get(parse, parse), (concept_map.terms[name] for name in names))
        for turn, asked in enumerate(ask_list(line)):
            terms = (asked.member.term,) if asked.member else tuple(names)
            yield Plan(
                "cloze" if asked.member else "short-answer",
                # Not the answer, so that its id is not that of the writer's question on the same phrase.
                asked.topic,
                terms,
                0.4 + 0.4 * sentence.score + 0.2 * (worth[terms[0]] if terms else 0.4),
                (sentence_topic(sentence.text), asked.topic),
                turn,
                form="list",
                sentences=(sentence,),
                phrase=Phrase(asked.answer, "term" if asked.member else "object"),
                wording=asked.question,
                by_rule=True,
            )


def _asserted(sentences: Sequence[Sentence], book: Book, models: Models) -> Iterator[tuple[Parse, Sentence]]:
    """With their parses. Whole paragraphs are asked for, because those are what the build left in the cache."""
    wanted = {(sentence.block, sentence.plain): sentence for sentence in sentences}
    places = {sentence.block: sentence.evidence for sentence in sentences}
    paragraphs = models.parse([strip_citations(book.blocks[place].text)[0] for place in places])
    for (place, evidence), parses in zip(places.items(), paragraphs, strict=True):
        parsed = [ParsedSentence(parse, evidence, book.blocks[place], place, [], 0) for _, parse in parses]
        for item, is_asserted in zip(parsed, assertions(parsed), strict=True):
            # "There are two kinds ..." has no claim, for want of a subject, and is asserted all the same.
            if (sentence := wanted.get((place, item.parse.text))) and (is_asserted or sentence.claim):
                yield item.parse, sentence
