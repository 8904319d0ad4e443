"""Questions that a sentence answers with a reason, a purpose, a means or a result. Each rule reads one construction."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from askmap.core.parse import Word
from askmap.core.text import capitalise, stems, wordset
from askmap.extraction.classes import class_of
from askmap.extraction.syntax import uncapitalised
from askmap.templates.rules.clauses import WholeClause, read_clause
from askmap.templates.rules.questions import ReasonQuestion
from askmap.templates.rules.reading import CueReading
from askmap.templates.rules.spans import trimmed, until_next_clause

_ANTECEDENT, _GOAL, _MEANS, _EFFECT = (
    "causal antecedent",
    "goal orientation",
    "instrumental/procedural",
    "causal consequence",
)
_MAINLY = r"(?:(?:largely|mainly|primarily|chiefly|mostly) )?"
_BECAUSE = rf"{_MAINLY}(?:(?<!and )because|due to|as a result of)"
_IN_ORDER = r"in order to|so as to|in an (?:effort|attempt) to|in the hopes? (?:of|that)"
_OPENING_TO = r"^to(?! (?:the|an?|be|make matters|sum|summarize|begin|date|illustrate|put|say)\b)(?= (?-i:[a-z]))"
_MOTIVE = r"fearing|hoping|seeking|believing|wanting|convinced that|concerned that|worried that|determined to|eager to"
_LEADS = (
    r"(?:which (?:in turn |then )?)?(?:thereby |thus )?"
    r"(?P<verb>lead(?:s|ing)? to|led to|result(?:s|ing|ed)? in|caus(?:es?|ed|ing)|trigger(?:s|ed|ing)?"
    r"|spark(?:s|ed|ing)?|prompt(?:s|ed|ing)?|forc(?:es?|ed|ing)|allow(?:s|ed|ing)?|enabl(?:es?|ed|ing))"
)
_DESIGNED = "designed|intended|meant|created|established|formed|founded|aimed|sought|aims|seeks"
_ROLE = r"the (?:(?:main|primary|chief|principal|major|ultimate) )?(?:purpose|goal|aim|function|role) of .+"
_PROVIDES = "prohibited|banned|outlawed|forbade|abolished|guaranteed|mandated|established|created|called"
# "How is it defined?" and "How did he begin?" ask for no means.
_NO_MEANS = wordset(
    "be have define mark characterize begin start end continue follow answer reply respond cope conclude accompany"
)
# "He survived the war to die in exile" and "it forces the heart to pump" give no purpose.
_NO_PURPOSE = wordset(
    "be have use employ involve become survive live force compel cause urge require favor propose send"
)
_ENDS_WELL_OR_ILL = wordset("fail succeed prevail collapse decline fall grow rise flourish resign end spread")
_STATES = wordset(
    "want wait use be have seem appear need tend include resemble exist occur happen continue suggest show report"
)


def _because(reading: CueReading) -> Iterator[ReasonQuestion]:
    for clause, key in reading.explained(_BECAUSE):
        # "They did not leave because of the tax" may deny the reason, and not the leaving.
        is_unclear = clause.denied and key[0].index > clause.verb.index and (clause.past or key[1].lower == "of")
        # "It is due to ..." leaves nothing to ask about.
        said = any(word in clause.rest for word in clause.verb.having("acomp", "attr"))
        if not is_unclear and (said or clause.verb.lemma != "be") and _is_whole(clause):
            yield reading.asked("why", clause, key, _ANTECEDENT)


def _since(reading: CueReading) -> Iterator[ReasonQuestion]:
    """Before a clause in the present, "since" gives a reason and no time."""
    for clause, key in reading.explained("since"):
        reason = read_clause(reading.parse, key[1:], loosely=True)
        if reason and not (reason.past or clause.past) and (clause.verb.lemma != "be" or clause.rest):
            yield reading.asked("why", clause, key, _ANTECEDENT)


def _is_whole(clause: WholeClause) -> bool:
    """ "Why did William accept?" leaves out what he accepted."""
    return bool(clause.rest) or not clause.past or clause.verb.tag == "VBN" or clause.verb.lemma in _ENDS_WELL_OR_ILL


def _so(reading: CueReading) -> Iterator[ReasonQuestion]:
    """ "Lipids are nonpolar, so they do not dissolve in water", where the second clause names its own subject."""
    for before, after in reading.around(r"(?<=, )(?:and )?so(?! that| as| on| too| long| much| many| far)"):
        reason, clause = trimmed(before), read_clause(reading.parse, trimmed(after)[1:])
        if clause and read_clause(reading.parse, reason):
            answer = f"because {uncapitalised(reading.parse, list(reason))}"
            yield ReasonQuestion(clause.asking("why"), answer, _ANTECEDENT, clause, clause.words, reason)


def _purpose(reading: CueReading) -> Iterator[ReasonQuestion]:
    stored = [re.escape(phrase.text) for phrase in reading.sentence.phrases if phrase.role == "purpose"]
    for pattern in (_IN_ORDER, rf"^(?:{_MOTIVE})", r"(?<!, )so that(?=.* (?:can|could|would) )", _OPENING_TO, *stored):
        for clause, key in reading.explained(pattern):
            is_whole = clause.rest or clause.verb.tag == "VBN"
            # "To enter, it must pass a gate" tells how, and not why.
            if is_whole and not (clause.denied or clause.modal) and clause.verb.lemma not in _NO_PURPOSE:
                yield reading.asked("why", clause, key, _GOAL)


def _means(reading: CueReading) -> Iterator[ReasonQuestion]:
    # What someone did "by testing and revising" may be parsed as a second deed, and the key would lose it.
    if any(verb.tag in ("VBD", "VBG") for verb in reading.parse.root.having("conj")):
        return
    for clause, key in reading.explained(rf"{_MAINLY}by (?:\w+ly )?\w+ing"):
        # What "can" be done in one way can be done in others.
        if not (clause.denied or clause.modal or clause.verb.lemma in _NO_MEANS) and any(
            word.dep == "pcomp" for word in key[:4]
        ):
            yield reading.asked("how", clause, key, _MEANS)


def _role(reading: CueReading) -> Iterator[ReasonQuestion]:
    """ "The purpose of X is to ..."."""
    for clause, rest in reading.completed("is|was", "to"):
        if not clause.middle and re.fullmatch(_ROLE, clause.who) and rest[0].tag == "TO":
            yield reading.about_subject(f"what {clause.verb.text} {clause.who}?", clause, rest, _GOAL)


def _aim(reading: CueReading) -> Iterator[ReasonQuestion]:
    """ "X was designed to ...", and "X sought to ..."."""
    for clause, rest in reading.completed(_DESIGNED, "to"):
        if rest[0].tag == "TO" and rest[1].lower != "be" and not clause.verb.child("advmod"):
            noun = "purpose" if clause.verb.tag == "VBN" else "goal"
            question = f"what {'was' if clause.past else 'is'} the {noun} of {clause.who}?"
            yield replace(reading.about_subject(question, clause, rest, _GOAL), needs_term=True)


def _cause(reading: CueReading) -> Iterator[ReasonQuestion]:
    for verbs, preposition in (("caused", "by"), ("results?|resulted|stems?|stemmed|arises?|arose", "from")):
        for clause, rest in reading.completed(verbs, preposition):
            if not clause.verb.child("advmod"):
                question = f"what {'caused' if clause.past else 'causes'} {clause.who}?"
                yield replace(reading.about_subject(question, clause, rest[1:], _ANTECEDENT), needs_term=True)


def _two_steps(reading: CueReading) -> Iterator[ReasonQuestion]:
    """ "The drought ruined the harvest, causing a famine" tells how the drought caused a famine."""
    for before, after in reading.around(rf"(?<=, ){_LEADS}"):
        clause, link = reading.main(before), re.match(_LEADS, reading.parse.cover(after), re.I)
        if clause and link:
            start = after[0].start + link.start("verb")
            verb, *end = until_next_clause([word for word in after if word.start >= start], clause.verb)
            answer = reading.sentence.claim or ""
            if asked := ask_how_it_leads(clause, f"{verb.lemma} {reading.parse.cover(end)}", answer):
                yield replace(asked, given=[*asked.given, *end])


def ask_how_it_leads(clause: WholeClause, result: str, answer: str) -> ReasonQuestion | None:
    """None unless the clause is a first step: a thing, and no person, acts on another."""
    head = clause.head
    is_thing = _is_rule(head) or class_of(head.lemma) == "event" or not (head.tag.startswith("NNP") or _is_doer(head))
    acts = head.dep == "nsubj" and clause.verb.child("dobj") and clause.verb.lemma not in _STATES
    if not (is_thing and acts and clause.is_simple) or clause.denied or clause.verb.lemma == "receive" or "," in result:
        return None
    auxiliary = "can" if clause.modal not in ("", "will") else clause.does if not clause.modal else "will"
    question = clause.framed(f"how {auxiliary} {clause.who} {result}?")
    given, key = [*clause.frame, *clause.subject], [clause.verb, *clause.rest]
    return ReasonQuestion(question, answer, _EFFECT, clause, given, key, "causal-chain")


def _is_doer(noun: Word) -> bool:
    return class_of(noun.lemma) in ("person", "group") or bool(re.search("(ist|ian|man)$", noun.lemma))


def _outcome(reading: CueReading) -> Iterator[ReasonQuestion]:
    """ "When light is low, the pupil widens" tells what happens to the pupil."""
    for clause, condition in reading.explained("^when|^if|^as|^once"):
        given = read_clause(reading.parse, condition[1:])
        if (
            not given
            or not given.head.is_noun
            or given.past
            or clause.past
            or clause.modal not in ("", "will")
            or clause.verb.lemma in _STATES
        ):
            continue
        acts = clause.verb.child("dobj", "ccomp") and clause.head.dep == "nsubj"
        does = "do" if clause.head.is_plural or clause.head.child("conj") else "does"
        asking = f"What {does} {clause.who} do" if acts else f"What happens to {clause.who}"
        question = f"{asking} {condition[0].lower} {reading.parse.cover(condition[1:])}?"
        answer, key = capitalise(reading.parse.cover(clause.words)) + ".", [clause.verb, *clause.rest]
        if not clause.frame and not stems(clause.who) <= stems(given.who):
            yield ReasonQuestion(question, answer, _EFFECT, clause, [*clause.subject, *condition], key, needs_term=True)


def _provision(reading: CueReading) -> Iterator[ReasonQuestion]:
    """What a named law or treaty laid down."""
    for clause, rest in reading.completed(_PROVIDES, r"\w+"):
        calls = clause.verb.lemma == "call"
        if clause.middle or clause.head.tag != "NNP" or not _is_rule(clause.head) or calls != (rest[0].lower == "for"):
            continue
        question = f"what did {clause.who} {clause.verb.lemma}{' for' * calls}?"
        asked = reading.about_subject(question, clause, rest[calls:], "concept completion")
        # What "prohibits the Crown from taxing" prohibits is not the Crown.
        is_split = clause.verb.child("xcomp", "ccomp", "dative") or len(clause.verb.having("dobj")) > 1
        if clause.verb.child("dobj", "prep") and not is_split and all(word.lower != "from" for word in rest):
            yield replace(asked, kind="hint")


def _is_rule(noun: Word) -> bool:
    return class_of(noun.lemma) == "rule" or noun.lemma in ("act", "ordinance", "proclamation", "proviso", "doctrine")


_RULES: tuple[Callable[[CueReading], Iterator[ReasonQuestion]], ...] = (
    _role, _aim, _because, _since, _purpose, _means, _so, _cause, _two_steps, _outcome, _provision,
)  # fmt: skip
# A sentence with none of these fits no rule, so its parse is not needed.
CUES = re.compile(
    rf"^(?:To|(?i:{_MOTIVE})) |^(?:When|If|As|Once) (?!.*\b(?:was|were|had)\b).*\b(?:is|are|will|\w+s) "
    rf"|\b(?:[Bb]ecause|[Ss]ince|[Dd]ue to|a result of|[Ii]n order to|so (?:as|that)|in the hopes?|caused by"
    rf"|(?:an effort|an attempt|is|was|{_DESIGNED}) to|[Bb]y (?:\w+ly )?\w+ing|[A-Z]\w+(?: of \d+)? (?:{_PROVIDES})"
    rf"|(?:results?|resulted|stems?|stemmed|arises?|arose) from)\b|, (?:and )?so |, {_LEADS}"
)


def ask_about(reading: CueReading) -> Iterator[ReasonQuestion]:
    return (asked for rule in _RULES if reading.words for asked in rule(reading))
