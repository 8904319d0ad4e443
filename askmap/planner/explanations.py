"""Plans that ask why, how or with what result, of a sentence that says so about an idea of its section."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from askmap.core.records import Sentence, Term
from askmap.core.text import share, stems, tokens
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.clarity import EXPLAINS, is_clear, own_words
from askmap.planner.parses import read_cues, terms_of
from askmap.planner.plans import WordedPlan, meaning_topic, sentence_topic
from askmap.templates.realise import read_predicate
from askmap.templates.rules.questions import ReasonQuestion
from askmap.templates.rules.reading import CueReading
from askmap.templates.rules.reasons import CUES, ask_about, ask_how_it_leads

_LEAST_SCORE, _ORDINARY, _CENTRAL = 0.3, 0.4, 0.6
_ROLE_WORDS = stems("main primary chief principal major ultimate purpose goal aim function role")
_ONE_OF_SEVERAL = re.compile(
    r"\b(?:in part|not only|also because|too|as well(?! as)|in addition|additionally|another)\b", re.I
)


def plan_explanations(
    concept_map: ConceptMap, sentences: Sequence[Sentence], models: Models, worth: dict[str, float]
) -> Iterator[WordedPlan]:
    central = [sentence for sentence in sentences if sentence.claim and sentence.score >= _LEAST_SCORE]
    central = [sentence for sentence in central if not _ONE_OF_SEVERAL.search(sentence.plain)]
    results = {sentence.text: following for sentence, following in _results(concept_map)}
    cued = [item for item in central if item.text in results or CUES.search(item.claim or "") or _has_purpose(item)]
    seen: dict[str, list[frozenset[str]]] = {}
    for sentence, reading in sorted(read_cues(cued, concept_map, models).items(), key=lambda item: -item[0].score):
        found: list[tuple[ReasonQuestion, tuple[Sentence, ...]]] = [
            (asked, (sentence,)) for asked in ask_about(reading)
        ]
        if following := results.get(sentence.text):
            found += [(asked, (following, sentence)) for asked in _ask_chain(reading, following)]
        for asked, used in found:
            terms = _terms_in(asked.question, sentence, concept_map)
            if not (is_clear(asked, reading, terms, concept_map) and _matters(asked, sentence, terms, concept_map)):
                continue
            # A summary says again what its chapter has said.
            words = stems(f"{asked.question} {asked.answer}")
            earlier = seen.setdefault(concept_map.book.chapter(sentence.section), [])
            if all(max(share(words, other), share(other, words)) < 0.6 for other in earlier):
                earlier.append(words)
                plan = _plan(asked, used, terms, concept_map, worth)
                # A hint is about a key term.
                if terms or plan.kind != "hint":
                    yield plan
            break


def _has_purpose(sentence: Sentence) -> bool:
    return any(phrase.role == "purpose" for phrase in sentence.phrases)


def _results(concept_map: ConceptMap) -> Iterator[tuple[Sentence, Sentence]]:
    """Each sentence that is followed by "This causes ...", with that one."""
    for sentence, following in pairwise(concept_map.sentences):
        if following.links and not following.links[0].cause and following.claim and following.block == sentence.block:
            yield sentence, following


def _ask_chain(reading: CueReading, following: Sentence) -> Iterator[ReasonQuestion]:
    clause, link = reading.main(reading.words), following.links[0]
    result = read_predicate(f"{link.verb} {link.effect}")
    if clause and result and not (link.condition or result.modal or result.adverbs) and result.past == clause.past:
        answer = f"{reading.sentence.claim} {following.claim}"
        yield from filter(None, [ask_how_it_leads(clause, result.lemma + result.rest, answer)])


def _terms_in(text: str, sentence: Sentence, concept_map: ConceptMap) -> list[Term]:
    terms = terms_of(sentence, concept_map)
    said = f" {' '.join(tokens(text))} "
    return [term for term in terms if any(f" {' '.join(tokens(name))} " in said for name in term.names)]


def _matters(asked: ReasonQuestion, sentence: Sentence, terms: list[Term], concept_map: ConceptMap) -> bool:
    """Whether it is about a term that its section teaches, or about what its heading names."""
    book, clause = concept_map.book, asked.clause
    taught = [term for term in terms if term.term in concept_map.definitions or term.origin != "found"]
    subject = stems(clause.who) - _ROLE_WORDS
    is_subject = any(stems(name) == subject for term in taught for name in term.names)
    if asked.needs_term or (asked.question.startswith("What") and not taught):
        return is_subject
    is_central = sentence.score >= _CENTRAL
    # A central sentence may have the section's term in its reason.
    named = map(concept_map.terms.get, sentence.terms) if is_central else taught
    own = any(
        term and term.section and book.home(term.section) == sentence.section and term.definition for term in named
    )
    is_headed = share(stems(book.section[sentence.subsection].title), stems(asked.question)) > 0.5
    # What someone once did must say who, and be central, or it is an anecdote.
    if clause.past:
        is_named = any(word.tag.startswith("NNP") for word in clause.words) or is_subject
        is_about_a_name = clause.head.tag.startswith("NNP") and sentence.score >= _ORDINARY and bool(terms)
        return is_named and (own or is_subject or is_headed or is_central or is_about_a_name)
    return own or is_subject or is_headed or sentence.role == "summary" or (bool(taught) and is_central)


def _plan(
    asked: ReasonQuestion,
    used: tuple[Sentence, ...],
    terms: list[Term],
    concept_map: ConceptMap,
    worth: dict[str, float],
) -> WordedPlan:
    key = own_words(asked)
    meanings = (fact for term in terms for fact in concept_map.definitions.get(term.term, ()))
    # A key that the glossary has too is no explanation. It is one more way to ask for the meaning.
    restated = [meaning_topic(fact) for fact in meanings if share(key, stems(fact.end)) >= 0.6]
    is_recall = restated or (len(key) < EXPLAINS and asked.kind == "explanation")
    kind = "hint" if is_recall else asked.kind
    value = 0.4 + 0.3 * used[-1].score + 0.3 * max((worth[term.term] for term in terms), default=0.4)
    return WordedPlan(
        kind,
        f"{asked.question} {asked.answer}",
        tuple(term.term for term in terms),
        value,
        (*(sentence_topic(sentence.text) for sentence in used), *restated[:1]),
        turn=5 if restated else 0,
        sentences=used,
        question=asked.question,
        answer=asked.answer,
        category=asked.category,
    )
