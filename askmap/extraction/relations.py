"""What a clause says of its subject: the is-a, adjective, preposition and predicate extractors."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from askmap.core.parse import Parse, Word
from askmap.core.records import Relation, Sign
from askmap.core.text import is_balanced, stems, wordset
from askmap.extraction.claims import Claim
from askmap.extraction.kinds import NOT_PARTS, kind_of
from askmap.extraction.predicates import UNLISTED, mapping_of
from askmap.extraction.qualifiers import HEDGES, MODALS, is_negated
from askmap.extraction.standalone import leans, points_outside
from askmap.extraction.syntax import SUBJECTS, is_passive, is_past, named_by, phrase_end

_PARTS = wordset("part component layer nucleus membrane wall organ cell chamber branch member unit element stage")
_FILLERS = wordset("no not also then thus therefore actually now")
_CONNECTIVES = wordset("actually finally similarly additionally consequently subsequently only simply really")
_TAKES_PLACE = wordset("occur happen arise develop result exist begin")
_IS_THERE = wordset("occur happen take live grow form make produce store synthesize embed exist develop reside thrive")
_PEOPLE_DID = wordset("demand release follow contain rely raise stop limit contribute")
_FINITE = wordset("VBZ VBP VBD MD")
_NOT_RAISED = wordset("money fund revenue question concern issue child crop animal army")
_MADE_OF = ("made of", "made up of", "composed of", "comprised of", "divided into", "subdivided into")
_ADJUNCTS: dict[str, Relation] = {
    "ARGM-LOC": "location",
    "ARGM-PRP": "purpose",
    "ARGM-MNR": "manner",
    "ARGM-DIR": "direction",
    "ARGM-EXT": "extent",
}
_PREPOSITIONS: dict[str, Relation] = {
    "during": "during",
    "before": "before",
    "after": "after",
    **dict.fromkeys(["inside", "within", "beneath", "behind", "near", "underneath"], "location"),
}
_CHANGE = re.compile(
    r"(?:an? |the )?(?:(?P<up>(?:increase|rise)s? in|increased|higher|greater|elevated)"
    r"|(?:decrease|drop|reduction|decline)s? in|decreased|reduced|lower) "
)
_MAX_WORDS = 36


def read_predicate(parse: Parse, verb: Word, subject: Word, terms: Collection[Word] = ()) -> Iterator[Claim]:
    """The claims, still without their start and qualifier. `terms` are the heads of the sentence's key terms."""
    words = complement(parse, verb)
    if not words or len(words) > _MAX_WORDS or leans(parse, words, earlier=[subject]):
        return
    if not is_whole(parse, words) or _is_misread(parse, verb, words):
        return
    negated = is_negated(verb, subject) or parse.words[words[0].index - 1].lower in ("no", "not")
    found = (
        _copular(parse, verb, words, negated=negated)
        if verb.lemma == "be"
        else _verbal(parse, verb, subject, words, terms)
    )
    for claim in found:
        if claim.relation != "has-consequence" or not _recalls_its_object(parse, verb, words, terms):
            # The relation "not" is its own denial.
            yield replace(claim, negated=negated and claim.relation != "not")


def _is_misread(parse: Parse, verb: Word, words: list[Word]) -> bool:
    """Signs that the parser has misread the clause, or that the words leave out what they need."""
    helpers = {word.lemma for word in verb.having("aux")}
    rest = parse.words[words[-1].index + 1 :]
    swallows_a_subject = bool(rest) and rest[0].tag in _FINITE and verb.dep not in ("relcl", "acl")
    return (
        "to" in helpers
        or (verb.tag == "VBG" and helpers == {"have"})
        or swallows_a_subject
        or bool(re.fullmatch(r"[^,]*, and \w+|.*\b(very much|such|so)", parse.cover(words)))
        or any(word.lower in ("except", "save") for word in rest)
        # "Them" can hardly be the subject, and a lone capital is a label in a figure.
        or any(word.lower == "them" and points_outside(words[: place + 1]) for place, word in enumerate(words))
        or any(re.fullmatch(r"[B-HJ-Z]\.?", word.text) and word.dep == "pobj" and not word.children for word in words)
        or any(word.lower == "both" and word.dep == "det" for word in words)
    )


def _recalls_its_object(parse: Parse, verb: Word, words: list[Word], terms: Collection[Word]) -> bool:
    """ "Reduces the resistance" does not say of what."""
    noun = verb.child("dobj")
    is_bare = noun is not None and noun is words[-1] and not noun.child("compound") and noun not in terms
    return is_bare and words[0].lower == "the" and words[-1].tag == "NN"


def is_whole(parse: Parse, words: list[Word]) -> bool:
    """False where the words say nothing, or stop in the middle of a phrase."""
    text, last = parse.cover(words), words[-1]
    lost = [
        child
        for word in words
        for child in word.having("dobj", "pobj", "pcomp", "attr", "acomp", "ccomp", "xcomp")
        if child.index > last.index
    ]
    # A clause that opens inside the words, and whose verb lies beyond them.
    lost += [word for word in words if word.dep in (*SUBJECTS, "mark") and word.head and word.head.index > last.index]
    unnamed = last.lower in ("one", "ones", "others", "another") and last.dep in ("dobj", "attr")
    return (
        is_balanced(text) and bool(stems(text)) and last.tag not in ("IN", "TO", "CC", "DT") and not (lost or unnamed)
    )


def complement(parse: Parse, verb: Word) -> list[Word]:
    """The words after the verb, up to its next clause. "Occurs when ..." keeps that clause, which is all it says."""
    words = parse.words[verb.index + 1 : phrase_end(parse, verb.index, verb)]
    if verb.dep in ("advcl", "relcl", "acl"):
        # The main clause resumes at a verb after a comma, wherever the parser hangs that verb.
        resumed = (word.index - 2 for word in words if word.tag in _FINITE and parse.words[word.index - 1].text == ",")
        words = [word for last in [next(resumed, verb.subtree()[-1].index)] for word in words if word.index <= last]
    following = parse.words[verb.index + 1 + len(words) :]
    clause = next((child for child in verb.having("advcl") if following and child.subtree()[0] is following[0]), None)
    if clause and ((not words and verb.lemma in _TAKES_PLACE) or following[0].tag == "TO"):
        words = parse.words[verb.index + 1 : phrase_end(parse, clause.index, clause if words else None)]
    elif following and following[0].text == ":" and _announces(words):
        words = parse.words[verb.index + 1 : -1]
    while words and (words[0].lower in _FILLERS or words[0].lower in HEDGES):
        words = words[1:]
    cut_short = any(
        child not in words for child in verb.having("dobj", "attr", "acomp", "xcomp") if child.index > verb.index
    )
    return [] if cut_short or not words or words[0].text == "," else words


def _announces(words: list[Word]) -> bool:
    """ "Has two parts:" needs the list that follows."""
    return not words or any(word.tag == "CD" or word.lower in ("following", "several", "follows") for word in words)


def span(parse: Parse, verb: Word, words: list[Word]) -> str:
    """The verb with its words. Modals and denials are left to the qualifier and the polarity."""
    from lemminflect import getInflection

    helpers = [
        word for word in verb.having("aux", "auxpass") if word.lower not in MODALS and word.lemma not in ("do", "to")
    ]
    first, *rest = [*helpers, verb]
    support = next((word for word in verb.having("aux") if word.lemma == "do"), None)
    if first.tag == "VBG" or (support and support.tag != "VBP"):
        in_past = is_past(verb) or (first.tag == "VBG" and verb.head is not None and is_past(verb.head))
        opening = getInflection(first.lemma, "VBD" if in_past else "VBZ")[0]
    elif first.tag == "VBN" and is_passive(verb):
        shared = verb.head.child("auxpass") if verb.head and verb.dep == "conj" else None
        told = verb.head.head if verb.dep == "acl" and verb.head else None
        opening = f"{shared.lower if shared else 'was' if told and is_past(told) else 'is'} {first.lower}"
    else:
        opening = first.lower
    # "Negatively" and "apparently" change what is said.
    adverbs = [
        word
        for word in verb.having("advmod")
        if word.index == verb.index - 1 and word.lower.endswith("ly") and word.lower not in HEDGES | _CONNECTIVES
    ]
    *leading, main = [opening, *(word.text for word in rest)]
    if " " in main:
        *leading, main = main.split()
    return " ".join([*leading, *(parse.cover(word.subtree()) for word in adverbs), main, parse.cover(words)])


def _copular(parse: Parse, verb: Word, words: list[Word], *, negated: bool) -> Iterator[Claim]:
    attribute, adjective, end = verb.child("attr"), verb.child("acomp"), parse.cover(words)
    if attribute and (attribute.is_noun or (attribute.lower == "one" and attribute.children)):
        kind = kind_of(parse, attribute)
        if kind is None:
            yield Claim("", "has-property", span(parse, verb, words), "is-a")
        else:
            yield Claim("", "not", end, "is-a") if negated else Claim("", "is-a", kind, "is-a")
    elif end.startswith("responsible for "):
        yield Claim("", "function", end, "adjective")
    elif end.startswith(("different from ", "distinct from ")):
        yield Claim("", "contrast", end, "adjective")
    elif is_past(verb) and len(stems(end)) < 3:
        # "Was silent" and "was ready" tell of a moment, which the fact would not name.
        return
    elif adjective and adjective.tag.startswith("JJ"):
        yield Claim("", "has-property", end, "adjective")
    elif words[0].lower in _PREPOSITIONS:
        yield Claim("", _PREPOSITIONS[words[0].lower], end, "preposition")


def role_of(verb: Word, word: Word) -> str | None:
    """The labeller names an argument by its main word, which may lie inside the phrase that `word` heads."""
    inside = word.subtree() if word.dep in ("prep", "agent") else [word]
    roles = [role for role, argument in verb.arguments if argument in inside and not role.startswith(("R-", "C-"))]
    return roles[0] if roles else None


def _verbal(parse: Parse, verb: Word, subject: Word, words: list[Word], terms: Collection[Word]) -> Iterator[Claim]:
    mapping, whole, text = mapping_of(verb), span(parse, verb, words), parse.cover(words)
    role, direct = role_of(verb, subject), verb.child("dobj")
    if named_by(subject) and verb.dep == "relcl":
        # In "a school called X, which ...", the labeller takes the school for the doer.
        role = role or next((name[2:] for name, _ in verb.arguments if name.startswith("R-ARG")), None)
    # The labeller confuses "results from" with "results in".
    if (verb.lower, words[0].lower) == ("defined", "by") or (verb.lemma == "result" and words[0].lower != "in"):
        mapping = UNLISTED
    # Where the labeller and the parser disagree on whose verb it is, one of them has misread the sentence.
    if mapping.relation is None or role is None or "ARGM" in role or (verb.lower == "known" and words[0].lower == "as"):
        return
    if made_of := next((link for link in _MADE_OF if f"{verb.lower} {text}".startswith(f"{link} ")), None):
        yield Claim("", "has-part", f"{verb.lower} {text}"[len(made_of) + 1 :], "predicate")
    elif verb.lemma in ("have", "possess") and direct and _is_part(direct, terms) and not is_past(verb):
        yield Claim("", "has-part", text, "predicate")
    elif verb.lemma == "give" and text.startswith("rise to "):
        yield Claim("", "produce", text.removeprefix("rise to "), "predicate")
    elif is_past(verb) and verb.lemma in _PEOPLE_DID and words[0].lower not in ("to", "by"):
        yield Claim("", "has-property", whole, "predicate")
    elif mapping.end != "span" and role == mapping.start and _opens(verb, mapping.end, words) and not is_passive(verb):
        end = parse.cover(words[1:] if words[0].dep == "prep" else words)
        relation = _of_list(subject) if verb.lemma == "include" else mapping.relation
        yield Claim("", relation, end, "predicate", sign=sign_of(end) if relation == "has-consequence" else None)
    elif verb.lemma == "follow" and words[0].lower == "by":
        yield Claim("", "before", parse.cover(words[1:]), "predicate")
    elif mapping.end == "span" and mapping != UNLISTED and _fits(mapping.relation, verb, role, mapping.start):
        yield Claim("", mapping.relation, whole, "predicate", sign=mapping.sign)
    elif adjunct := _by_adjunct(verb, words):
        yield Claim("", adjunct, whole, "preposition")
    else:
        able = any(word.lower in ("can", "may", "might", "could") for word in verb.having("aux"))
        yield Claim("", "possibility" if able else "has-property", whole, "predicate")


def _is_part(noun: Word, terms: Collection[Word]) -> bool:
    """What a thing "has" is a part only if it is counted, or is itself a key term."""
    return noun.lemma not in NOT_PARTS and bool(
        (noun in terms and (noun.is_plural or noun.child("det"))) or noun.child("nummod") or noun.lemma in _PARTS
    )


def _of_list(subject: Word) -> Relation:
    """ "Lipids include fats and waxes" gives examples; "the brain includes the pons" a part."""
    return "example" if subject.is_plural else "has-part"


def sign_of(effect: str) -> Sign | None:
    """The sign of an effect such as "a decrease in appetite". A list of effects has none."""
    found = _CHANGE.match(effect)
    return None if found is None or " and " in effect else "raises" if found["up"] else "lowers"


def _opens(verb: Word, role: str, words: list[Word]) -> bool:
    """Whether the argument with this role comes straight after the verb."""
    first = next((child for child in verb.children if words[0] in child.subtree()), None)
    return first is not None and (role_of(verb, first) == role or first.dep == "ccomp")


def _fits(relation: Relation, verb: Word, role: str, start: str) -> bool:
    """Places, links and changes hold of a subject in any role. "The pressure increases" is no cause, though."""
    # What a person or a people once did is no job, place or link of theirs.
    if is_past(verb) and relation not in ("has-consequence", "enable", "purpose", "before"):
        return False
    if relation in ("location", "connect", "combine", "direction", "convert", "extent", "contrast"):
        return True
    direct = verb.child("dobj")
    acts = bool(verb.child("dobj", "ccomp", "xcomp")) or verb.lemma in ("contribute", "interfere", "aid", "assist")
    # "Raised money" and "increased its demands" are deeds, not effects.
    if relation == "has-consequence" and direct:
        is_own = any(word.tag == "PRP$" and word.lower not in ("our", "your") for word in direct.children)
        acts = not is_own and not (verb.lemma == "raise" and direct.lemma in _NOT_RAISED)
        acts = acts and verb.lemma not in ("contribute", "make")
    return not is_passive(verb) and (relation != "has-consequence" or (acts and role == start))


def _by_adjunct(verb: Word, words: list[Word]) -> Relation | None:
    """ "Is made in the liver" is a location: the verb says little, and the phrase after it the rest."""
    first = next((child for child in verb.children if words[0] in child.subtree()), None)
    if first is None or first.dep not in ("prep", "advcl", "xcomp") or (verb.child("dobj") and verb.lemma != "take"):
        return None
    if verb.lower == "used" and words[0].lower in ("to", "for"):
        return "purpose"
    if verb.lower == "found" and is_passive(verb) and words[0].lower in ("in", "on", "at", "throughout"):
        return "location"
    relation = _PREPOSITIONS.get(words[0].lower) or _ADJUNCTS.get(role_of(verb, first) or "")
    # "Occurs in adults" and "fails in three ways" name no place, and "is used with X" no manner.
    if relation == "location" and verb.lemma not in _IS_THERE:
        return None
    return None if relation == "manner" and words[0].lower not in ("by", "through", "via") else relation
