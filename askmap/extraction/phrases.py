"""The phrases of a sentence that explain: why, what for and how."""

import re
from collections.abc import Iterator

from askmap.core.parse import Parse, Word
from askmap.core.records import Phrase, PhraseRole
from askmap.core.text import is_balanced, stems, wordset
from askmap.extraction.classes import class_of
from askmap.extraction.sentences import ParsedSentence
from askmap.extraction.standalone import points_outside
from askmap.extraction.syntax import SUBJECTS, is_past, main_clauses, phrase_end, uncapitalised

# An infinitive after one of these completes it, and is no purpose.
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
_MAX_WORDS = 22
_YEAR = re.compile(r" \(\d{4}\)")

Found = Iterator[tuple[list[Word], PhraseRole]]


def find_phrases(sentence: ParsedSentence) -> tuple[Phrase, ...]:
    parse = sentence.parse
    verb = next(main_clauses(parse), None)
    subject = verb.child(*SUBJECTS) if verb else None
    if verb is None or subject is None or verb.tag == "VBG":
        return ()
    phrases = []
    for words, role in _adjuncts(sentence, verb, subject):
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


def is_anecdote(sentence: ParsedSentence) -> bool:
    """A bare name in the present tense, "Alex worries", is a made-up example. "Lee (2003) tested" is one study."""
    verb = next(main_clauses(sentence.parse))
    subject = verb.child(*SUBJECTS)
    assert subject
    bare = not subject.having("det", "compound", "amod") and not sentence.mention_at(subject)
    personal = subject.tag == "NNP" or any(word.lower in ("he", "she") for word in sentence.parse.words)
    printed, name = sentence.evidence.text, subject.conjuncts()[-1].text
    cited = any(printed.endswith(name, 0, year.start()) for year in _YEAR.finditer(printed))
    return (personal and bare and not is_past(verb) and not subject.text.isupper()) or (
        cited and verb.lemma not in _HOLDS
    )


def _from(parse: Parse, first: Word, verb: Word) -> list[Word]:
    return parse.words[first.index : phrase_end(parse, first.index, verb)]


def _adjuncts(sentence: ParsedSentence, verb: Word, subject: Word) -> Found:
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
