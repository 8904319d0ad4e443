"""The clauses that a sentence asserts, each with its subject and with what limits it from outside."""

from collections.abc import Iterator
from dataclasses import dataclass

from askmap.core.parse import Parse, Word
from askmap.core.text import wordset
from askmap.extraction.qualifiers import MODALS, qualifier
from askmap.extraction.standalone import leans
from askmap.extraction.syntax import SUBJECTS, main_clauses, phrase_end, subject_of, uncapitalised

_ESTABLISHES = wordset("show demonstrate reveal confirm establish")
_EVIDENCE = wordset("research study evidence datum data experiment")
_CREDITS = wordset("""
    argue believe propose claim assert theorize contend maintain hold posit suggest state think hypothesize conclude
    insist predict
""")
_SAYS = wordset("say remark write declare explain complain warn reason fear hope")
_PRESUPPOSES = wordset("because although though whereas")


@dataclass(frozen=True)
class Clause:
    verb: Word
    subject: Word
    limits: tuple[str, ...] = ()


def asserted_clauses(parse: Parse) -> Iterator[Clause]:
    source = reporting_verb(parse)
    speaker = source.child("nsubj") if source else None
    view = _owner(parse, source, speaker) if source and speaker else ()
    if view is None:
        return
    pending = [(verb, view) for verb in main_clauses(parse)]
    clauses: list[tuple[Word, tuple[str, ...]]] = [*pending]
    for verb, limits in clauses:
        subject = subject_of(verb)
        is_asked = any(word.lower in ("how", "why", "whether", "what") for word in verb.children)
        if subject is None or is_asked or _is_quoted(parse, verb):
            continue
        yield Clause(verb, subject, limits)
        for child in verb.having("advcl", "ccomp"):
            mark = child.child("mark")
            if child.dep == "ccomp" and child.index > verb.index:
                owner = _owner(parse, verb, subject)
                if owner is not None and (mark is None or mark.lower == "that"):
                    clauses += [(inner, (*limits, *owner)) for inner in child.conjuncts() if inner.is_verb]
            elif mark and (_opposes(parse, mark) or (mark.lower in _PRESUPPOSES and _is_plain(parse, verb))):
                clauses.append((child, limits))
            elif _is_result(parse, verb, child) and (cause := as_condition(parse, verb, subject)):
                yield Clause(child, subject, (*limits, cause))
    if not source and not any(verb.child("ccomp") for verb, _ in pending):
        yield from _asides(parse)


def reporting_verb(parse: Parse) -> Word | None:
    """The "argued" of "The plan, Smith argued, was unjust"."""
    return next((verb for verb in parse.words if verb.dep == "parataxis" and verb.lemma in _CREDITS | _SAYS), None)


def _is_quoted(parse: Parse, verb: Word) -> bool:
    """A quotation may open in an earlier sentence, or close in a later one."""
    return any(sum(map(part.count, '“”"')) % 2 for part in (parse.text[: verb.start], parse.text[verb.end :]))


def _opposes(parse: Parse, mark: Word) -> bool:
    return mark.lower == "whereas" or (mark.lower == "while" and parse.words[mark.index - 1].text in (",", "."))


def _is_plain(parse: Parse, verb: Word) -> bool:
    return not verb.child("neg") and qualifier(parse, verb, None) is None


def _owner(parse: Parse, verb: Word, subject: Word) -> tuple[str, ...] | None:
    """Whose view a that-clause is: nobody's if research has shown it. None if the book credits it to no one."""
    if verb.child("neg") or any(word.lower in MODALS for word in verb.having("aux")):
        return None
    if subject.lemma in _EVIDENCE and not subject.child("det", "poss", "nummod"):
        return () if verb.lemma in _ESTABLISHES else ("research suggests",) if verb.lemma == "suggest" else None
    words = [word for word in subject.subtree() if word.index <= subject.conjuncts()[-1].index]
    is_named = subject.tag.startswith("NNP") or subject.lemma.endswith(("ist", "theory", "hypothesis", "model"))
    unnamed = words[0].lower in ("some", "many", "other", "early", "most") or leans(parse, words)
    return (
        (f"according to {uncapitalised(parse, words)}",)
        if verb.lemma in _CREDITS and is_named and not unnamed
        else None
    )


def _is_result(parse: Parse, verb: Word, clause: Word) -> bool:
    """The "causing ..." of "X binds to Y, causing ..."."""
    opener = parse.words[clause.subtree()[0].index - 1]
    return (
        clause.tag == "VBG" and clause.index > verb.index and opener.text == "," and not clause.child(*SUBJECTS, "mark")
    )


def clause_text(parse: Parse, verb: Word, subject: Word) -> str | None:
    """The clause from its subject on, if it is short and makes sense alone."""
    start = subject.subtree()[0].index
    words = parse.words[start : phrase_end(parse, verb.index, verb)]
    fits = subject.head is verb and start < verb.index and 2 <= len(words) <= 30
    return uncapitalised(parse, words) if fits and not leans(parse, words) else None


def as_condition(parse: Parse, verb: Word, subject: Word) -> str | None:
    """ "When insulin binds to a cell": the effect comes from what the subject does, not from its being there."""
    text = clause_text(parse, verb, subject)
    return f"when {text}" if text and _is_plain(parse, verb) and not verb.child("conj") else None


def _asides(parse: Parse) -> Iterator[Clause]:
    """A clause set off by commas says something of its noun. One that is not only says which are meant."""
    for verb in parse.words:
        noun = verb.head
        if noun is None or not noun.is_noun or verb.dep not in ("relcl", "acl") or noun.index + 2 >= len(parse.words):
            continue
        comma, opener = parse.words[noun.index + 1 : noun.index + 3]
        is_relative = opener.lower in ("which", "who") and opener in verb.having(*SUBJECTS)
        finite = verb.child("aux", "auxpass") or verb
        agrees = finite.tag not in ("VBZ", "VBP") or (finite.tag == "VBP") == noun.is_plural
        # After "the cause of X," the clause may be about the cause.
        above = noun.head.head if noun.head and noun.dep == "pobj" else None
        has_rival = above is not None and above.is_noun and above.is_plural == noun.is_plural
        is_participle = opener is verb and verb.tag == "VBN" and noun.dep in SUBJECTS
        # After "A and B," it may be about both, unless A has a clause of its own.
        has_rival |= noun.dep == "conj" and not any(word.lower == "which" for word in parse.words[: noun.index])
        if comma.text == "," and agrees and (is_relative or is_participle) and not has_rival:
            for inner in verb.conjuncts():
                shares = inner.tag == verb.tag and parse.words[inner.subtree()[0].index - 2].text != ","
                if inner is verb or (shares and not inner.child(*SUBJECTS)):
                    yield Clause(inner, noun)
