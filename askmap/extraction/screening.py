"""The four filters of Olney, Graesser and Person. The map keeps every fact, with the filters that it fails."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log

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
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for sentence in sentences:
        for stem in stem_list(sentence.plain):
            counts[stem][sentence.block] += 1
    scale = log(max(len({sentence.block for sentence in sentences}), 2))
    return {
        stem: 1 + sum(count / total * log(count / total) for count in found.values()) / scale
        for stem, found in counts.items()
        for total in [found.total()]
    }


def screen(facts: Sequence[Fact], terms: Mapping[str, Term], sentences: Sequence[Sentence]) -> list[Fact]:
    """`terms` are by name."""
    weights = log_entropy(sentences)
    with_stem: dict[str, set[int]] = defaultdict(set)
    with_term: dict[str, set[int]] = defaultdict(set)
    for index, sentence in enumerate(sentences):
        for stem in stems(sentence.plain):
            with_stem[stem].add(index)
        for name in sentence.terms:
            with_term[name].add(index)

    def is_associated(fact: Fact) -> bool:
        start = with_term[fact.start]
        telling = (
            with_stem[stem] for stem in stems(fact.end) - stems(fact.start) if weights.get(stem, 0) >= _LOW_WEIGHT
        )
        pooled = set[int]().union(*telling)
        return likelihood_ratio(len(start & pooled), len(start), len(pooled), len(sentences)) >= _SIGNIFICANT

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
