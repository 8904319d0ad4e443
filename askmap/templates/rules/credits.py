"""Ask who made, led or held a thing."""

import re
from collections.abc import Iterator
from dataclasses import replace

from askmap.core.leaks import leaked
from askmap.core.parse import Word
from askmap.core.records import Term
from askmap.core.text import stems, wordset
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import is_passive
from askmap.templates.rules.clauses import BareClause
from askmap.templates.rules.lines import LineWithTerms
from askmap.templates.rules.questions import RecallQuestion
from askmap.templates.rules.spans import phrase_of, trimmed_end

_MAKES = wordset("""
    developed coined founded proposed discovered invented introduced created established formulated devised designed
    pioneered originated wrote written published authored led organized commanded negotiated drafted launched
""")
_NAMES_IT = re.compile(r"(?:the (?:term|concept of|idea of|notion of|theory of|phrase) )[“\"]?")
_CALLED = re.compile(r".* (?:called|known as|termed|titled) ")
_HOLDS = wordset("believe propose argue suggest assert theorize hypothesize maintain claim conclude contend hold think")
CUE = re.compile(rf"[A-Z]\w+,? (?:\w+ )?(?:{'|'.join(sorted(_MAKES))}|\w+ that|was the)\b|ed by |, who |, an? \w+ ")
_ONE_OF_MANY = re.compile(
    r"\b(?:another|other|similar|one of|among|too|as well|instead|such an?|he|she|him|two|three)\b|[“\"]"
)
_PARTNERS = re.compile(r"\b(?:colleagues?|co-?workers|associates|others|team|along with|together|with (?:\w+ )?[A-Z])")
_LONGEST_DEED = 24


def ask_credit(line: LineWithTerms) -> Iterator[RecallQuestion]:
    """ "Who developed cognitive therapy?" """
    for verb in line.parse.words:
        if verb.lower in _MAKES and _is_asserted(verb):
            found = _by_whom(line, verb) if verb.child("agent") else _who_did(line, verb)
            if found:
                person, question, term = found
                yield from _for_person(person, question, f"credit {term.term}", term)
                return


def ask_who(line: LineWithTerms) -> Iterator[RecallQuestion]:
    """The sentence with "who" for its subject: "Who proposed that language is learned through reinforcement?" """
    clause = line.clause
    person = _person(line, clause.subject) if clause and line.sentence.statement else None
    if clause is None or person is None or person not in line.people.values() or not _is_asserted(clause.verb):
        return
    words, deed = clause.predicate, line.say(clause.predicate)
    own = [word for word in words if word.lower not in ("his", "her")]
    if len(stems(deed)) < 5 or len(deed.split()) > _LONGEST_DEED or leans(line.parse, own) or _ONE_OF_MANY.search(deed):
        return
    is_first = re.match(r"(?:\w+ ){1,2}the (?:first|only|father|founder) ", deed)
    holds = clause.verb.lemma in _HOLDS and clause.verb.child("ccomp") and " that " in deed and _is_whole(clause)
    made = clause.verb.child("dobj")
    is_named = made and (line.terms_in(words) or any(word.tag == "NNP" for word in made.subtree()))
    is_deed = is_named and clause.verb.tag == "VBD" and clause.verb.lower in _MAKES
    if is_first or holds or is_deed:
        frame = clause.frame if re.fullmatch(r"in (?:the )?(?:\w+ )?\d{4}s?", clause.frame) else ""
        question = replace(clause, frame=frame).framed(f"who {deed}?")
        about = next(iter(line.terms_in(words)), None)
        yield from _for_person(person, question, f"who {person} {line.sentence.section}", about)


def _is_whole(clause: BareClause) -> bool:
    """Whether the cut at an aside has left what the person holds."""
    held = clause.verb.child("ccomp")
    return held in clause.predicate and held is not None and len(held.having("mark")) == 1 and not held.having("advcl")


def _for_person(person: str, question: str, topic: str, about: Term | None) -> Iterator[RecallQuestion]:
    # The parser may take a calling, as in "Behaviorist B. F. Skinner", for a first name.
    person = re.sub(r"^\w{3,}ist (?=\S+ \S)", "", person)
    surname = person.split()[-1]
    if not leaked(person, question) and not re.fullmatch(r"Who \w+ [A-Z]+\?", question):
        names = (person,) if surname.isupper() else (person, surname)
        yield RecallQuestion(question, person, "subject", topic, about=about, accepted=names)


def _is_asserted(verb: Word) -> bool:
    """Not denied, hedged, or reported as what somebody thinks."""
    above: Word | None = verb
    while above:
        if above.child("neg", "mark") or above.dep in ("ccomp", "xcomp", "advcl", "pcomp", "csubj"):
            return False
        if any(word.tag == "MD" for word in above.having("aux")):
            return False
        above = above.head
    return all(word.lower in ("first", "also", "originally", "later") for word in verb.having("advmod"))


def _person(line: LineWithTerms, noun: Word | None) -> str | None:
    """The one person whom the noun names. A partner would be a right answer too."""
    if noun is None or len(noun.conjuncts()) > 1:
        return None
    whole = line.parse.cover(noun.subtree())
    named = [name for name in line.sentence.people if name in whole]
    if not named and noun.tag == "NNP" and noun.text in line.people and len(phrase_of(noun)) == 1:
        named = [line.people[noun.text]]
    heads = [noun, *noun.having("appos"), *(w for verb in noun.having("acl") for w in verb.having("oprd"))]
    head = next((word for word in heads if named and named[0].endswith(f" {word.text}")), None)
    text = line.parse.text
    if head is None or len(head.conjuncts()) > 1 or _PARTNERS.search(text):
        return None
    return None if re.search(rf"{re.escape(head.text)},? and |and {re.escape(named[0])}", text) else named[0]


def _by_whom(line: LineWithTerms, verb: Word) -> tuple[str, str, Term] | None:
    agent = verb.child("agent")
    made = verb.child("nsubjpass")
    if verb.dep in ("acl", "relcl"):
        made = verb.head
    person = _person(line, agent.child("pobj") if agent else None)
    if made is None or person is None or verb.child("xcomp", "oprd") or _has_limit(verb):
        return None
    words = [word for word in phrase_of(made) if word not in verb.subtree() or made.head is verb]
    term = line.term_of(trimmed_end(words))
    if term is None and (other := made.child("appos")):
        words = phrase_of(other)
        term = line.term_of(words)
    if term is None or words[0].lower in ("a", "an"):
        return None
    return person, f"Who {_did(verb)} {line.say(words)}?", term


def _has_limit(verb: Word) -> bool:
    """ "Introduced to America by ..." does not say who introduced the thing itself."""
    places = (word for word in verb.having("prep") if word.lower not in ("at", "as", "based"))
    return any(not re.search(r"\d{4}", " ".join(item.text for item in word.subtree())) for word in places)


def _did(verb: Word) -> str:
    is_first = any(word.lower == "first" for word in verb.having("advmod"))
    return "first " * is_first + verb.lower.replace("written", "wrote")


def _who_did(line: LineWithTerms, verb: Word) -> tuple[str, str, Term] | None:
    subject, made = verb.child("nsubj"), verb.child("dobj")
    if subject and subject.lower == "who" and verb.head:
        subject = verb.head
        if subject.dep == "attr" and subject.head:
            subject = subject.head.child("nsubj")
    person = _person(line, subject)
    if person is None or made is None or is_passive(verb):
        return None
    words = phrase_of(made)
    text = line.parse.cover(words)
    for opening in (_NAMES_IT.match(text), _CALLED.match(text), re.match("", text)):
        rest = [word for word in words if opening and word.start >= words[0].start + opening.end()]
        term = line.term_of([word for word in rest if word.tag not in ("``", "''")])
        if opening and term and rest[0].lower not in ("a", "an") and not _has_limit(verb):
            return person, f"Who {_did(verb)} {line.say(rest if opening.re is _CALLED else words)}?", term
    return None
