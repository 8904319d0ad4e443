"""The question takes for granted what its evidence does not say."""

import re

from askmap.core.text import stems, words, wordset
from askmap.extraction.classes import class_of
from askmap.generation.checks.vocabulary import ASKING_WORDS, DENIALS, LIMITS, bare_verbs
from askmap.generation.drafts import Draft

_NAMING = wordset("called named termed nicknamed")
_HOLDS = re.compile(
    r"\b(?:(?:saw|sees?|view(?:s|ed)?|regard(?:s|ed)?|portray(?:s|ed)?)(?= .+ as )"
    r"|(?:believe|argue|allege)[sd]?|(?:insist|contend|assert)(?:s|ed)?|claim(?:ed|s? that)|maintain(?:s|ed)?(?= that)"
    r"|(?:felt|thought|thinks?)(?= that))\b"
)
_KIND = re.compile(r"\b[Ww]hich (\w+)")
_KINDS = wordset("city country state colony nation place region empire document book system feature institution")


def _is_a_kind(noun: str) -> bool:
    return any(class_of(form) or form in _KINDS for form in (noun, noun.removesuffix("s")))


def _loses_its_owner(draft: Draft) -> bool:
    """What slaveholders "saw as" reform must not be asked about as if it were so."""
    held, asked = _HOLDS.search(draft.source.partition(draft.plan.key)[0]), draft.question.question
    return bool(
        held and "according" not in words(asked) and bare_verbs(held[0]).isdisjoint(stems(asked) | bare_verbs(asked))
    )


def _coins_a_name(draft: Draft) -> bool:
    """ "The amendment" must not become "the Wade-Davis amendment" for a bill of that name in the sentence before."""
    given = f"{draft.context} {draft.source}".lower()
    return any(
        name.lower() not in draft.source.lower()
        and f"the {noun}" in draft.source.lower()
        and f"{name} {noun}".lower() not in given
        for name, noun in re.findall(r"(?<= )([A-Z][\w-]+) ([a-z]+)", draft.question.question)
    )


def assumes(draft: Draft) -> bool:
    """A written question must add nothing to its sentence, and drop no denial, hedge or owner of its clause."""
    if not draft.is_neural:
        return False
    question = draft.question
    asked, said = set(words(question.question)), set(words(draft.source))
    given = f"{draft.context} {draft.source}"
    # "Which law ...?" only says what kind of thing the key is.
    unframed = _KIND.sub(lambda match: "" if _is_a_kind(match[1]) else match[0], question.question)
    added = stems(unframed) - stems(given) - ASKING_WORDS - bare_verbs(given)
    clauses = re.split(r"[;:]|, (?:which|but|while|whereas|although|and)\b", draft.source)
    clause = max(clauses, key=lambda clause: len(stems(clause) & stems(question.question)))
    dropped = (set(words(clause)) & (DENIALS | LIMITS)) - asked - set(words(draft.plan.key))
    # "It is called carbon dioxide because ..." explains only the name.
    explains_name = question.question.startswith("Why") and _NAMING & set(
        words(draft.source.partition(draft.plan.key)[0])
    )
    if explains_name and not asked & (_NAMING | {"name", "call"}):
        return True
    if _loses_its_owner(draft) or _coins_a_name(draft):
        return True
    return bool(added or dropped or (asked & (DENIALS | LIMITS)) - said)
