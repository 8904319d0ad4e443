"""The causal links of a sentence. Unlike a fact, a link need not start at a key term, so a chain can start anywhere."""

from collections.abc import Iterator

from askmap.core.parse import Parse, Word
from askmap.core.records import Link, Sign
from askmap.core.text import is_balanced, wordset
from askmap.extraction.qualifiers import is_negated, qualifier
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import is_passive, main_clauses, phrase_end, uncapitalised

_BRINGS_ABOUT = wordset("cause trigger produce create generate spark provoke induce prompt fuel elicit")
_WITH_PREPOSITION = {"lead": "to", "contribute": "to", "result": "in"}
_SIGNS: dict[str, Sign] = {
    **dict.fromkeys(wordset("increase raise stimulate promote boost activate strengthen improve encourage"), "raises"),
    **dict.fromkeys(wordset("decrease lower reduce inhibit suppress weaken damage prevent impair slow"), "lowers"),
}
_MAX_WORDS = 14


def find_causes(parse: Parse) -> Iterator[Link]:
    """The link of the main clause, then that of a "which" clause straight after its effect."""
    verb = next(main_clauses(parse))
    subject = verb.child("nsubj", "csubj")
    if subject is None or not (found := _effect(parse, verb, subject)):
        return
    cause = [word for word in subject.subtree() if word.index < verb.index]
    limits = qualifier(parse, verb, None, modal=False) or ""
    condition = "; ".join(part for part in limits.split("; ") if part not in found[0])
    text = "" if [word.lower for word in cause] == ["this"] else uncapitalised(parse, cause).strip(", ")
    if len(cause) > _MAX_WORDS or subject.tag == "PRP" or "," in text:
        return
    yield Link(text, found[0], parse.cover(found[1]), _SIGNS.get(verb.lemma), condition)
    after = parse.words[found[1][-1].index + 1 :]
    if [word.lower for word in after[:2]] == [",", "which"] and after[1].dep == "nsubj" and after[1].head:
        further = _effect(parse, after[1].head, after[1])
        if further and not after[1].head.child("advcl"):
            yield Link("", further[0], parse.cover(further[1]), _SIGNS.get(after[1].head.lemma))


def _effect(parse: Parse, verb: Word, subject: Word) -> tuple[str, list[Word]] | None:
    """The verb with its modal, hedge and preposition, and the words of its effect."""
    preposition = next((word for word in verb.having("prep") if word.lower == _WITH_PREPOSITION.get(verb.lemma)), None)
    takes_object = (verb.lemma in _BRINGS_ABOUT or verb.lemma in _SIGNS) and verb.child("dobj", "ccomp")
    auxiliaries = [word for word in verb.having("aux") if word.lower != "will"]
    if not (preposition or takes_object) or is_passive(verb) or is_negated(verb, subject):
        return None
    last = preposition or verb
    if any(word.tag != "MD" for word in auxiliaries) or last.index > verb.index + 1 or verb.tag == "VBG":
        return None
    effect = parse.words[last.index + 1 : phrase_end(parse, last.index + 1, verb)]
    # In "results in some animals dying", the phrase may have been cut before its verb.
    if any(word.tag == "VBG" for word in parse.words[last.index + 1 + len(effect) :][:1]):
        return None
    if not effect or len(effect) > _MAX_WORDS or leans(parse, effect) or not is_balanced(parse.cover(effect)):
        return None
    hedges = [word for word in verb.having("advmod") if word.lower in ("often", "sometimes", "usually", "typically")]
    said = sorted({*verb.having("aux"), *hedges, verb, last}, key=lambda word: word.index)
    return " ".join(word.lower for word in said), effect
