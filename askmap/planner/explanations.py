"""Plans that ask why, how or with what result, of a sentence that says so about an idea of its section."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from askmap.core.leaks import leaked
from askmap.core.parse import Word
from askmap.core.records import Sentence, Term
from askmap.core.text import is_balanced, share, stems, tokens, wordset
from askmap.extraction.standalone import leans, points_outside
from askmap.extraction.syntax import is_restricted
from askmap.kg import ConceptMap
from askmap.models import Models
from askmap.planner.plans import meaning_topic, sentence_topic
from askmap.planner.worded import WordedPlan, readings
from askmap.templates.clauses import FINITE
from askmap.templates.reading import Asked, Reading
from askmap.templates.realise import read_predicate
from askmap.templates.reasons import CUES, ask_about, ask_how_it_leads

_QUESTION_WORDS, _KEY_WORDS = 20, 32
_LEAST_SCORE, _ORDINARY, _CENTRAL = 0.3, 0.4, 0.6
_ROLE_WORDS = stems("main primary chief principal major ultimate purpose goal aim function role")
# A key with fewer words of its own is recalled, and not explained.
_EXPLAINS = 3
_EVERYWHERE = 0.5
# These make the key one reason of several, or a guess, or lean on what came before.
_OPEN = wordset("""
    some many several another other others certain various few partly partially perhaps possibly probably simply merely
    just only such both more similar different further additional same second third next related example special
""")
_ONE_OF_SEVERAL = re.compile(
    r"\b(?:in part|not only|also because|too|as well(?! as)|in addition|additionally|another)\b", re.I
)
_UNDATED = re.compile(r"(?:In|On) (?:January|February|March|April|May|June|July|August|\w+ber)(?: \d\d?)?, ")
_UNCLEAR_KEY = re.compile(
    r"[:—]|--|\b(?:this|these|those|such(?! as)|here|latter|former|mentioned"
    r"|only to|and results in|not because|not by)\b"
)


def plan_explanations(
    concept_map: ConceptMap, sentences: Sequence[Sentence], models: Models, worth: dict[str, float]
) -> Iterator[WordedPlan]:
    central = [sentence for sentence in sentences if sentence.claim and sentence.score >= _LEAST_SCORE]
    central = [sentence for sentence in central if not _ONE_OF_SEVERAL.search(sentence.plain)]
    results = {sentence.text: following for sentence, following in _results(concept_map)}
    cued = [item for item in central if item.text in results or CUES.search(item.claim or "") or _has_purpose(item)]
    seen: dict[str, list[frozenset[str]]] = {}
    for sentence, reading in sorted(readings(concept_map, cued, models).items(), key=lambda item: -item[0].score):
        found: list[tuple[Asked, tuple[Sentence, ...]]] = [(asked, (sentence,)) for asked in ask_about(reading)]
        if following := results.get(sentence.text):
            found += [(asked, (following, sentence)) for asked in _ask_chain(reading, following)]
        for asked, used in found:
            terms = _terms_in(asked.question, sentence, concept_map)
            if not (_is_clear(asked, reading, terms, concept_map) and _matters(asked, sentence, terms, concept_map)):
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


def _ask_chain(reading: Reading, following: Sentence) -> Iterator[Asked]:
    clause, link = reading.main(reading.words), following.links[0]
    result = read_predicate(f"{link.verb} {link.effect}")
    if clause and result and not (link.condition or result.modal or result.adverbs) and result.past == clause.past:
        answer = f"{reading.sentence.claim} {following.claim}"
        yield from filter(None, [ask_how_it_leads(clause, result.lemma + result.rest, answer)])


def _terms_in(text: str, sentence: Sentence, concept_map: ConceptMap) -> list[Term]:
    terms = (concept_map.terms[name] for name in sentence.terms if name in concept_map.terms)
    said = f" {' '.join(tokens(text))} "
    return [term for term in terms if any(f" {' '.join(tokens(name))} " in said for name in term.names)]


def _is_clear(asked: Asked, reading: Reading, terms: list[Term], concept_map: ConceptMap) -> bool:
    """Whether the question stands alone and reads well, and the key is its only answer."""
    clause, given = asked.clause, asked.given
    body = asked.question.partition(", ")[2] if clause.frame else asked.question
    return not (
        len(asked.question.split()) > _QUESTION_WORDS
        or len(asked.key) > _KEY_WORDS
        or ("," in body and not re.search(r"\w, \w+(?: \w+)?, (?:and|or) ", body))
        or not clause.head.is_noun
        or any(word.lower in _OPEN and not (word.lower == "more" and word.dep == "advmod") for word in given)
        or (asked.kind == "causal-chain" and not reading.sentence.statement)
        or _is_half_a_comparison(given)
        or _is_circular(asked)
        or _UNDATED.match(asked.question)
        or ("also" in tokens(reading.sentence.plain) and (clause.verb.lemma == "be" or "because" not in asked.answer))
        or any(word.lower == "that" and word.dep == "det" for word in asked.key)
        or (asked.kind == "explanation" and len(_own_words(asked)) < _EXPLAINS and not _has_a_verb(asked.key))
        or _UNCLEAR_KEY.search(reading.parse.cover(asked.key))
        or not is_balanced(asked.answer)
        or leans(reading.parse, given)
        or points_outside([word for word in asked.key if word.tag.startswith("PRP")], earlier=[*given, *asked.key])
        or any(_is_recalled(word, clause.past, terms, concept_map) for word in given)
    )


def _is_half_a_comparison(words: Sequence[Word]) -> bool:
    compares = any(word.lower in ("more", "less") or word.tag == "JJR" for word in words if word.dep != "amod")
    return compares and all(word.lower != "than" for word in words)


def _is_circular(asked: Asked) -> bool:
    """ "Why is it a science? Because it is scientific"."""
    said = " ".join(word.text for word in asked.clause.verb.having("attr", "acomp"))
    return bool(leaked(said, " ".join(word.text for word in asked.key)))


def _own_words(asked: Asked) -> frozenset[str]:
    return stems(" ".join(word.text for word in asked.key)) - stems(asked.question)


def _has_a_verb(words: Sequence[Word]) -> bool:
    return any(word.tag in FINITE for word in words)


def _is_recalled(noun: Word, past: bool, terms: list[Term], concept_map: ConceptMap) -> bool:
    """ "The request" is one that was spoken of. "The brain", in a book that says it everywhere, is not."""
    if not noun.tag.startswith("NN") or noun.tag.startswith("NNP") or is_restricted(noun):
        return False
    if not any(word.lower == "the" for word in noun.having("det")):
        return False
    phrase = stems(" ".join(word.text for word in noun.subtree()))
    defined = (term for term in terms if term.term in concept_map.definitions)
    if any(stems(name) <= phrase for term in defined for name in term.names):
        return False
    if any(word.tag.startswith("NNP") or word.text.istitle() for word in noun.having("compound", "amod")):
        return False
    is_subject = noun.dep.startswith("nsubj")
    return past or is_subject or concept_map.index.rarity(noun.text) > _EVERYWHERE


def _matters(asked: Asked, sentence: Sentence, terms: list[Term], concept_map: ConceptMap) -> bool:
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
    asked: Asked, used: tuple[Sentence, ...], terms: list[Term], concept_map: ConceptMap, worth: dict[str, float]
) -> WordedPlan:
    key = _own_words(asked)
    meanings = (fact for term in terms for fact in concept_map.definitions.get(term.term, ()))
    # A key that the glossary has too is no explanation. It is one more way to ask for the meaning.
    restated = [meaning_topic(fact) for fact in meanings if share(key, stems(fact.end)) >= 0.6]
    is_recall = restated or (len(key) < _EXPLAINS and asked.kind == "explanation")
    kind = "hint" if is_recall else asked.kind
    value = 0.4 + 0.3 * used[-1].score + 0.3 * max((worth[term.term] for term in terms), default=0.4)
    return WordedPlan(
        kind,
        f"{asked.question} {asked.answer}",
        tuple(term.term for term in terms),
        value,
        (*(sentence_topic(sentence.text) for sentence in used), *restated[:1]),
        turn=5 if restated else 0,
        form="purpose" if asked.category == "goal orientation" else "effect",
        sentences=used,
        question=asked.question,
        answer=asked.answer,
        category=asked.category,
    )
