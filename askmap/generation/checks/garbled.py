"""The question has its sentence's words in an order that says something else, or a word that the writer made up."""

import re

from askmap.core.text import FUNCTION_WORDS, stem_list, stems, words
from askmap.core.word_forms import lemmas_of
from askmap.generation.checks.vocabulary import ASKING_WORDS, QUESTION_WORD
from askmap.generation.drafts import Draft

_SHORT = 5


def garbled(draft: Draft) -> bool:
    """The writer may move a clause of its sentence, but words stitched together in a new order say something new."""
    if not draft.is_neural:
        return False
    # "Sociologer" has the stem of "sociologist", and is no word.
    new = set(words(draft.question.question)) - set(words(f"{draft.context} {draft.source}")) - FUNCTION_WORDS
    if any(len(word) > _SHORT and not lemmas_of(word) for word in new):
        return True
    clauses = [stem_list(clause) for clause in re.split("[,;:—]", draft.source)]
    said, openers = [stem for clause in clauses for stem in clause], {clause[0] for clause in clauses if clause}
    asked = stem_list(
        re.sub(
            rf"^{QUESTION_WORD} (?:\w+ ){{1,2}}(?=is |are |do |does |did |was |were )",
            "",
            draft.question.question,
            flags=re.I,
        )
    )
    before, _, after = draft.source.partition(draft.plan.key)
    if draft.plan.phrase and draft.plan.phrase.role == "object" and set(asked) & stems(after) - stems(before):
        return True
    position, jumps = -1, 0
    for stem in (stem for stem in asked if stem in said and stem not in ASKING_WORDS):
        if stem in said[position + 1 :]:
            position = said.index(stem, position + 1)
        else:
            position = said.index(stem)
            jumps += 1 if stem in openers else 2
    return jumps > 1
