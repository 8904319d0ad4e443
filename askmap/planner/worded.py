"""Plans whose rule reads a sentence's parse, and so words the question as it finds it."""

from collections.abc import Iterable
from dataclasses import dataclass

from askmap.core.parse import Parse
from askmap.core.records import Sentence
from askmap.core.word_forms import lemmas_of
from askmap.extraction.citations import strip_citations
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.plans import Plan
from askmap.templates.reading import Reading, read


@dataclass(frozen=True, kw_only=True)
class WordedPlan(Plan):
    """Its `key` has the question too, so that its id is not that of the writer's question on the same phrase."""

    question: str
    answer: str
    category: str
    by_rule: bool = True


def readings(concept_map: ConceptMap, sentences: Iterable[Sentence], models: Models) -> dict[Sentence, Reading]:
    """Whole paragraphs are asked for, because those are what the build left in the cache."""
    wanted = {(sentence.block, sentence.plain): sentence for sentence in sentences}
    blocks = sorted({block for block, _ in wanted})
    texts = [strip_citations(concept_map.book.blocks[block].text)[0] for block in blocks]
    return {
        sentence: read(sentence, _with_its_case(parse, sentence, concept_map))
        for block, parses in zip(blocks, models.parse(texts) if texts else (), strict=True)
        for _, parse in parses
        if (sentence := wanted.get((block, parse.text)))
    }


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
