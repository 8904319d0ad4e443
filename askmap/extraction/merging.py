"""Turn claims into facts: one for each id, with all its evidence and the terms that its end names."""

from dataclasses import dataclass, replace

from askmap.core.book import Role
from askmap.core.ids import fact_id
from askmap.core.records import NO_WORDING, Evidence, Fact, Term
from askmap.core.text import stem, tokens
from askmap.extraction.claims import Claim
from askmap.extraction.mentions import TermIndex
from askmap.extraction.sentences import ParsedSentence


@dataclass(frozen=True)
class Sourced:
    claim: Claim
    evidence: Evidence
    role: Role


def merge(sources: list[Sourced], terms: dict[str, Term], index: TermIndex, parsed: list[ParsedSentence]) -> list[Fact]:
    facts: dict[str, Fact] = {}
    sentences = {sentence.evidence: sentence for sentence in parsed}
    for source in sources:
        claim, start = source.claim, terms[source.claim.start].term
        id = fact_id(claim.start, claim.relation, claim.end, negated=claim.negated, qualifier=claim.qualifier)
        if known := facts.get(id):
            evidence = tuple(dict.fromkeys([*known.evidence, *claim.earlier, source.evidence]))
            facts[id] = replace(
                known, evidence=evidence, wording=claim.wording if known.wording == NO_WORDING else known.wording
            )
        elif index.get(claim.end) != claim.start or claim.relation == "same-as":
            linked = _named_in(claim.end, sentences.get(source.evidence), terms, index)
            named = dict.fromkeys(terms[found].term for found in linked if found != claim.start)
            facts[id] = Fact(
                id,
                start,
                claim.relation,
                claim.end,
                claim.negated,
                claim.qualifier,
                (*claim.earlier, source.evidence),
                source.role,
                tuple(named),
                claim.wording,
                claim.sign,
                claim.extractor,
            )
    return list(facts.values())


def _named_in(end: str, sentence: ParsedSentence | None, terms: dict[str, Term], index: TermIndex) -> list[str]:
    """The terms in a fact's end. Its sentence knows which sense a word has, and whose a surname is."""
    if sentence is None:
        return [id for id, _, _ in index.find(end) if id in terms]
    text, inside = sentence.parse.text, f" {' '.join(map(stem, tokens(end)))} "
    return [
        mention.term
        for mention in sentence.mentions
        if f" {' '.join(map(stem, tokens(text[mention.start : mention.end])))} " in inside
    ]
