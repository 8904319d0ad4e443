"""Plans for causal chains: two links, where the effect of one is the cause of the other."""

import re
from collections import defaultdict
from collections.abc import Iterator

from askmap.core.records import Link, Sentence
from askmap.core.text import stem_list, stems, tokens
from askmap.kg import ConceptMap
from askmap.planner.plans import Plan, sentence_topic
from askmap.planner.siblings import senses

_CAUSAL = ("has-consequence", "produce")
_WORTH = 0.9
_POINTING = re.compile(r"(this|these|such) ", re.I)
Step = tuple[Sentence, Link]


def plan_chains(concept_map: ConceptMap) -> Iterator[Plan]:
    causal = defaultdict(list)
    for fact in concept_map.derived_facts:
        for evidence in fact.evidence if fact.relation in _CAUSAL else ():
            causal[evidence].append(fact)
    # A link that the teacher rejected as a fact is no step.
    sentences = [
        sentence if all(fact.id in concept_map.facts for fact in causal[sentence.evidence]) else None
        for sentence in concept_map.sentences
    ]
    for (before, first), (after, second) in _joined(concept_map, sentences):
        # "Lowers glucose" and "glucose damages nerves" do not make "damages nerves".
        if before.statement and first.cause and first.sign != "lowers" and stems(second.effect) - stems(first.cause):
            used = sorted({before, after}, key=lambda sentence: -sentence.block)
            yield Plan(
                "causal-chain",
                second.effect,
                tuple(dict.fromkeys(name for item in used for name in item.terms if name in concept_map.terms)),
                _WORTH,
                tuple(sentence_topic(sentence.text) for sentence in used),
                facts=tuple(fact for sentence in used for fact in causal[sentence.evidence]),
                sentences=tuple(dict.fromkeys((after, before) if after.block >= before.block else (before, after))),
                links=(first, second),
            )


def _joined(concept_map: ConceptMap, sentences: list[Sentence | None]) -> Iterator[tuple[Step, Step]]:
    # Far apart, only a key term with one meaning is sure to mean the same in both places.
    names = {
        tokens(name): term.term
        for term in concept_map.terms.values()
        if len(senses(concept_map.definitions.get(term.term, []))) < 2 and not term.sense
        for name in term.names
    }
    by_cause: dict[str | None, list[Step]] = defaultdict(list)
    for sentence in sentences:
        if sentence and sentence.links and sentence.statement:
            by_cause[names.get(_bare(sentence.links[0].cause))].append((sentence, sentence.links[0]))
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        if not sentence or not sentence.links:
            continue
        first, *further = sentence.links
        if further:
            yield (sentence, first), (sentence, further[0])
        elif following and following.block == sentence.block:
            taking_up = (link for link in following.links[:1] if _takes_up(link.cause, first.effect))
            yield from (((sentence, first), (following, link)) for link in taking_up)
        if name := names.get(_bare(first.effect)):
            yield from (((sentence, first), step) for step in by_cause[name][:3] if step[0] is not sentence)


def _bare(phrase: str) -> tuple[str, ...]:
    return tokens(re.sub(r"^(an?|the) ", "", phrase))


def _takes_up(cause: str, effect: str) -> bool:
    """Whether the cause repeats the effect: in full, or as "this" with the noun that heads it."""
    if not cause or not _POINTING.match(cause):
        return not cause or stems(cause) == stems(effect)
    head = stem_list(re.split(r" (?:of|in|that|to|for|on) ", effect)[0])[-1:]
    return bool(head) and stems(cause) <= stems(effect) and head[0] in stems(cause)
