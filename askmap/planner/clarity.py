"""Whether a question that asks for a reason can stand without its sentence."""

import re
from collections.abc import Sequence

from askmap.core.leaks import leaked
from askmap.core.parse import Word
from askmap.core.records import Term
from askmap.core.text import is_balanced, stems, tokens, wordset
from askmap.extraction.standalone import leans, points_outside
from askmap.extraction.syntax import is_restricted
from askmap.kg import ConceptMap
from askmap.templates.rules.questions import ReasonQuestion
from askmap.templates.rules.reading import CueReading
from askmap.templates.rules.spans import FINITE

_QUESTION_WORDS, _KEY_WORDS = 20, 32
# A key with fewer words of its own is recalled, and not explained.
EXPLAINS = 3
_EVERYWHERE = 0.5
# These make the key one reason of several, or a guess, or lean on what came before.
_OPEN = wordset("""
    some many several another other others certain various few partly partially perhaps possibly probably simply merely
    just only such both more similar different further additional same second third next related example special
""")
_UNDATED = re.compile(r"(?:In|On) (?:January|February|March|April|May|June|July|August|\w+ber)(?: \d\d?)?, ")
_UNCLEAR_KEY = re.compile(
    r"[:—]|--|\b(?:this|these|those|such(?! as)|here|latter|former|mentioned"
    r"|only to|and results in|not because|not by)\b"
)


def is_clear(asked: ReasonQuestion, reading: CueReading, terms: list[Term], concept_map: ConceptMap) -> bool:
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
        or (asked.kind == "explanation" and len(own_words(asked)) < EXPLAINS and not _has_a_verb(asked.key))
        or _UNCLEAR_KEY.search(reading.parse.cover(asked.key))
        or not is_balanced(asked.answer)
        or leans(reading.parse, given)
        or points_outside([word for word in asked.key if word.tag.startswith("PRP")], earlier=[*given, *asked.key])
        or any(_is_recalled(word, clause.past, terms, concept_map) for word in given)
    )


def _is_half_a_comparison(words: Sequence[Word]) -> bool:
    compares = any(word.lower in ("more", "less") or word.tag == "JJR" for word in words if word.dep != "amod")
    return compares and all(word.lower != "than" for word in words)


def _is_circular(asked: ReasonQuestion) -> bool:
    """ "Why is it a science? Because it is scientific"."""
    said = " ".join(word.text for word in asked.clause.verb.having("attr", "acomp"))
    return bool(leaked(said, " ".join(word.text for word in asked.key)))


def own_words(asked: ReasonQuestion) -> frozenset[str]:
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
