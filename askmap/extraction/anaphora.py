"""Resolve a subject such as "it", "they" or "this process". Where there is doubt, it stays unresolved."""

from collections.abc import Collection, Mapping

from askmap.core.parse import Parse, Word
from askmap.core.text import wordset
from askmap.extraction.syntax import SUBJECTS, is_past, main_clauses, named_by

_PRONOUNS = wordset("it they he she")
_DUMMY_VERBS = wordset("seem appear turn take happen matter follow depend rain mean")


def is_anaphor(subject: Word) -> bool:
    return subject.lower in _PRONOUNS or (
        subject.is_noun and any(child.lower in ("this", "these") for child in subject.having("det"))
    )


def resolve(
    subject: Word,
    parse: Parse,
    previous: Parse | None,
    known: Mapping[Word, Word],
    introduced: Collection[Word] = (),
    kinds: Mapping[Word, Collection[str]] = {},
) -> Word | None:
    """The head of the phrase that the subject stands for.

    `known` has the anaphors resolved so far. `introduced` are the terms that the previous sentence puts in bold, and
    `kinds` gives the nouns by which the book defines them.
    """
    if subject.is_noun:
        found = _described(subject, previous, introduced, kinds) if previous else None
        # "This repressed memory" is less than the "memory" before it.
        narrows = found is not None and found.lemma == subject.lemma and subject.child("amod", "compound")
        return None if narrows else found
    if subject.head is None or _is_dummy(subject, subject.head):
        return None
    candidates = [word for word in parse.words[: subject.index] if word.dep in SUBJECTS and word.tag[0] != "W"]
    before = parse.words[: subject.index]
    if not any(_agree(subject, known.get(word, word)) for word in before if word.dep != "compound") and previous:
        candidates = [word for verb in main_clauses(previous) for word in verb.having(*SUBJECTS)]
        if any(word not in candidates and _agree(subject, word) for word in introduced):
            return None
        before = previous.words
    options = {known.get(word, word) for word in candidates}
    if len(options) != 1 or not _agree(subject, antecedent := options.pop()):
        return None
    # In a story, a bare name may well be a person's.
    if subject.lower == "it" and _is_name(antecedent) and is_past(subject.head):
        return None
    # In "Enzymes bind substrates. They ...", either could be meant.
    rivals = [word for word in before if word.dep in ("dobj", *SUBJECTS) and word not in candidates]
    # After "A platelet is a fragment that carries serotonin", "it" is still the term that is being defined.
    if antecedent in introduced and antecedent.head and (meaning := antecedent.head.child("attr")):
        rivals = [word for word in rivals if word not in meaning.subtree()]
    return None if any(_agree(subject, word) for word in rivals) else antecedent


def _agree(pronoun: Word, noun: Word) -> bool:
    if not noun.is_noun or (noun.is_plural or bool(noun.child("conj"))) != (pronoun.lower == "they"):
        return False
    return _is_name(noun) or pronoun.lower not in ("he", "she")


def _is_name(noun: Word) -> bool:
    return noun.tag == "NNP" and not noun.child("det")


def _is_dummy(pronoun: Word, verb: Word) -> bool:
    """The "it" of "it is hard to say" stands for nothing."""
    if pronoun.lower != "it":
        return False
    holders = [verb, *verb.having("acomp")]
    extraposed = any(
        clause.index > verb.index and (clause.dep != "advcl" or any(word.tag == "TO" for word in clause.children))
        for word in holders
        for clause in word.having("ccomp", "xcomp", "advcl")
    )
    passive = bool(verb.child("auxpass") and verb.child("ccomp"))
    return verb.lemma in _DUMMY_VERBS or passive or (extraposed and verb.lemma in ("be", "become", "make", "remain"))


def _described(
    subject: Word, previous: Parse, introduced: Collection[Word], kinds: Mapping[Word, Collection[str]]
) -> Word | None:
    """ "This process" is the one thing that the sentence before calls a process."""
    found = {word for word in introduced if subject.lemma in kinds.get(word, ())}
    for noun in previous.words:
        if noun.is_noun and noun.lemma == subject.lemma and noun.dep != "compound":
            copula = noun.head if noun.dep == "attr" else None
            names = [word for word in noun.subtree() if (verb := named_by(word)) and verb.head is noun]
            found.add(next(iter([*(copula.having(*SUBJECTS) if copula else []), *names]), noun))
    if len(found) > 1:
        found &= set(introduced)
    agreeing = [word for word in found if word.is_noun and word.is_plural == subject.is_plural]
    return agreeing[0] if len(found) == 1 and agreeing else None
