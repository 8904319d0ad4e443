"""Whether a sentence asserts something, and whether it makes sense without its neighbours."""

import re
from collections.abc import Sequence

from askmap.core.parse import Word
from askmap.core.text import capitalise, wordset
from askmap.extraction.citations import POINTER
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.syntax import SUBJECTS, is_restricted, main_clauses

OPENERS = (
    r"however|thus|therefore|hence|consequently|in fact|indeed|in addition|additionally|furthermore|moreover|further"
    r"|finally|lastly|first|second|third|fourth|next|similarly|likewise|conversely|in contrast|by contrast|also"
    r"|on the other hand|in other words|that is|specifically|importantly|interestingly|of course|nevertheless"
    r"|nonetheless|still|overall|ultimately|in short|in summary|simply put|in essence|essentially|alternatively"
    r"|as (?:we|you) (?:have |’ve )?\w+(?: \w+){0,6}|as (?:\w+ )?(?:mentioned|noted|discussed|described)(?: \w+){0,4}"
)
_OPENER = re.compile(rf"^(?:(?:{OPENERS}),|but|and|yet|so|thus|(?:recall|remember|note) that) ", re.I)
_INSERT = re.compile(
    r", (?:however|therefore|on the other hand|in contrast|by contrast|in turn|then|though|too|in fact),| also(?= )(?! (?:called|known|referred))"
)
_NOT_ASSERTED = re.compile(
    r"\b(?:imagine|suppose|assume|pretend|let’s|let's|let us|say that|myths?|misconceptions?|mistakenly|wrongly|falsely"
    r"|erroneously|(?:once|long|formerly|previously|originally|widely) (?:believed|thought|held|assumed|considered)"
    r"|used to (?:believe|think)|(?:was|were) (?:believed|thought)|it is (?:not true|false)|might think)\b",
    re.I,
)
_REFUTES = re.compile(
    r"\b(?:this|that|it|they|he|she|idea|belief|view|claim|theory|notion|hypothesis)\b.{0,40}"
    r"\b(?:(?:is|was|are|were|be|proved|proven) (?:\w+ly |now )?(?:false|wrong|untrue|incorrect|mistaken|a myth|not true|not the case)"
    r"|disproved|disproven|refuted|discredited|debunked)",
    re.I,
)
_EXAMPLE = re.compile(
    r"\bfor (?:example|instance)\b|^(?:consider|take|in one|one study|in a (?:\w+ )?study)\b", re.I
)
_POINTS_BACK = wordset("""
    this these here latter former aforementioned above below instead again else respectively then thereafter
    meanwhile afterward afterwards likewise similarly
""")
_PERSONAL = wordset("i me my mine you your yours yourself")
_ANTECEDENT_NUMBER = {"it": False, "its": False, "they": True, "them": True, "their": True}
_RELATIVE_SUBJECT = wordset(
    "other another such both each same similar second third next last latter additional further remaining resulting one some others"
)


def is_asserted(sentence: ParsedSentence, following: ParsedSentence | None) -> bool:
    """False for what is asked, supposed, quoted, once believed, or denied by the next sentence."""
    text = sentence.parse.text
    refuted = (
        following is not None and following.block is sentence.block and _REFUTES.search(following.parse.text)
    )
    return not (
        sentence.block.form == "quote"
        or text.rstrip('”")').endswith("?")
        or text.startswith(("“", '"', "("))
        or _NOT_ASSERTED.search(text)
        or refuted
    )


def points_outside(words: Sequence[Word], *, earlier: Sequence[Word] = ()) -> bool:
    """Whether a pronoun or a word such as "this" needs something that is not among these or `earlier`."""
    for position, word in enumerate(words):
        nouns = [
            noun
            for noun in (*earlier, *words[:position])
            if noun.is_noun or noun.lower in ("one", "someone", "those")
        ]
        following = words[position + 1].lower if position + 1 < len(words) else ""
        if word.lower in _POINTS_BACK and word.tag != "IN":
            return True
        if (
            word.lower in ("that", "those", "such")
            and word.dep in ("det", "predet", "amod")
            and following != "as"
        ):
            return True
        if word.lower in _ANTECEDENT_NUMBER:
            plural = _ANTECEDENT_NUMBER[word.lower]
            if not any(
                noun.is_plural == plural
                or (plural and noun.lemma in ("person", "individual", "someone", "one", "child"))
                for noun in nouns
            ):
                return True
        if word.lower in ("he", "him", "his", "she", "her") and not any(not noun.is_plural for noun in nouns):
            return True
    return False


def statement(sentence: ParsedSentence) -> str | None:
    """The sentence without its opener, if it is a whole statement that a reader could meet alone."""
    parse = sentence.parse
    text = parse.text
    opener = _OPENER.match(text)
    words = [word for word in parse.words if word.start >= (opener.end() if opener else 0)]
    clauses = list(main_clauses(parse))
    subject = clauses[0].child(*SUBJECTS) if clauses else None
    if (
        subject is None
        or not text.endswith((".", ".”"))
        or not 4 <= len(text.split()) <= 50
        or text[0].islower()
        and text.split()[0].islower()
        or text.count("(") != text.count(")")
        or text.count("“") != text.count("”")
        or POINTER.search(text, words[0].start if words else 0)
        or _EXAMPLE.search(text)
        or any(word.lower in _PERSONAL and word.tag.startswith("PRP") for word in words)
        or any(word.lower == "would" for word in clauses[0].having("aux"))
        or points_outside(words)
        or not _names_its_subject(sentence, subject)
    ):
        return None
    return capitalise(_INSERT.sub("", text[words[0].start :]))


def _names_its_subject(sentence: ParsedSentence, subject: Word) -> bool:
    """False for "the process", "other researchers" or "both", which lean on what came before."""
    modifiers = {child.lower for child in subject.having("det", "amod", "nummod", "predet")}
    if subject.tag in ("PRP", "DT", "CD", "JJ") or (modifiers | {subject.lower}) & (
        _RELATIVE_SUBJECT - {"some", "each"}
    ):
        return False
    if sentence.mention_at(subject) or subject.tag.startswith("NNP") or "the" not in modifiers:
        return True
    return is_restricted(subject) or any(
        word.tag.startswith("NNP") or sentence.mention_at(word) for word in subject.subtree()
    )
