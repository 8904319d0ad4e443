"""Decide which questions to try: for each, its kind, what it rests on, and how much it is worth."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from askmap.core.ids import question_id
from askmap.core.records import Evidence, Fact, Kind, Phrase, Sentence
from askmap.core.text import share, stems
from askmap.kg import ConceptMap

# The top half of a section's sentences count as central, and all of a short one's. Outside summaries, the
# writer sees a sentence that marks a term, or is two of: central, about a key term, an explanation.
_CENTRAL_SHARE = 0.5
_SHORT_SECTION = 30


@dataclass(frozen=True)
class Plan:
    """A question still to be worded. It rests on a fact, or on a phrase of a sentence."""

    kind: Kind
    key: str
    terms: tuple[str, ...]
    worth: float
    fact: Fact | None = None
    sentence: Sentence | None = None
    phrase: Phrase | None = None

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return self.fact.evidence[:1] if self.fact else (self.sentence.evidence,) if self.sentence else ()

    @property
    def id(self) -> str:
        return question_id(self.kind, [self.fact.id if self.fact else self.evidence[0].text], self.key)


def make_plans(concept_map: ConceptMap) -> list[Plan]:
    ranked = sorted(term.centrality for term in concept_map.terms.values())
    worth = {
        name: 0.6 * term.score + 0.4 * (bisect_left(ranked, term.centrality) + 1) / len(ranked)
        for name, term in concept_map.terms.items()
    }
    plans = (
        *_from_definitions(concept_map, worth),
        *_from_facts(concept_map, worth),
        *_from_sentences(concept_map, worth),
    )
    return list({plan.id: plan for plan in plans}.values())


def senses(definitions: list[Fact]) -> list[Fact]:
    """One definition for each wording: two chapters may each define a term by what matters there."""
    plain = [fact for fact in definitions if not fact.qualifier]
    found: list[Fact] = []
    for fact in [fact for fact in plain if fact.role == "glossary"] or plain[:1]:
        mine = stems(fact.end)
        if not any(max(share(mine, stems(other.end)), share(stems(other.end), mine)) >= 0.4 for other in found):
            found.append(fact)
    return found


def _from_definitions(concept_map: ConceptMap, worth: dict[str, float]) -> Iterator[Plan]:
    spellings = Counter(term.spelling for term in concept_map.terms.values())
    for name, definitions in concept_map.definitions.items():
        meanings = senses(definitions)
        for fact in meanings:
            if len(meanings) == spellings[concept_map.terms[name].spelling] == 1:
                yield Plan("definition", fact.end, (name,), worth[name], fact)
            yield Plan("multiple-choice", name, (name,), worth[name], fact)
            yield Plan("prompt", name, (name,), worth[name], fact)


def _from_facts(concept_map: ConceptMap, worth: dict[str, float]) -> Iterator[Plan]:
    """A hint asks for a fact's end, so the book must give its term and verb no other."""
    facts = [
        fact for fact in concept_map.facts.values() if fact.wording.finite and not fact.negated and not fact.filtered_by
    ]
    ends = Counter((fact.start, fact.relation, fact.wording.verb) for fact in facts)
    for fact in facts:
        if (
            ends[fact.start, fact.relation, fact.wording.verb] == 1
            and len(senses(concept_map.definitions.get(fact.start, []))) < 2
        ):
            yield Plan("hint", fact.end, (fact.start,), worth[fact.start], fact)


def _from_sentences(concept_map: ConceptMap, worth: dict[str, float]) -> Iterator[Plan]:
    sections = defaultdict(list)
    for sentence in concept_map.sentences:
        sections[sentence.section].append(sentence)
    for sentences in sections.values():
        ranked = sorted(sentences, key=lambda sentence: -sentence.score)
        for rank, sentence in enumerate(ranked):
            if not sentence.statement or concept_map.book.blocks[sentence.block].form == "box":
                continue
            for name in sentence.introduces:
                if name in worth:
                    yield Plan("cloze", name, (name,), worth[name], sentence=sentence)
            terms = tuple(name for name in sentence.terms if name in worth)
            # A sentence that defines a term has been asked for that term already.
            phrases = [
                phrase
                for phrase in sentence.phrases
                if not (sentence.introduces and phrase.role in ("term", "subject"))
            ]
            central = rank <= max(_CENTRAL_SHARE * len(ranked), _SHORT_SECTION)
            explains = bool(phrases) and phrases[0].role in ("reason", "purpose", "means")
            if phrases and (central + bool(terms) + explains >= 2 or sentence.role == "summary" or sentence.marked):
                value = 0.4 + 0.3 * sentence.score + 0.3 * max((worth[name] for name in terms), default=0.5)
                yield Plan("short-answer", phrases[0].text, terms, value, sentence=sentence, phrase=phrases[0])
