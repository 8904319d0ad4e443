"""The question has more answers than its key."""

import re

from askmap.core.text import share, stems
from askmap.generation.checks.vocabulary import ASKING_WORDS
from askmap.generation.drafts import Draft

_UNNAMED_PARTS = re.compile(r"(various|several|many|multiple|a number|two|three|four|five)\b")
# A blank that is half of a pair, or of which the sentence gives only an opinion or a loose tie.
_FITS_MANY = re.compile(r"called _+ and |\b(?:an? important|a very|at best|is related to|are related to)\b")


def vague(draft: Draft) -> bool:
    """Too little is left in the question to single out its answer."""
    question = draft.question
    content = stems(question.question) - ASKING_WORDS
    if draft.is_neural:
        is_open = re.match(r"(various|several|many|other|different|a number|a variety)\b", question.answer)
        kept = share(stems(draft.source) - stems(question.answer), content)
        return bool(is_open) or len(content) < (3 if question.typed else 2) or (len(content) < 4 and kept < 0.55)
    if question.kind in ("forced-choice", "matching") or draft.plan.form == "list":
        return False
    if question.kind == "cloze" and _FITS_MANY.search(question.question):
        return True
    if draft.key_term is None:
        return (
            len(content) < 4
            if question.typed
            else question.kind == "hint" and bool(_UNNAMED_PARTS.match(question.answer))
        )
    only_its_class = not question.choices and any(content <= stems(fact.wording.kind) for fact in draft.plan.facts)
    return only_its_class or len(content) < (3 if question.choices else 4)
