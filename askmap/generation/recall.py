"""Make drafts of the plans that a recall rule has worded."""

from dataclasses import replace

from askmap.generation.drafts import Draft, new_question
from askmap.planner.recall import RecallPlan


def write_recall(plan: RecallPlan) -> Draft:
    """The key is the book's own words, which the answerer would find whether the rule read them rightly or not."""
    worded, sentence = plan.worded, plan.sentences[0]
    said = sentence.claim or sentence.plain
    question = new_question(plan, worded.question, worded.answer, said, worded.term)
    accepted = tuple(dict.fromkeys([*question.accepted_answers, *worded.accepted]))
    question = replace(question, category=worded.category, typed=worded.role != "object", accepted_answers=accepted)
    return Draft(question, plan, said, key_term=worded.term)
