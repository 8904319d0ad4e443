"""Cut a simple clause into the pieces that a template needs."""

from askmap.core.parse import Parse, Word
from askmap.core.records import NO_WORDING, Wording
from askmap.extraction.claims import Claim
from askmap.extraction.complements import complement
from askmap.extraction.qualifiers import HEDGES, qualifier
from askmap.extraction.sentences import Mention
from askmap.extraction.syntax import uncapitalised


def wording_of(parse: Parse, verb: Word, subject: Mention, claim: Claim) -> Wording:
    """Empty unless the clause is just subject, verb and object, so that a question can keep all of it."""
    if claim.relation == "is-a" or subject.head.head is not verb or verb.child("advcl", "neg", "conj"):
        return NO_WORDING
    if any(child.index < verb.index and qualifier(parse, verb, None) for child in verb.having("prep")):
        return NO_WORDING
    auxiliaries = verb.having("aux", "auxpass")
    first = min([verb, *auxiliaries], key=lambda word: word.index)
    noun = [word for word in subject.head.subtree() if word.start < subject.end]
    if subject.head.child("prep", "relcl", "conj") or first.index < subject.head.index:
        return NO_WORDING
    words = complement(parse, verb)
    # The preposition of "consists of" goes with the verb.
    while len(words) > 1 and words[0].dep in ("prep", "prt", "agent"):
        words = words[1:]
    hedges = [child.lower for child in verb.children if child.lower in HEDGES and child.index < first.index]
    tail = [word.text for word in parse.words[first.index + 1 : words[0].index] if word.lower != "also"]
    if auxiliaries or verb.lemma == "be":
        auxiliary, bare = first.text, [*hedges, *tail]
    else:
        auxiliary, bare = {"VBZ": "does", "VBD": "did"}.get(verb.tag, "do"), [*hedges, verb.lemma, *tail]
    finite = " ".join([*hedges, first.text, *tail])
    return Wording(uncapitalised(parse, noun), auxiliary, " ".join(bare), finite, parse.cover(words))
