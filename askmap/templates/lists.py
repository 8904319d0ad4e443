"""Ask for the members of a list that the book counts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from askmap.core.parse import Word
from askmap.core.records import Term
from askmap.core.text import capitalise, indefinite, stems, wordset
from askmap.extraction.citations import POINTER
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import SUBJECTS, is_past, main_clauses
from askmap.templates.cloze import BLANK
from askmap.templates.lines import Line, phrase_of, tidy, with_frame

_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_COUNT = rf"(?:{'|'.join(_COUNTS)})"
CUE = re.compile(rf"\b{_COUNT} (?:\S+ ){{0,12}}?\S*(?::|—|\b(?:are|were) ).* and ")
# Nouns that say how a thing is cut up, and not which thing.
_DIVISIONS = wordset("""
    type kind form category class group subtype subgroup variety stage phase step part component element division
    subdivision layer region section level branch dimension function feature characteristic factor lobe chamber
    way process area aspect principle style system structure index condition criterion trait source mechanism
""")
_PLAIN = stems("main major basic primary broad general distinct different key separate important common principal")
_FALLS_INTO = re.compile(
    r"(?:has|have|consists? of|comprises?|(?:is|are|can be)(?: \w+ly| further)? "
    r"(?:(?:composed|comprised|made up) of|(?:divided|subdivided|classified|separated|grouped|broken down) into))"
)
_GLOSS = re.compile(r", (?:which|who|where|in which|such as|including)\b(?:[^;]*(?=;)|[^,;]*(?=, and |$))")
_TRAILER = re.compile(
    r", \b(?:(?:as )?(?:shown|illustrated) in|as seen|together with|each"
    r"|all of|both of|with the|the (?:former|latter))\b.*"
)
_THEORISES = wordset("propose identify describe suggest divide develop view believe distinguish define sort")
_LONGEST_LEAD, _LONGEST_KEY, _LONGEST_ITEM = 24, 34, 12
# "At least three kinds" and "two of the five" do not count the whole.
_NOT_ALL = re.compile(
    r"\b(?:least|about|than|other|another|to|or|first|last|(?:one|two|three|some|each|most) of the|examine|consider) $"
)
_FRAME = re.compile(r"(?:In|Among|Within) (?!general|fact|addition|all\b)")
_ADDRESSES = re.compile(
    r"\b(?:you|your|let|will|need to|examples?|instance|discuss\w*|participants|might|could|more"
    r"|^one|^some|^we have)\b|;",
    re.I,
)
# Too much comes before the point.
_ROUNDABOUT = re.compile(r", (?:but|known as|meaning|comprising)\b| because ")


@dataclass(frozen=True)
class ListQuestion:
    """Two with the same `topic` ask for the same list. `member` is the key term in a gap, if there is one."""

    question: str
    answer: str
    topic: str
    member: Term | None = None


def ask_list(line: Line) -> Iterator[ListQuestion]:
    """ "What are the three stages of memory?", and the sentence with a gap for a platform to mark."""
    for number in line.parse.words:
        if number.lower in _COUNTS and number.dep == "nummod" and number.head and number.head.is_plural:
            found = _after_colon(line, number, number.head) or _after_copula(line, number, number.head)
            if found and (key := _members(found[1], _COUNTS[number.lower])):
                topic = "list " + " ".join(sorted(stems(key) - stems(found[0])))
                yield ListQuestion(found[0], key, topic)
                yield from _with_gap(line, found[0], key, topic)
                return


def _with_gap(line: Line, question: str, key: str, topic: str) -> Iterator[ListQuestion]:
    """The last member, where it is a key term: the others and the count leave no other answer."""
    *_, last = re.split(r",? and (?:the |an? )?", key)
    term = next((term for term, _, _ in line.mentions if last.lower() in map(str.lower, term.names)), None)
    lead = re.sub(r"\. What \w+ they\?$", ":", re.sub(r"^What (are|were) (.*)\?$", r"\2 \1", question))
    if term and "?" not in lead:
        others = re.sub(r"\ban? $", "a(n) ", key.removesuffix(last))
        text = capitalise(f"{lead} {others}{BLANK}.")
        yield ListQuestion(text, last, topic, term)


def _members(text: str, count: int) -> str | None:
    """The list as a key, if it has as many members as the book says."""
    text = re.sub(r"\(?\b\d\) ", "", text).rstrip(".")
    # In "an inner layer (endoderm), an outer layer (ectoderm) ...", the brackets hold the point.
    is_named_in_brackets = text.count("(") == len(re.findall(r"\([a-z]+\)(?:,| and|$)", text)) == count
    text = _TRAILER.sub("", text if is_named_in_brackets else tidy(text))
    text = text.removeprefix("They are ").replace(" and finally ", " and ")
    text = _GLOSS.sub("", text)
    if ";" in text:
        items = text.split("; ")
        is_whole = items[-1].startswith("and ")
    else:
        items = re.split(r", (?:and )?" if ", and " in text else r", | and (?!.* and )", text)
        is_whole = " and " in text and (count > 2 or ", and " in text or text.count(" and ") == 1)
        is_whole &= ", and " not in text or text.endswith(f", and {items[-1]}")
    # "One driving the other out and taking over" is a single phrase.
    is_whole &= items[0].startswith("one ") <= bool(re.match("(?:and )?(?:one|another|the other) ", items[-1]))
    is_short = len(text.split()) <= _LONGEST_KEY and all(len(item.split()) <= _LONGEST_ITEM for item in items)
    if not is_whole or not is_short or len(items) != count or re.search("[:—]|--", text) or POINTER.search(text):
        return None
    return text.replace(", and ", " and ") if count == 2 else text


def _after_copula(line: Line, number: Word, noun: Word) -> tuple[str, str] | None:
    """ "The four lobes of the brain are ..."."""
    clause = line.clause
    if not clause or clause.subject is not noun or clause.verb.lower not in ("are", "were"):
        return None
    if clause.core[0].lower != "the" or clause.predicate[0] is not clause.verb or not clause.verb.child("attr"):
        return None
    if not _is_specific(clause.core, noun) or leans(line.parse, line.parse.words[: clause.verb.index]):
        return None
    rest = line.parse.text[clause.verb.end :].strip(" :")
    return clause.framed(f"what {clause.verb.lower} {line.say(clause.core)}?"), rest


def _after_colon(line: Line, number: Word, noun: Word) -> tuple[str, str] | None:
    words, text = line.parse.words, line.parse.text
    colon = next((word for word in words[noun.index :] if word.text in (":", "—")), None)
    if colon is None or leans(line.parse, words[: colon.index]):
        return None
    counted, before = words[number.index : colon.index], text[: number.start]
    if any(word.text in (",", ";") or word.lower in _COUNTS for word in counted[1:]) or _NOT_ALL.search(before):
        return None
    if opening := re.fullmatch(r"(?:(\w[^,]*), )?there (are|were) ", before, re.I):
        frame = opening[1] if _FRAME.match(opening[1] or "") else ""
        asked = f"what {opening[2]} the {line.say(counted)}?"
        question = with_frame(frame, asked) if _is_specific(counted, noun) else None
    else:
        question = _of_subject(line, counted, noun) or _after_lead_in(line, counted)
    return (question, text[colon.end :].strip()) if question else None


def _of_subject(line: Line, counted: list[Word], noun: Word) -> str | None:
    """ "The cell cycle has two phases" gives "What are the two phases of the cell cycle?" """
    clause = line.clause
    if not clause or not _stands_alone(line, counted) or counted[-1] is not noun or noun.lemma not in _DIVISIONS:
        return None
    verb = line.say(line.parse.words[clause.predicate[0].index : counted[0].index])
    if not _FALLS_INTO.fullmatch(verb) or len(clause.core) > 7:
        return None
    subject = re.sub("^each (.*)", lambda found: indefinite(found[1]), line.say(clause.core))
    return clause.framed(f"what are the {line.say(counted)} of {subject}?")


def _after_lead_in(line: Line, counted: list[Word]) -> str | None:
    """ "Photosynthesis takes place in two stages. What are they?" """
    verb, sentence = next(main_clauses(line.parse), None), line.sentence
    said = tidy(re.split("[:—]", sentence.claim or sentence.plain)[0])
    if verb is None or verb.index > counted[0].index or not said.endswith(line.say(counted)):
        return None
    if not _stands_alone(line, counted) or not 4 <= len(said.split()) <= _LONGEST_LEAD:
        return None
    if _ADDRESSES.search(said) or _ROUNDABOUT.search(said):
        return None
    # A list of someone's books, or of the groups in one experiment, is a passing remark.
    is_classified = any(word.lemma in _DIVISIONS for word in counted)
    if not (is_classified or (line.mentions and not is_past(verb))):
        return None
    is_over = is_past(verb) and not (verb.lemma in _THEORISES and verb.child("dobj", "ccomp"))
    return f"{said}. What {'were' if is_over else 'are'} they?"


def _stands_alone(line: Line, counted: list[Word]) -> bool:
    """The lead-in may, though the whole sentence does not."""
    verb = next(main_clauses(line.parse), None)
    subject = verb.child(*SUBJECTS) if verb else None
    if line.sentence.statement or subject is None:
        return bool(line.sentence.statement)
    core = phrase_of(subject)
    is_known = line.terms_in(line.parse.words[: counted[-1].index + 1])
    is_relative = any(word.lower in ("other", "another", "both") for word in core)
    is_recalled = len(core) == 2 and core[0].lower == "the" and not line.terms_in(core) and is_past(verb or subject)
    return bool(is_known) and not is_relative and not is_recalled


def _is_specific(words: list[Word], noun: Word) -> bool:
    """False for "the five factors" and "two main types", which do not say of what."""
    others = (word.text for word in words if word is not noun and word.lower not in _COUNTS)
    return bool(stems(" ".join(others)) - _PLAIN)
