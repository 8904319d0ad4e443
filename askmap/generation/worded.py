"""Make drafts of the plans that a sentence rule has worded."""

from dataclasses import replace

from askmap.generation.drafts import Draft, new_question
from askmap.generation.passages import Passages
from askmap.planner.plans import WordedPlan


def write_worded(plan: WordedPlan, passages: Passages) -> Draft:
    """Only a typed key goes to the answerer, which would find a long one whether the rule read it rightly or not."""
    said = " ".join(sentence.claim or sentence.plain for sentence in reversed(plan.sentences))
    explanation = plan.answer if plan.kind == "comparison" else said
    question = new_question(plan, plan.question, plan.answer, explanation, plan.key_term)
    accepted = tuple(dict.fromkeys([*question.accepted_answers, *plan.accepted]))
    is_typed = plan.phrase is not None and plan.phrase.role != "object"
    question = replace(question, category=plan.category, typed=is_typed, accepted_answers=accepted)
    return Draft(question, plan, said, passages.around(plan.evidence[0]) if is_typed else "", plan.key_term)
