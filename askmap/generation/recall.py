"""Make drafts of the plans that a recall rule has worded."""

from dataclasses import replace

from askmap.generation.drafts import Draft, new_question
from askmap.generation.passages import Passages
from askmap.planner.recall import RecallPlan


def write_recall(plan: RecallPlan, passages: Passages) -> Draft:
    worded, sentence = plan.worded, plan.sentences[0]
    said = sentence.claim or sentence.plain
    question = new_question(plan, worded.question, worded.answer, said, worded.term)
    accepted = tuple(dict.fromkeys([*question.accepted_answers, *worded.accepted]))
    question = replace(question, category=worded.category, typed=worded.role != "object", accepted_answers=accepted)
    return Draft(question, plan, said, passages.around(sentence.evidence) if question.typed else "", worded.term)
