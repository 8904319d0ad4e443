"""Plans that rest on facts from the running text: one alone, or two that agree or differ."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from functools import partial
from itertools import permutations

from askmap.core.records import Fact
from askmap.core.text import stems
from askmap.kg import ConceptMap
from askmap.planner.keys import Picks
from askmap.planner.plans import Plan, sentence_topic
from askmap.planner.siblings import Siblings, senses

_LEAST_WORTH = 0.05
_HAVING = ("has-part", "contain", "lack")
_NOT_ASKED = ("definition", "is-a", "same-as", "contrast", "not", "implies")


def denies(fact: Fact) -> bool:
    return fact.negated != (fact.relation == "lack")


def plan_facts(
    concept_map: ConceptMap, siblings: Siblings, picks: Picks, worth: dict[str, float], chosen: Container[str]
) -> Iterator[Plan]:
    defining = concept_map.defining
    facts = [
        fact
        for fact in concept_map.facts.values()
        if fact.relation not in _NOT_ASKED
        and not fact.filtered_by
        and fact.role != "glossary"
        and (fact.revision or fact.evidence[0] not in defining)
        and len(senses(concept_map.definitions.get(fact.start, []))) < 2
    ]
    ends = Counter((fact.start, fact.relation) for fact in concept_map.facts.values())
    for fact in facts:
        topics = (sentence_topic(fact.evidence[0].text),)
        chance = max((chance for _, chance in picks.get(fact.evidence[0], ())), default=0.0)
        # A teacher who corrects a fact, or picks it out, has said that it matters.
        chance = 1.0 if fact.revision or fact.id in chosen else chance
        if chance < _LEAST_WORTH:
            continue
        plan = partial(Plan, terms=(fact.start,), worth=worth[fact.start], topics=topics, facts=(fact,), chance=chance)
        # A sentence that is merely turned into a question can only be true, unless the book denies it.
        if denies(fact) and fact.start in concept_map.definitions:
            yield plan("verification", "No", turn=9)
        # A hint asks for a fact's end, so the book must give its term and relation no other.
        if not fact.negated and (ends[fact.start, fact.relation] == 1 or fact.relation == "has-property"):
            yield plan("hint", fact.end, turn=4)
            yield plan("prompt", fact.end, turn=5)
    yield from _agreeing_or_differing(concept_map, siblings, facts, worth)
    yield from _contrasted(concept_map, facts, worth)


def _agreeing_or_differing(
    concept_map: ConceptMap, siblings: Siblings, facts: list[Fact], worth: dict[str, float]
) -> Iterator[Plan]:
    """The book says a thing of one term, and says or denies it of a like one. Its silence counts for nothing."""
    book, same = concept_map.book, defaultdict(list)
    for fact in facts:
        same["has" if fact.relation in _HAVING else fact.relation, stems(fact.end)].append(fact)
    for asked, given in (pair for group in same.values() for pair in permutations(group[:8], 2)):
        if (
            not denies(given)
            and book.taught_at(given.evidence[0].section) <= book.taught_at(asked.evidence[0].section)
            and siblings.are_alike(asked.start, given.start)
        ):
            topics = tuple(dict.fromkeys(sentence_topic(fact.evidence[0].text) for fact in (asked, given)))
            names, key = (asked.start, given.start), "No" if denies(asked) else "Yes"
            yield Plan("verification", key, names, worth[asked.start], topics, form="contextual", facts=(asked, given))


def _contrasted(concept_map: ConceptMap, facts: list[Fact], worth: dict[str, float]) -> Iterator[Plan]:
    """ "Bacteria, unlike viruses, can ..." denies it of viruses."""
    contrasts = {
        (fact.start, evidence): fact
        for fact in concept_map.facts.values()
        if fact.relation == "contrast" and len(fact.end_terms) == 1 and fact.end_terms[0] in concept_map.terms
        for evidence in fact.evidence
        if f"unlike {fact.end.lower()}," in evidence.text.lower()
    }
    for fact in facts:
        if contrast := contrasts.get((fact.start, fact.evidence[0])):
            names, topics = (fact.start, contrast.end_terms[0]), (sentence_topic(fact.evidence[0].text),)
            yield Plan("forced-choice", fact.start, names, worth[fact.start], topics, facts=(fact, contrast))
