"""The phrases of a sentence that would make good answers, best first."""

from collections.abc import Iterator

from askmap.core.parse import Parse, Word
from askmap.core.records import Phrase, PhraseRole
from askmap.core.text import stems, wordset
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.standalone import points_outside
from askmap.extraction.syntax import SUBJECTS, main_clauses, named_by, phrase_end, uncapitalised

# "What does X have?" or "What does X play?" could be answered in many ways.
_LIGHT_VERBS = wordset("""
    be have make take give get play do become provide offer show see find face keep put hold bring allow enable
    help include use begin continue remain seem appear mean want need represent experience present suggest
    indicate say note come go work lead look follow turn
""")
_MAX_WORDS = 18


def find_phrases(sentence: ParsedSentence) -> tuple[Phrase, ...]:
    parse = sentence.parse
    verb = next(main_clauses(parse), None)
    subject = verb.child(*SUBJECTS) if verb else None
    if verb is None or subject is None:
        return ()
    phrases = []
    for words, role in (*_adjuncts(parse, verb), *_arguments(sentence, verb, subject)):
        text = uncapitalised(parse, words) if words else ""
        leans = role != "reason" and points_outside(words, earlier=[subject])
        if (
            stems(text)
            and len(text.split()) <= _MAX_WORDS
            and not leans
            and text.count("(") == text.count(")")
            and text.count("“") == text.count("”")
        ):
            phrases.append(Phrase(text, role))
    return tuple(phrases)


def _from(parse: Parse, first: Word, verb: Word) -> list[Word]:
    return parse.words[first.index : phrase_end(parse, first.index, verb)]


def _adjuncts(parse: Parse, verb: Word) -> Iterator[tuple[list[Word], PhraseRole]]:
    """Why, what for and how."""
    if verb.child("neg") and not verb.child("advcl"):
        return
    for child in verb.having("advcl", "prep"):
        words = child.subtree()
        opening = " ".join(word.lower for word in words[:3])
        if child.index > verb.index:
            words = (
                _from(parse, words[0], child if child.dep == "advcl" else verb)
                if not child.child("conj")
                else words
            )
        if opening.startswith(("because", "due to")) and len(words) > 3:
            yield words, "reason"
        elif (
            opening == "in order to"
            or opening.startswith("so that")
            or (
                words[0].tag == "TO"
                and child.dep == "advcl"
                and verb.lemma not in _LIGHT_VERBS
                and verb.child("dobj", "auxpass")
            )
        ):
            yield words, "purpose"
        elif child.lower == "by" and child.child("pcomp") and len(words) > 2:
            yield words, "means"


def _arguments(
    sentence: ParsedSentence, verb: Word, subject: Word
) -> Iterator[tuple[list[Word], PhraseRole]]:
    parse = sentence.parse
    if verb.child("neg"):
        return
    for mention in sentence.mentions:
        if named_by(mention.head):
            yield parse.between(mention.start, mention.end), "term"
    about_term = any(sentence.mention_at(word) or word.tag.startswith("NNP") for word in subject.subtree())
    direct = verb.child("dobj", "attr")
    link = next((child for child in verb.having("agent", "prep") if child.index == verb.index + 1), None)
    thing = direct or (link.child("pobj") if link else None)
    if thing is not None and thing.is_noun and thing.index > verb.index:
        counted = subject.child("nummod") is not None and len(thing.conjuncts()) > 1
        if counted or (about_term and verb.lemma not in _LIGHT_VERBS):
            words = _from(parse, thing.subtree()[0], verb)
            own = thing.subtree()[-1].index
            # The parser may end the phrase early; a preposition after it is more often the verb's.
            cut = (
                own + 1 < len(parse.words)
                and parse.words[own + 1].tag == "IN"
                and parse.words[own + 1].lower != "of"
            )
            yield [word for word in words if word.index <= own or not cut], "object"
    named = sentence.mention_at(subject)
    if named and not subject.child("conj") and len(parse.words) - verb.index > 7:
        words = [word for word in subject.subtree() if word.start < named.end]
        if all(
            word.start >= named.start or word.lower in ("a", "an", "the") for word in words
        ) and not subject.child("prep"):
            yield words, "subject"
