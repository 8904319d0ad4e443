"""Facts about a key term that is not its clause's subject, and contrasts between two subjects."""

from collections.abc import Iterable, Iterator

from askmap.core.parse import Parse, Word
from askmap.core.records import Relation
from askmap.core.text import wordset
from askmap.core.word_forms import inflect
from askmap.extraction.claims import Claim, joined, not_in
from askmap.extraction.clauses import Clause, clause_text
from askmap.extraction.complements import complement, is_whole
from askmap.extraction.definitions import is_whole_phrase
from askmap.extraction.predicates import mapping_of
from askmap.extraction.qualifiers import is_connective, is_negated, qualifier
from askmap.extraction.relations import role_of, sign_of
from askmap.extraction.sentences import Mention, ParsedSentence
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import SUBJECTS, is_passive, is_past, is_restricted, uncapitalised

_ASPECTS: dict[str, Relation] = {
    **dict.fromkeys(["function", "role", "job"], "function"),
    **dict.fromkeys(["purpose", "goal", "aim", "objective"], "purpose"),
    **dict.fromkeys(["example"], "example"),
    **dict.fromkeys(["result", "effect", "consequence", "outcome"], "has-consequence"),
    **dict.fromkeys(["symptom", "characteristic", "feature", "hallmark"], "has-property"),
    **dict.fromkeys(["component", "part", "stage", "phase", "element"], "has-part"),
}
_FRAMES: dict[str, Relation] = {"during": "during", **dict.fromkeys(["in", "under", "to", "with"], "has-property")}
_BEARERS = wordset("people person individual child patient organism member researcher supporter proponent adherent")
_NO_PASSIVE = wordset("have be become lack involve include mean get like resemble want experience")


def find_links(sentence: ParsedSentence, clause: Clause) -> Iterator[Claim]:
    for find in (_causes, _aspects, _frames, _bearers, _objects, _contrasts) if sentence.mentions else ():
        yield from find(sentence, clause)


def links_need_roles(sentence: ParsedSentence, clauses: Iterable[Clause]) -> bool:
    """Whether a key term stands where only its role tells what is said of it: by a verb, or under a noun."""
    for verb in (clause.verb for clause in clauses):
        if _term_under(sentence, _source_of(verb)) or any(map(sentence.mention_at, verb.having("dobj"))):
            return True
    above = {word for mention in sentence.mentions for word in mention.head.ancestors() if word.is_noun}
    return any(_phrase(sentence, noun) for noun in above)


def _source_of(verb: Word) -> Word | None:
    return verb.child("agent") or next((word for word in verb.having("prep") if word.lower == "from"), None)


def _term_under(sentence: ParsedSentence, link: Word | None) -> Mention | None:
    """The key term that is the whole object of this preposition."""
    noun = link.child("pobj") if link else None
    mention = sentence.mention_at(noun) if noun and not noun.child("conj") else None
    if not mention or not is_whole_phrase(mention) or is_restricted(mention.head):
        return None
    # "The fermentation" and "a gene" are single cases.
    is_one = mention.head.child("det") and mention.head.tag != "NNP" and mention.head.start == mention.start
    return None if is_one and not mention.bold else mention


def _phrase(sentence: ParsedSentence, noun: Word) -> str | None:
    """The noun's phrase, less its asides, if it says what it means."""
    asides = [child.subtree()[0].index for child in noun.having("appos", "punct") if child.index > noun.index]
    words = [word for word in noun.subtree() if word.index < min(asides, default=len(sentence.parse.words))]
    recalled = (
        [child.lower for child in noun.children] == ["the"] and noun.tag != "NNP" and not sentence.mention_at(noun)
    )
    if not noun.is_noun or recalled or noun.child("conj") or leans(sentence.parse, words):
        return None
    return uncapitalised(sentence.parse, words).rstrip(", ")


def _limits(sentence: ParsedSentence, clause: Clause, mention: Mention | None = None) -> str | None:
    return joined(*clause.limits, qualifier(sentence.parse, clause.verb, mention))


def _causes(sentence: ParsedSentence, clause: Clause) -> Iterator[Claim]:
    """ "Y is caused by X", "Y is produced by X" and "Y results from X"."""
    verb, link = clause.verb, _source_of(clause.verb)
    if not link or not (mention := _term_under(sentence, link)) or not (end := _phrase(sentence, clause.subject)):
        return
    if (mapping := mapping_of(verb)).relation not in ("has-consequence", "produce"):
        return
    roles = (role_of(verb, link), role_of(verb, clause.subject))
    if verb.lemma == "result" if link.lower == "from" else roles == (mapping.start, mapping.end):
        negated, sign = is_negated(verb, clause.subject), sign_of(end) if mapping.relation != "produce" else None
        yield Claim(mention.term, mapping.relation, end, "predicate", negated, _limits(sentence, clause), sign)


def _aspects(sentence: ParsedSentence, clause: Clause) -> Iterator[Claim]:
    """ "The function of X is to ...", "Symptoms of X include ..."."""
    verb, subject = clause.verb, clause.subject
    mention = _term_under(sentence, next((word for word in subject.having("prep") if word.lower == "of"), None))
    words = complement(sentence.parse, verb) if verb.lemma in ("be", "include") else []
    if not mention or subject.lemma not in _ASPECTS or not words or verb.child("acomp", "neg", "prep"):
        return
    if is_whole(sentence.parse, words) and not leans(sentence.parse, words, earlier=[mention.head]):
        end = sentence.parse.cover(words)
        yield Claim(mention.term, _ASPECTS[subject.lemma], end, "preposition", qualifier=_limits(sentence, clause))


def _frames(sentence: ParsedSentence, clause: Clause) -> Iterator[Claim]:
    """ "During X, ..." and "In X, ..." say what happens in X."""
    parse, verb = sentence.parse, clause.verb
    openers = [word for word in verb.having("prep") if word.index < clause.subject.index]
    link = (openers[0].child("prep") if openers[0].lower == "according" else openers[0]) if len(openers) == 1 else None
    mention = _term_under(sentence, link)
    if not link or not mention or link.lower not in _FRAMES or is_connective(parse.cover(link.subtree())):
        return
    # "In the cell, ..." may tell of one cell, and "According to Smith, ..." says nothing of Smith.
    is_common = not mention.head.child("det") and not mention.head.tag.startswith("NNP")
    fits = {"during": True, "in": is_common, "under": True, "to": link is not openers[0] and mention.head.tag == "NN"}
    conditions = [word for word in verb.having("advcl") if word.index < verb.index]
    if (mention.bold or fits.get(link.lower)) and not conditions and (text := _whole_clause(parse, clause)):
        others = (qualifier(parse, verb, None, modal=False) or "").partition("; ")[2]
        limit = joined(*clause.limits, *not_in(text, others))
        yield Claim(mention.term, _FRAMES[link.lower], text, "preposition", qualifier=limit)


def _whole_clause(parse: Parse, clause: Clause) -> str | None:
    verb, words = clause.verb, complement(parse, clause.verb)
    is_complete = is_whole(parse, words) if words else is_passive(verb) or verb.index == len(parse.words) - 2
    relative = any(child.lower in ("other", "another", "both", "same", "second") for child in clause.subject.children)
    return clause_text(parse, verb, clause.subject) if is_complete and not relative else None


def _bearers(sentence: ParsedSentence, clause: Clause) -> Iterator[Claim]:
    """ "People with X ..." and "X plants ..." tell of X through those who have it."""
    subject = clause.subject
    links = [word for word in subject.having("prep") if word.lower in ("with", "of", "in")]
    mentions = [_term_under(sentence, link) for link in links if subject.lemma in _BEARERS]
    modifiers = [sentence.mention_at(word) for word in subject.having("amod", "compound") if not word.child("conj")]
    mentions += [mention for mention in modifiers if mention and mention.bold and not subject.child("conj")]
    text = _whole_clause(sentence.parse, clause) if any(mentions) else None
    for mention in mentions:
        if mention and text:
            limit = joined(*clause.limits, *not_in(text, qualifier(sentence.parse, clause.verb, None, modal=False)))
            yield Claim(mention.term, "has-property", text, "preposition", qualifier=limit)


def _objects(sentence: ParsedSentence, clause: Clause) -> Iterator[Claim]:
    """A term that is introduced as an object: "The liver makes **bile**" says that bile is made by the liver."""
    verb, direct = clause.verb, clause.verb.child("dobj")
    mention = sentence.mention_at(direct) if direct else None
    doer = _phrase(sentence, clause.subject) if mention else None
    if not (mention and doer and is_whole_phrase(mention, in_list=True)) or is_passive(verb):
        return
    # A doer that is a key term has this fact already.
    if sentence.mention_at(clause.subject):
        return
    # History tells what was done to a law or a place: "Congress passed the Stamp Act".
    is_named = is_past(verb) and mention.head.tag == "NNP" and mention.head.child("det") is not None
    if not (mention.bold or is_named) or verb.child("dative", "oprd") or mention.head.child("conj"):
        return
    rest = [word for word in complement(sentence.parse, verb) if word.index > mention.head.subtree()[-1].index]
    if verb.lemma in _NO_PASSIVE or not mapping_of(verb).relation or verb.child("prt") or leans(sentence.parse, rest):
        return
    # In "gave the city a harbour", the city is not what was given.
    if rest and (rest[0].tag in ("DT", "PRP$", "CD", "JJ") or rest[0].is_noun):
        return
    if rest and (rest[0].tag not in ("IN", "TO") or not is_whole(sentence.parse, rest)):
        rest = []
    if role_of(verb, clause.subject) == "ARG0" and not is_negated(verb, clause.subject):
        passive = f"{'was' if is_past(verb) else 'is'} {inflect(verb.lemma, 'VBN')} by {doer}"
        end = f"{passive} {sentence.parse.cover(rest)}".strip()
        yield Claim(mention.term, "has-property", end, "predicate", qualifier=_limits(sentence, clause))


def _contrasts(sentence: ParsedSentence, clause: Clause) -> Iterator[Claim]:
    """ "Unlike Y, X ..." and "X ..., whereas Y ..." set two things against each other."""
    verb, subject = clause.verb, clause.subject
    links = [word for word in (*verb.having("prep"), *subject.having("prep")) if word.lower == "unlike"]
    others = [noun for link in links for noun in link.having("pobj")]
    for child in verb.having("advcl"):
        others += child.having(*SUBJECTS) if any(word.lower == "whereas" for word in child.having("mark")) else []
    for other in others:
        for one, two in ((subject, other), (other, subject)):
            mention, end = sentence.mention_at(one), _phrase(sentence, two)
            is_simple = not is_restricted(two) and two.lower not in ("others", "one", "ones")
            if mention and end and is_simple and is_whole_phrase(mention, in_list=True) and not one.child("conj"):
                yield Claim(mention.term, "contrast", end, "preposition", qualifier=joined(*clause.limits))


def find_nominals(sentence: ParsedSentence) -> Iterator[Claim]:
    """A noun can be a predicate too: "the liver's production of bile"."""
    for noun in sentence.parse.words:
        if noun.is_noun and noun.sense and len(noun.arguments) > 1:
            mention = next((sentence.mention_at(word) for role, word in noun.arguments if role == "ARG0"), None)
            is_inside = mention and mention.head is not noun and mention.head in noun.subtree()
            if mention and is_inside and (end := _phrase(sentence, noun)):
                yield Claim(mention.term, "has-property", end, "nominal")
