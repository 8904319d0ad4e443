"""The question takes for granted what its evidence does not say."""

import re

from askmap.core.text import stems, words
from askmap.extraction.classes import class_of
from askmap.generation.checks.vocabulary import ASKING_WORDS, DENIALS, LIMITS, bare_verbs
from askmap.generation.drafts import Draft

_DEFINES = re.compile(r"\b(called|known as|refers? to|referred to|termed|defined|means|(is|are|was|were) (an?|the))\b")


def assumes(draft: Draft) -> bool:
    """A written question must add nothing to its sentence, and drop no denial or hedge of its clause."""
    if not draft.is_neural:
        return False
    question = draft.question
    asked, said = set(words(question.question)), set(words(draft.source))
    given = f"{draft.context} {draft.source}"
    # "Which law ...?" only says what kind of thing the key is.
    unframed = re.sub(r"^Which (\w+)", lambda match: "" if class_of(match[1]) else match[0], question.question)
    added = stems(unframed) - stems(given) - ASKING_WORDS - bare_verbs(given)
    clauses = re.split(r"[;:]|, (?:which|but|while|whereas|although|and)\b", draft.source)
    clause = max(clauses, key=lambda clause: len(stems(clause) & stems(question.question)))
    dropped = (set(words(clause)) & (DENIALS | LIMITS)) - asked - set(words(draft.plan.key))
    # "What is the term for ...?" assumes that the sentence defines its key.
    invents_a_definition = "term" in asked - said and not _DEFINES.search(draft.source)
    return bool(added or dropped or invents_a_definition or (asked & (DENIALS | LIMITS)) - said)
