"""The four filters of Olney, Graesser and Person. The map keeps every fact, with the filters that it fails."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, reduce
from math import log
from operator import or_

from askmap.core.records import Fact, FactFilter, Sentence, Term
from askmap.core.text import stem_list, stems

# Chi-square with one degree of freedom, at p = 0.0001.
_SIGNIFICANT = 15.137
_LOW_WEIGHT = 0.3


def likelihood_ratio(both: int, one: int, other: int, total: int) -> float:
    """Dunning's G² for two events that occur `one` and `other` times. It is 0 where they avoid each other."""
    cells = [
        (both, one * other),
        (one - both, one * (total - other)),
        (other - both, (total - one) * other),
        (total - one - other + both, (total - one) * (total - other)),
    ]
    if both * total <= one * other:
        return 0.0
    return 2 * sum(seen * log(seen * total / expected) for seen, expected in cells if seen > 0)


def log_entropy(sentences: Sequence[Sentence]) -> dict[str, float]:
    """Each stem's weight: 1 if it stands in one paragraph only, 0 if it is spread evenly over all."""
    blocks: dict[str, list[int]] = defaultdict(list)
    for sentence in sentences:
        for stem in stem_list(sentence.plain):
            blocks[stem].append(sentence.block)
    scale = log(max(len({sentence.block for sentence in sentences}), 2))
    return {
        stem: 1 + sum(count / total * log(count / total) for count in Counter(found).values()) / scale
        for stem, found in blocks.items()
        for total in [len(found)]
    }


def _bits(indexes: Sequence[int]) -> int:
    """A set as one number, with a bit for each member."""
    packed = bytearray(max(indexes, default=0) // 8 + 1)
    for index in indexes:
        packed[index // 8] |= 1 << index % 8
    return int.from_bytes(packed, "little")


def screen(facts: Sequence[Fact], terms: Mapping[str, Term], sentences: Sequence[Sentence]) -> list[Fact]:
    """`terms` are by name."""
    weights = log_entropy(sentences)
    with_stem: dict[str, list[int]] = defaultdict(list)
    with_term: dict[str, list[int]] = defaultdict(list)
    for index, sentence in enumerate(sentences):
        for stem in stems(sentence.plain):
            with_stem[stem].append(index)
        for name in sentence.terms:
            with_term[name].append(index)

    # To pool sets of sentences for each fact would take a time that grows as the square of the book.
    bits_of_stem, bits_of_term = cache(lambda stem: _bits(with_stem[stem])), cache(lambda name: _bits(with_term[name]))

    def is_associated(fact: Fact) -> bool:
        start = bits_of_term(fact.start)
        telling = (stem for stem in stems(fact.end) - stems(fact.start) if weights.get(stem, 0) >= _LOW_WEIGHT)
        pooled = reduce(or_, map(bits_of_stem, telling), 0)
        both, one, other = (start & pooled).bit_count(), start.bit_count(), pooled.bit_count()
        return likelihood_ratio(both, one, other, len(sentences)) >= _SIGNIFICANT

    def failed(fact: Fact) -> tuple[FactFilter, ...]:
        if fact.relation in ("definition", "same-as"):
            return ()
        end = stems(fact.end)
        tests: dict[FactFilter, bool] = {
            "repetition": 2 * len(end & stems(fact.start)) > len(end),
            "adjective": terms[fact.start].usage.word_class == "adjective",
            "nominal": fact.extractor == "nominal" and fact.relation != "has-part",
            "likelihood-ratio": not is_associated(fact),
        }
        return tuple(name for name, fails in tests.items() if fails)

    return [replace(fact, fails=failed(fact)) for fact in facts]
