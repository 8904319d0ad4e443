"""What a clause says of its subject: the is-a, adjective, preposition and predicate extractors."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from askmap.core.parse import Parse, Word
from askmap.core.records import Relation, Sign
from askmap.core.text import stems, wordset
from askmap.extraction.claims import Claim
from askmap.extraction.complements import complement, is_misread, is_whole, span
from askmap.extraction.kinds import NOT_PARTS, kind_of
from askmap.extraction.predicates import UNLISTED, mapping_of
from askmap.extraction.qualifiers import is_negated
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import SUBJECTS, is_passive, is_past, named_by

_PARTS = wordset("part component layer nucleus membrane wall organ cell chamber branch member unit element stage")
_IS_THERE = wordset("occur happen take live grow form make produce store synthesize embed exist develop reside thrive")
_PEOPLE_DID = wordset("demand release follow contain rely raise stop limit contribute make promote kill authorize")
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
    # In "feed on plants and speed their decay", "their" is not the subject's.
    earlier = [] if verb.dep == "conj" and not verb.child(*SUBJECTS) else [subject]
    if not words or len(words) > _MAX_WORDS or leans(parse, words, earlier=earlier):
        return
    if not is_whole(parse, words) or is_misread(parse, verb, words):
        return
    negated = is_negated(verb, subject) or parse.words[words[0].index - 1].lower in ("no", "not")
    found = (
        _copular(parse, verb, words, negated=negated)
        if verb.lemma == "be"
        else _verbal(parse, verb, subject, words, terms)
    )
    for claim in found:
        needs_its_object = claim.relation == "has-consequence" or _is_told(verb)
        if not (needs_its_object and _recalls_its_object(verb, words, terms)):
            # The relation "not" is its own denial.
            yield replace(claim, negated=negated and claim.relation != "not")


def _recalls_its_object(verb: Word, words: list[Word], terms: Collection[Word]) -> bool:
    """ "Reduces the resistance" does not say of what, nor "opposed the tax" which."""
    noun = verb.child("dobj")
    is_bare = noun is not None and noun is words[-1] and not noun.child("compound") and noun not in terms
    return is_bare and words[0].lower == "the" and words[-1].tag == "NN"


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


def _subject_role(verb: Word, subject: Word) -> str | None:
    """None where the labeller gives the verb to another noun, or takes it for no verb."""
    if role := role_of(verb, subject):
        return role
    if named_by(subject) and verb.dep == "relcl":
        # In "a school called X, which ...", the labeller takes the school for the doer.
        return next((name[2:] for name, _ in verb.arguments if name.startswith("R-ARG")), None)
    before = [(role, word) for role, word in verb.arguments if word.index < verb.index and "ARGM" not in role]
    if subject.head is not verb or not verb.sense or any(word not in subject.subtree() for _, word in before):
        return None
    return before[0][0] if before else "ARG1" if is_passive(verb) else "ARG0"


def _verbal(parse: Parse, verb: Word, subject: Word, words: list[Word], terms: Collection[Word]) -> Iterator[Claim]:
    mapping, whole, text = mapping_of(verb), span(parse, verb, words), parse.cover(words)
    role, direct = _subject_role(verb, subject), verb.child("dobj")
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
    elif _is_told(verb) and verb.lemma in _PEOPLE_DID and words[0].lower not in ("to", "by"):
        yield Claim("", "has-property", whole, "predicate")
    elif mapping.end != "span" and role == mapping.start and _opens(verb, mapping.end, words) and not is_passive(verb):
        end = parse.cover(
            words[1:] if words[0].dep == "prep" or (verb.lemma, words[0].lower) == ("lead", "to") else words
        )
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


def _is_told(verb: Word) -> bool:
    return is_past(verb) or (verb.tag == "VBG" and verb.head is not None and is_past(verb.head))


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
    if relation == "convert":
        return any(child.dep == "dobj" or child.lower in ("into", "to") for child in verb.children)
    if relation in ("location", "connect", "combine", "direction", "extent", "contrast"):
        return True
    direct = verb.child("dobj")
    acts = bool(verb.child("dobj", "ccomp", "xcomp")) or verb.lemma in ("contribute", "interfere", "aid", "assist")
    # "Raised money" and "increased its demands" are deeds, not effects.
    if relation == "has-consequence" and direct:
        is_own = any(word.tag == "PRP$" and word.lower not in ("our", "your") for word in direct.children)
        is_own |= direct.lower.endswith(("self", "selves"))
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
