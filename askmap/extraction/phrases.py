"""The phrases of a sentence that would make good answers, best first."""

import re
from collections.abc import Iterator

from askmap.core.parse import Parse, Word
from askmap.core.records import Phrase, PhraseRole
from askmap.core.text import ARTICLES, is_balanced, stems, wordset
from askmap.extraction.classes import class_of
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.standalone import points_outside
from askmap.extraction.syntax import SUBJECTS, is_past, is_restricted, main_clauses, named_by, phrase_end, uncapitalised

# "What does X have?" or "What does X affect?" could be answered in many ways.
_OPEN_VERBS = wordset("""
    be have make take give get play do become provide offer show see find face keep put hold bring allow enable
    help include use begin continue remain seem appear mean want need represent experience present suggest
    indicate say note come go work lead look follow turn affect explain describe involve seek consider apply
    reflect share exhibit display undergo vary differ exist serve gain reach leave receive mark meet add change
    suffer call refer define know influence impact relate associate link base report observe conduct identify
    extend develop drive direct deal belong proceed stimulate
""")
# These take a clause that states a view or a finding: "Piaget argued that ...".
_HOLDS = wordset("state assert argue propose hold posit maintain predict contend claim rule declare")
_RESULTS = wordset("form produce become create begin yield give make")
# In "showed its ability to adapt", the infinitive is the noun's and no purpose.
_TAKES_INFINITIVE = wordset("""
    ability inability capacity capability power right authority freedom opportunity effort attempt need desire
    willingness decision failure refusal tendency duty obligation promise
""")
_MAX_WORDS, _MAX_OBJECT_WORDS = 22, 9

Found = Iterator[tuple[list[Word], PhraseRole]]


def find_phrases(sentence: ParsedSentence) -> tuple[Phrase, ...]:
    parse = sentence.parse
    verb = next(main_clauses(parse), None)
    subject = verb.child(*SUBJECTS) if verb else None
    if verb is None or subject is None or verb.tag == "VBG" or _is_anecdote(sentence, verb, subject):
        return ()
    found = [*_adjuncts(sentence, verb, subject)]
    if not verb.child("neg"):
        found += [*_names(sentence), *_objects(sentence, verb, subject), *_people(sentence, verb, subject)]
    phrases = []
    for words, role in found:
        text = uncapitalised(parse, words) if words else ""
        leans = role != "reason" and points_outside(words, earlier=[subject])
        if (
            stems(text)
            and len(text.split()) <= _MAX_WORDS
            and not leans
            and is_balanced(text)
            and words[-1].tag not in ("IN", "CC", "TO", ",")
        ):
            phrases.append(Phrase(text, role))
    return tuple(phrases)


def _is_anecdote(sentence: ParsedSentence, verb: Word, subject: Word) -> bool:
    """A bare name in the present tense, "Alex worries", is a made-up example. "Lee (2003) tested" is one study."""
    bare = not subject.having("det", "compound", "amod") and not sentence.mention_at(subject)
    personal = subject.tag == "NNP" or any(word.lower in ("he", "she") for word in sentence.parse.words)
    cited = re.search(rf"{re.escape(subject.conjuncts()[-1].text)} \(\d{{4}}\)", sentence.evidence.text)
    return (personal and bare and not is_past(verb) and not subject.text.isupper()) or bool(
        cited and verb.lemma not in _HOLDS
    )


def _from(parse: Parse, first: Word, verb: Word) -> list[Word]:
    return parse.words[first.index : phrase_end(parse, first.index, verb)]


def _adjuncts(sentence: ParsedSentence, verb: Word, subject: Word) -> Found:
    """Why, what for and how."""
    parse = sentence.parse
    for child in verb.having("advcl", "prep", "xcomp"):
        words = child.subtree()
        opening = " ".join(word.lower for word in words[:3])
        if child.index > verb.index and not child.child("conj"):
            words = _from(parse, words[0], child if child.is_verb else verb)
        if opening.startswith(("because", "due to")):
            is_whole = opening.startswith(("because of", "due to")) or (child.is_verb and child in words)
            if is_whole and len(stems(parse.cover(words))) >= (2 if child.is_verb else 3):
                yield words, "reason"
        elif verb.child("neg") or any(word.lower in ("may", "might", "must", "could") for word in verb.having("aux")):
            continue
        elif (opening == "in order to" and verb.lemma != "involve") or (
            words[0].tag == "TO" and _takes_purpose(verb, child)
        ):
            # Only a doer has a purpose. "A cell divides to form two" gives a result, and a passive a mere use.
            if subject.dep == "nsubj" and (verb.child("dobj") or _is_doer(subject)) and child.lemma not in _RESULTS:
                yield words, "purpose"
        elif child.lower == "by" and child.child("pcomp") and verb.lemma not in ("mark", "characterize"):
            yield words, "means"


def _is_doer(subject: Word) -> bool:
    return subject.tag.startswith("NNP") or class_of(subject.lemma) in ("person", "group")


def _takes_purpose(verb: Word, clause: Word) -> bool:
    """In "sweats to cool down" the clause is a purpose; in "helps to cool" and "tends to cool" it is not."""
    if any(noun.lemma in _TAKES_INFINITIVE for noun in verb.having("dobj")):
        return False
    complete = verb.child("dobj", "auxpass", "prep") is not None
    return complete and (verb.lemma == "use" or (clause.dep == "advcl" and verb.lemma not in _OPEN_VERBS))


def _names(sentence: ParsedSentence) -> Found:
    """The term in "... is called X"."""
    for mention in sentence.mentions:
        if named_by(mention.head) and not mention.head.child("conj"):
            yield sentence.parse.between(mention.start, mention.end), "term"


def _objects(sentence: ParsedSentence, verb: Word, subject: Word) -> Found:
    """What a key term or a named person does, where the verb narrows it and the phrase ends the clause."""
    parse = sentence.parse
    is_person = subject.tag == "NNP" and is_past(verb)
    named = (sentence.mention_at(subject) and not is_restricted(subject)) or is_person
    if any(word.lower in ("some", "many", "several", "most") for word in subject.children):
        return
    if named and verb.child("ccomp") and verb.lemma in _HOLDS and parse.words[verb.index + 1].lower == "that":
        yield _from(parse, parse.words[verb.index + 1], verb), "object"
    direct = verb.child("dobj", "attr")
    # The preposition straight after the verb, or one that completes it: "protects the body from".
    links = [
        child
        for child in verb.having("agent", "prep")
        if (child.index == verb.index + 1 and child.lower not in ("beyond", "through", "from", "to", "with"))
        or (direct and child.lower in ("from", "into", "against") and child.index > verb.index)
    ]
    thing = links[0].child("pobj") if links else direct
    if thing is None or not thing.is_noun or thing.index < verb.index:
        return
    words = _from(parse, thing.subtree()[0], verb)
    after = parse.words[words[-1].index + 1 :][:2]
    # In "three kinds: A, B and C" the answer is the list, which this phrase only announces.
    if thing.subtree()[-1].index < words[-1].index or any(word.lower in (":", "including", "such") for word in after):
        return
    is_list, is_term = len(thing.conjuncts()) > 1, sentence.mention_at(thing) is not None
    # A long object with a clause of its own is the book's phrasing, which nobody could be asked to give back.
    is_plain = (is_list or len(words) <= _MAX_OBJECT_WORDS) and not any(word.tag.startswith("W") for word in words)
    if (subject.child("nummod") and is_list) or (
        verb.lemma not in _OPEN_VERBS
        and named
        and is_plain
        and (is_term or is_list or (direct and links) or len(stems(parse.cover(words))) >= 3)
    ):
        yield words, "object"


def _people(sentence: ParsedSentence, verb: Word, subject: Word) -> Found:
    """A full name, of whom the sentence says enough to tell them from others."""
    is_full_name = subject.tag == "NNP" and subject.child("compound") and not subject.child("conj", "prep")
    if is_full_name and is_past(verb) and len(sentence.parse.words) - verb.index >= 8:
        words = [word for word in subject.subtree() if word.index <= subject.index]
        if all((word.tag == "NNP" and word.text[0].isupper()) or word.lower in ARTICLES for word in words):
            yield words, "subject"
