"""Parts, properties, causes and kinds, from the verb of a clause whose subject is a key term."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from askmap.core.parse import Parse, Word
from askmap.core.records import NO_WORDING, Relation, Wording
from askmap.core.text import wordset
from askmap.extraction.qualifiers import HEDGES, is_negated, qualifier
from askmap.extraction.sentences import Mention, ParsedSentence
from askmap.extraction.standalone import points_outside
from askmap.extraction.syntax import is_restricted, main_clauses, phrase_end, subject_of, uncapitalised

# A verb's lemma with its preposition; "be" and the participle for a passive.
PREDICATES: dict[str, Relation] = {
    **dict.fromkeys(
        [
            "contain",
            "comprise",
            "consist of",
            "be composed of",
            "be made of",
            "be made up of",
            "be comprised of",
            "be divided into",
            "be subdivided into",
            "have",
            "possess",
            "lack",
        ],
        "has-part",
    ),
    **dict.fromkeys(
        ["be characterized by", "be characterised by", "be marked by", "be distinguished by"], "has-property"
    ),
    **dict.fromkeys(
        ["cause", "lead to", "result in", "trigger", "induce", "provoke", "give rise to", "bring about"],
        "has-consequence",
    ),
}
SIGNED_EFFECTS = wordset("""
    increase raise boost enhance promote stimulate strengthen accelerate improve activate decrease lower reduce
    inhibit suppress weaken slow impair damage prevent block disrupt
""")
"""These verbs stay in the fact's end, so that "lowers glucose" is never read as "causes glucose"."""

# "Has an effect" and "has a role" name no part.
_NOT_PARTS = wordset("""
    effect impact role influence ability capacity potential tendency advantage disadvantage benefit function purpose
    meaning history implication consequence power right chance time difficulty trouble problem reason origin root
    value property characteristic limitation use application place lot name goal interest success experience fact thing
""")
_PARTS = wordset("part component layer nucleus membrane wall organ cell chamber branch member unit element stage")
_KINDS = wordset("type kind form sort class variety example")


@dataclass(frozen=True)
class Claim:
    """A fact before it has an id. `start` is a term's id."""

    start: str
    relation: Relation
    end: str
    negated: bool = False
    qualifier: str | None = None
    wording: Wording = NO_WORDING


def find_claims(sentence: ParsedSentence) -> Iterator[Claim]:
    parse = sentence.parse
    for verb in main_clauses(parse):
        subject = subject_of(verb)
        mention = sentence.mention_at(subject) if subject else None
        if subject is None or mention is None or subject.child("conj") or points_outside(subject.subtree()):
            continue
        limit = qualifier(parse, verb, mention)
        for relation, end, negated, words in read_predicate(
            parse, verb, subject, [other.head for other in sentence.mentions]
        ):
            yield Claim(mention.term, relation, end, negated, limit, _wording(parse, verb, mention, words))
    yield from _passive_causes(sentence)


def read_predicate(
    parse: Parse, verb: Word, subject: Word, terms: Collection[Word] = ()
) -> Iterator[tuple[Relation, str, bool, list[Word]]]:
    """The relation that the verb states, its end, whether it is denied, and the words after the verb."""
    key, start = _predicate(parse, verb)
    words = parse.words[start : phrase_end(parse, start, verb)] if start < len(parse.words) - 1 else []
    negated = is_negated(verb, subject)
    while words and (words[0].lower in ("no", "not", "also") or words[0].lower in HEDGES):
        words = words[1:]
    if not words or len(words) > 30 or points_outside(words, earlier=[subject]):
        return
    end, direct = parse.cover(words), verb.child("dobj")
    if key == "be":
        attribute, adjective = verb.child("attr"), verb.child("acomp")
        if attribute in words and attribute and (kind := kind_of(parse, attribute)):
            yield "is-a", end if negated else kind, negated, []
        elif adjective in words and adjective and adjective.tag.startswith("JJ"):
            yield "has-property", end, negated, words
    elif key in SIGNED_EFFECTS and direct in words:
        yield ("has-consequence", f"{verb.lemma}s {end}".replace("sss ", "sses ", key.endswith("ss")), negated, words)
    elif key in PREDICATES and (
        " " in key or direct in words or (verb.child("ccomp") in words and PREDICATES[key] == "has-consequence")
    ):
        # What a thing "has" is a part only if it is counted, or is itself a key term.
        concrete = (
            direct is not None
            and direct.lemma not in _NOT_PARTS
            and (direct in terms or direct.child("nummod") or direct.lemma in _PARTS)
        )
        abstract = key in ("have", "possess", "lack") and not concrete
        yield "has-property" if abstract else PREDICATES[key], end, negated != (key == "lack"), words


def kind_of(parse: Parse, noun: Word) -> str | None:
    """The class in "a hormone that ..." or "a type of memory". None for "the study of", which names none."""
    of = next((child for child in noun.children if child.lower == "of"), None)
    if of is not None:
        inner = of.child("pobj")
        return kind_of(parse, inner) if inner and noun.lemma in _KINDS else None
    definite = any(child.lower == "the" for child in noun.children) and not is_restricted(noun)
    if not noun.is_noun or definite or noun.child("poss", "conj") or noun.lemma in _NOT_PARTS | _KINDS:
        return None
    modifiers = [
        word
        for child in noun.having("amod", "compound", "nmod")
        for word in child.subtree()
        if child.index < noun.index
    ]
    phrase = parse.cover([*modifiers, noun])
    return phrase.removesuffix(noun.text) + noun.lemma if noun.tag == "NNS" else phrase


def _predicate(parse: Parse, verb: Word) -> tuple[str, int]:
    """The verb as PREDICATES would list it, and the index of the word after it."""
    passive = verb.tag == "VBN" and (verb.child("auxpass") or not verb.child("aux"))
    key = f"be {verb.lower}" if passive else verb.lemma
    following = [word for word in parse.words[verb.index + 1 : verb.index + 4] if word.lower not in HEDGES]
    for count in (2, 1):
        longer = " ".join([key, *(word.lower for word in following[:count])])
        if longer in PREDICATES and len(following) >= count:
            return longer, following[count - 1].index + 1
    return key, verb.index + 1


def _wording(parse: Parse, verb: Word, subject: Mention, words: list[Word]) -> Wording:
    """Empty unless the clause is just subject, verb and object, so that a question can keep all of it."""
    if not words or subject.head.head is not verb or verb.child("advcl", "neg", "conj"):
        return NO_WORDING
    if any(child.index < verb.index and qualifier(parse, verb, None) for child in verb.having("prep")):
        return NO_WORDING
    auxiliaries = verb.having("aux", "auxpass")
    first = min([verb, *auxiliaries], key=lambda word: word.index)
    noun = [word for word in subject.head.subtree() if word.start < subject.end]
    if subject.head.child("prep", "relcl") or first.index < subject.head.index:
        return NO_WORDING
    hedges = [child.lower for child in verb.children if child.lower in HEDGES and child.index < first.index]
    tail = [word.text for word in parse.words[first.index + 1 : words[0].index] if word.lower != "also"]
    if auxiliaries or verb.lemma == "be":
        auxiliary, bare = first.text, [*hedges, *tail]
    else:
        auxiliary, bare = {"VBZ": "does", "VBD": "did"}.get(verb.tag, "do"), [*hedges, verb.lemma, *tail]
    finite = " ".join([*hedges, first.text, *tail])
    return Wording(uncapitalised(parse, noun), auxiliary, " ".join(bare), finite, parse.cover(words))


def _passive_causes(sentence: ParsedSentence) -> Iterator[Claim]:
    """ "Y is caused by X", where X is the key term."""
    parse = sentence.parse
    for verb in main_clauses(parse):
        agent, effect = verb.child("agent"), verb.child("nsubjpass")
        cause = agent.child("pobj") if agent and verb.lemma in ("cause", "trigger", "induce") else None
        mention = sentence.mention_at(cause) if cause and not cause.child("conj") else None
        points_back = effect and not is_restricted(effect) and any(word.lower == "the" for word in effect.children)
        if mention and effect and effect.is_noun and not points_back and not points_outside(effect.subtree()):
            end = uncapitalised(parse, effect.subtree()).rstrip(", ")
            yield Claim(mention.term, "has-consequence", end, is_negated(verb, effect), qualifier(parse, verb, mention))
