"""Plans for the comparisons that the running text makes itself."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from askmap.core.records import Sentence, Term
from askmap.core.text import stems, wordset
from askmap.extraction.classes import class_of
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import is_restricted
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.counterparts import pair_topic
from askmap.planner.parses import read_cues, terms_of
from askmap.planner.plans import WordedPlan, sentence_topic
from askmap.planner.siblings import senses
from askmap.templates.rules.clauses import WholeClause, read_clause
from askmap.templates.rules.contrasts import TURNS, WITHIN, ask_contrast, halves, state_contrast

_LEAST_SCORE = 0.3
_SUBJECT_WORDS, _KEY_WORDS = 7, 56
# Of things that the book speaks of more often, it gives other differences too.
_MENTIONS = 14
_NO_KIND = wordset("some others other another one most many few several all each both only no more latter former any")


def plan_contrasts(
    concept_map: ConceptMap, sentences: Sequence[Sentence], models: Models, worth: dict[str, float]
) -> Iterator[WordedPlan]:
    within = [item for item in sentences if item.claim and item.score >= _LEAST_SCORE and WITHIN.search(item.plain)]
    wanted = {sentence.evidence for sentence in sentences}
    across = [
        (first, second)
        for first, second in pairwise(concept_map.sentences)
        if first.block == second.block and first.claim and second.claim and TURNS.search(second.plain)
        if max(first.score, second.score) >= _LEAST_SCORE and second.evidence in wanted
    ]
    read = read_cues([*within, *(item for pair in across for item in pair)], concept_map, models)
    found: list[tuple[tuple[Sentence, ...], WholeClause, WholeClause]]
    found = [((item,), *pair) for item in within if item in read for pair in halves(read[item])]
    for pair in (pair for pair in across if all(item in read for item in pair)):
        one, other = (read_clause(read[item].parse, read[item].words, loosely=True) for item in pair)
        found += [(pair, one, other)] if one and other else []
    seen = set()
    for used, one, other in found:
        subjects = frozenset(stems(clause.who) for clause in (one, other))
        terms = [_term_of(clause, used, concept_map) for clause in (one, other)]
        question, answer = ask_contrast(one, other), state_contrast(one, other)
        if not question or subjects in seen or len(answer.split()) > _KEY_WORDS:
            continue
        if _are_counterparts(one, other, terms) and _is_the_difference(one, other, concept_map):
            seen.add(subjects)
            names = tuple(term.term for term in terms if term)
            value = 0.4 + 0.3 * max(item.score for item in used) + 0.3 * max(map(worth.__getitem__, names), default=0.4)
            topics = (*(sentence_topic(item.text) for item in used), *_pair_topic(names, concept_map))
            yield WordedPlan(
                "comparison", question, names, value, topics, turn=1, sentences=used[::-1],
                question=question, answer=answer, category="comparison",
            )  # fmt: skip


def _pair_topic(names: Sequence[str], concept_map: ConceptMap) -> list[str]:
    """So that it is not asked if the two definitions have been compared."""
    meanings = [fact for name in names for fact in senses(concept_map.definitions.get(name, []))[:1]]
    return [pair_topic(*meanings)] if len(meanings) == 2 else []


def _term_of(clause: WholeClause, sentences: Sequence[Sentence], concept_map: ConceptMap) -> Term | None:
    terms = (term for item in sentences for term in terms_of(item, concept_map))
    return next((term for term in terms if stems(clause.who) in map(stems, term.names)), None)


def _are_counterparts(one: WholeClause, other: WholeClause, terms: Sequence[Term | None]) -> bool:
    """Two key terms, two kinds of one thing, or two named groups, each of which makes sense alone."""
    mine, theirs = stems(one.who), stems(other.who)
    if mine <= theirs or theirs <= mine or not all(map(_stands_alone, (one, other))):
        return False
    are_terms = all(term and term.definition for term in terms)
    are_groups = all(
        clause.head.tag == "NNPS" or (clause.head.is_plural and clause.head.text.istitle() and clause.head.index)
        for clause in (one, other)
    )
    # "The outer layer" and "the inner layer" do not say of what.
    is_part = any(
        clause.who.startswith("the ") and not is_restricted(clause.head) and class_of(clause.head.lemma) != "idea"
        for clause in (one, other)
    )
    return are_terms or are_groups or (one.head.lemma == other.head.lemma and not is_part)


def _stands_alone(clause: WholeClause) -> bool:
    given = [*clause.frame, *clause.subject]
    return (
        clause.head.is_noun
        and len(clause.subject) <= _SUBJECT_WORDS
        and not leans(clause.parse, given)
        and not any(word.lower in _NO_KIND or word.tag == "CD" for word in given)
        and not re.search(r"[,“\"(]", clause.who)
        and not re.search(r"\b(?:this|these|such(?! as))\b", clause.parse.cover(clause.rest))
    )


def _is_the_difference(one: WholeClause, other: WholeClause, concept_map: ConceptMap) -> bool:
    """Whether the contrast says enough, and the book says too little else for another answer to be as good."""
    mine, theirs = (stems(clause.parse.cover([clause.verb, *clause.rest])) for clause in (one, other))
    mentions = min(len(concept_map.index.rows_with(clause.who)) for clause in (one, other))
    return len((mine ^ theirs) - stems(f"{one.who} {other.who}")) >= 4 and mentions <= _MENTIONS
