"""Whether a sentence asserts something, and whether it makes sense without its neighbours."""

import re
from collections.abc import Iterator, Mapping, Sequence

from askmap.core.book import FORMULA
from askmap.core.parse import Parse, Word
from askmap.core.records import Term
from askmap.core.text import capitalise, is_balanced, wordset
from askmap.extraction.citations import POINTER
from askmap.extraction.classes import class_of
from askmap.extraction.lexicon import Lexicon
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.syntax import SUBJECTS, is_past, is_restricted, main_clauses

_OPENERS = (
    r"however|thus|therefore|hence|consequently|in fact|indeed|in addition|additionally|furthermore|moreover|further"
    r"|finally|lastly|first|second|third|fourth|next|similarly|likewise|conversely|in contrast|by contrast|also"
    r"|on the other hand|in other words|that is|specifically|importantly|interestingly|of course|nevertheless"
    r"|nonetheless|still|overall|ultimately|in short|in summary|simply put|in essence|essentially|alternatively"
    r"|in particular|in general|simply|put simply|basically|briefly|notably|again|as a result|accordingly|clearly|so"
    r"|as (?:we|you) (?:have |’ve )?\w+(?: \w+){0,6}|as (?:\w+ )?(?:mentioned|noted|discussed|described)(?: \w+){0,4}"
)
_OPENER = re.compile(rf"^(?:(?:{_OPENERS}),|but|and|yet|so|thus|(?:recall|remember|note) that) ", re.I)
_INSERT = re.compile(
    r", (?:however|therefore|on the other hand|in contrast|by contrast|in turn|then|though|too|in fact),"
    r"| also(?= )(?! (?:called|known|referred))"
)
# These two are for text in lower case, which is searched much faster than with `re.I`.
_NOT_ASSERTED = re.compile(
    r"\b(?:imagine|suppose|assume|pretend|let’s|let's|let us|say that|myths?|misconceptions?|mistakenly|wrongly|falsely"
    r"|erroneously|(?:once|long|formerly|previously|originally|widely) (?:believed|thought|held|assumed|considered)"
    r"|used to (?:believe|think)|(?:was|were) (?:believed|thought)|it is (?:not true|false)|might think)\b"
)
_REFUTES = re.compile(
    r"\b(?:this|that|it|they|he|she|idea|belief|view|claim|theory|notion|hypothesis)\b.{0,40}"
    r"\b(?:(?:is|was|are|were|be|proved|proven) (?:\w+ly |now )?"
    r"(?:false|wrong|untrue|incorrect|mistaken|a myth|not true|not the case)"
    r"|disproved|disproven|refuted|discredited|debunked)"
)
_SCENARIO = re.compile(
    r"(?:(?:for example|for instance|now|first),? )?"
    r"(?:imagine|suppose|assume|pretend|say|let[’']s (?:say|assume|imagine))\b",
    re.I,
)
_FOR_EXAMPLE = re.compile(r"\bfor (?:example|instance)\b", re.I)
_ONE_CASE = re.compile(
    r"(?:consider|take|in one|one study|in (?:an?|another|the) (?:\w+ )?(?:study|experiment))\b",
    re.I,
)
_POINTS_BACK = wordset("""
    this these here latter former aforementioned above below instead again else respectively then thereafter
    meanwhile now today later earlier afterward afterwards likewise similarly recently ago
""")
_DISCOURSE_NOUNS = wordset("""
    answer author case difference effect experiment experimenter finding goal group idea issue method name
    participant phylum point problem process purpose question reason researcher result situation story study
    subject term theory truth word
""")
_RECALLED = wordset("""
    theory study experiment idea method model disease disorder war act bill treaty plan measure issue event battle
    movement program technique approach hypothesis participant researcher company incident proposal
    answer problem result region era conflict crisis revolt uprising rebellion commission committee
""")
_PERSON = re.compile(r"\w+(er|or|ist|ant|ent|ian|man)|(some|any)?one|child|adult|infant|baby|girl|boy|male|female|king")
_PERSONAL = wordset("i me my mine you your yours yourself")
_ANTECEDENT_NUMBER = {"it": False, "its": False, "they": True, "them": True, "their": True}
_POINTERS = _POINTS_BACK | wordset("that those such he him his she her") | _ANTECEDENT_NUMBER.keys()
_RELATIVE = wordset("""
    other another such both same similar second third next last latter additional further remaining resulting one
    others following alternative
""")


def assertions(sentences: Sequence[ParsedSentence]) -> Iterator[bool]:
    """For each sentence, False if it is asked, supposed, quoted, once believed, incomplete, or denied next."""
    scenario = None
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        text = sentence.parse.text
        if _SCENARIO.match(text):
            scenario = sentence.block
        yield not (
            sentence.block.form == "quote"
            or text.rstrip('”")').endswith("?")
            or text.startswith(("“", '"', "("))
            or _NOT_ASSERTED.search(text.lower())
            or FORMULA in text
            # What follows "Suppose ..." is part of the supposing, unless it introduces a term.
            or (sentence.block is scenario and not sentence.bold)
            or (following and following.block is sentence.block and _REFUTES.search(following.parse.text.lower()))
        )


def points_outside(words: Sequence[Word], *, earlier: Sequence[Word] = ()) -> bool:
    """Whether a pronoun or a word such as "this" needs something that is not among these or `earlier`."""
    for position, word in enumerate(words):
        if word.lower not in _POINTERS:
            continue
        nouns = [
            noun
            for noun in (*earlier, *words[:position])
            if (noun.is_noun and noun.dep != "npadvmod") or noun.lower in ("one", "someone", "those")
        ]
        following = words[position + 1].lower if position + 1 < len(words) else ""
        if word.lower in _POINTS_BACK and word.tag != "IN":
            return True
        if word.lower in ("that", "those", "such") and word.dep in ("det", "predet", "amod") and following != "as":
            return True
        if word.lower in _ANTECEDENT_NUMBER:
            plural = _ANTECEDENT_NUMBER[word.lower]
            if not any(
                noun.is_plural == plural
                or (plural and noun.lemma in ("person", "individual", "someone", "one", "child"))
                for noun in nouns
            ):
                return True
        if word.lower in ("he", "him", "his", "she", "her") and not any(map(_could_be_a_person, nouns)):
            return True
        if word.lower in ("him", "her", "them", "it") and _is_main_object(word):
            return True
    return False


def leans(parse: Parse, words: Sequence[Word], *, earlier: Sequence[Word] = ()) -> bool:
    """Whether these words need their paragraph, or a figure, to make sense."""
    return points_outside(words, earlier=earlier) or _recalls(words) or bool(POINTER.search(parse.cover(words)))


def is_example(text: str) -> bool:
    return bool(_ONE_CASE.match(text) or ("for " in text.lower() and _FOR_EXAMPLE.search(text)))


def _could_be_a_person(noun: Word) -> bool:
    return not noun.is_plural and (
        noun.tag == "NNP" or class_of(noun.lemma) == "person" or bool(_PERSON.fullmatch(noun.lemma))
    )


def _is_main_object(pronoun: Word) -> bool:
    """In "Jackson's supporters disliked him", "him" is someone from an earlier sentence."""
    verb = pronoun.head
    return (
        pronoun.dep in ("dobj", "dative")
        and verb is not None
        and verb.dep == "ROOT"
        and not any(clause.index < verb.index for clause in verb.having("advcl", "ccomp"))
    )


def _recalls(words: Sequence[Word]) -> bool:
    """Whether a bare "the theory" or "the study" stands for one that an earlier sentence named."""
    return any(
        word.lemma in _RECALLED
        and [child.lower for child in word.children if child.dep != "punct"] == ["the"]
        and not any(other.lemma == word.lemma for other in words[:position])
        for position, word in enumerate(words)
    )


def general_claim(sentence: ParsedSentence) -> str | None:
    """The sentence without its opener, if it is a whole and general statement. It may lean on earlier ones."""
    parse, words = sentence.parse, _after_opener(sentence.parse)
    text, verb = parse.text, next(main_clauses(parse), None)
    if (
        verb is None
        or not verb.child(*SUBJECTS)
        or not text.endswith((".", ".”"))
        or text.endswith("..")
        or not 3 <= len(text.split()) <= 50
        or (text[0].islower() and text.split()[0].islower())
        or not is_balanced(text)
        or POINTER.search(text, words[0].start if words else 0)
        or is_example(text)
        or any(word.lower in _PERSONAL and word.tag.startswith("PRP") for word in words)
        or any(word.lower == "would" for word in verb.having("aux"))
    ):
        return None
    return capitalise(_INSERT.sub("", text[words[0].start :]))


def stands_alone(sentence: ParsedSentence, terms: Mapping[str, Term], lexicon: Lexicon) -> bool:
    """Whether a reader could meet the sentence's claim alone."""
    words, subject = _after_opener(sentence.parse), next(main_clauses(sentence.parse)).child(*SUBJECTS)
    assert subject
    return not (points_outside(words) or _recalls(words)) and _names_its_subject(sentence, subject, terms, lexicon)


def _after_opener(parse: Parse) -> list[Word]:
    opener = _OPENER.match(parse.text)
    return [word for word in parse.words if word.start >= opener.end()] if opener else parse.words


def _names_its_subject(sentence: ParsedSentence, subject: Word, terms: Mapping[str, Term], lexicon: Lexicon) -> bool:
    """False for "the process", "other researchers" or "both", which lean on what came before."""
    modifiers = {child.lower for child in subject.having("det", "amod", "nummod", "predet")}
    if subject.tag in ("PRP", "DT", "CD", "JJ") or (modifiers | {subject.lower}) & _RELATIVE:
        return False
    if (
        "the" not in modifiers
        or is_restricted(subject)
        or any(word.tag.startswith("NNP") for word in subject.subtree())
    ):
        return True
    # "The liver" is general, but "the parasite" and "the war" are ones that the text has been talking about.
    if subject.head and not is_past(subject.head) and lexicon.is_always_definite(subject.lower):
        return subject.lemma not in _DISCOURSE_NOUNS
    return any(
        mention.bold or len(subject.children) > 1 or (terms[mention.term].usage.phrase or "").startswith("the ")
        for word in subject.subtree()
        if (mention := sentence.mention_at(word))
    )
