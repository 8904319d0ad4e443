"""A question as a teacher has written or changed it."""

from collections.abc import Sequence
from dataclasses import replace

from askmap.core.errors import RequestError
from askmap.core.ids import digest, question_id
from askmap.core.records import Action, Decision, Evidence, Kind, Question
from askmap.kg.concept_map import ConceptMap
from askmap.kg.typing_in import typed, typed_list

_TERM_WORDS = 5


def deciding(concept_map: ConceptMap, question: Question, action: Action) -> Decision:
    return replace(Decision.on(question, action), given=concept_map.grounds.gives(question))


def own_question(
    concept_map: ConceptMap, text: str, answer: str, distractors: Sequence[str], evidence: Evidence
) -> Question:
    """Its kind follows from its key and choices."""
    text, answer = typed(text, "A question"), typed(answer, "An answer")
    wrong = typed_list(distractors, "A wrong choice")
    if answer.casefold() in map(str.casefold, wrong):
        raise RequestError(f"“{answer}” is both the answer and a wrong choice. Leave it out of the wrong choices.")
    is_short = len(answer.split()) <= _TERM_WORDS
    kind: Kind = "multiple-choice" if wrong else "short-answer" if is_short else "explanation"
    if not wrong and answer.capitalize() in ("Yes", "No"):
        kind, answer = "verification", answer.capitalize()
    id = question_id(kind, [text], answer)
    if id in concept_map.questions and concept_map.questions[id].status != "rejected":
        raise RequestError("The map already has this question, with this answer. Edit that one.")
    question = Question(
        id,
        kind,
        text,
        answer,
        (answer,),
        tuple(sorted((answer, *wrong), key=lambda choice: digest(id, choice))) if wrong else (),
        evidence=(evidence,),
        terms=concept_map.concepts.terms_in(f"{answer}. {text}"),
        category="verification" if kind == "verification" else "concept completion",
        source="teacher",
        score=1.0,
        typed=kind == "short-answer",
    )
    return replace(question, revisions=concept_map.grounds.revisions_for(question))


def with_help(
    question: Question, accepted: Sequence[str] | None, hints: Sequence[str] | None, explanation: str | None
) -> Question:
    """With those of these that are given."""
    if accepted is not None:
        others = typed_list(accepted, "An accepted answer")
        if wrong := [item for item in question.choices if item != question.answer and item in others]:
            raise RequestError(f"“{wrong[0]}” is a wrong choice, so it cannot be an accepted answer too.")
        question = replace(question, accepted_answers=tuple(dict.fromkeys((question.answer, *others))))
    if hints is not None:
        question = replace(question, hints=typed_list(hints, "A hint"))
    if explanation is not None:
        said = typed(explanation, "An explanation", may_be_empty=True)
        right = f"Right. {question.explanation}"
        feedback = tuple(f"Right. {said}".strip() if line == right else line for line in question.feedback)
        question = replace(question, explanation=said, feedback=feedback)
    return question


def with_distractor(question: Question, old: str, new: str, feedback: str = "") -> Question:
    if old == question.answer or old not in question.choices:
        raise RequestError(f"“{old}” is not one of this question's wrong choices.")
    new = typed(new, "A choice")
    if new.casefold() in map(str.casefold, (*question.accepted_answers, question.answer)):
        raise RequestError(f"“{new}” is an accepted answer, so it cannot be a wrong choice.")
    swapped = edit_question(question, None, None, [new if choice == old else choice for choice in question.choices])
    lines = zip(swapped.choices, swapped.feedback, strict=False)
    return replace(
        swapped,
        # A question such as "Is it A or B?" names its choices.
        question=swapped.question.replace(old, new) if question.kind == "forced-choice" else swapped.question,
        feedback=tuple(feedback if choice == new else line for choice, line in lines),
    )


def edit_question(old: Question, text: str | None, answer: str | None, choices: Sequence[str] | None) -> Question:
    if any(value is not None and not value.strip() for value in (text, answer, *(choices or ()))):
        raise RequestError("A question, an answer or a choice cannot be empty. To drop the question, reject it.")
    text, answer = text and typed(text, "A question"), answer and typed(answer, "An answer")
    choices = choices and [typed(choice, "A choice") for choice in choices]
    if old.pairs and answer is not None:
        raise RequestError(f"{old.id} is a matching question, whose pairs are its key. Reject it if one is wrong.")
    if old.kind == "verification" and answer not in (None, "Yes", "No"):
        raise RequestError(f"{old.id} is a verification question. Its answer is Yes or No.")
    new = replace(old, question=text or old.question)
    if answer is not None and answer != old.answer:
        # The aliases, hints, feedback and explanation belonged to the old key.
        swapped = (
            old.choices
            if answer in old.choices
            else tuple(answer if choice == old.answer else choice for choice in old.choices)
        )
        new = replace(new, answer=answer, accepted_answers=(answer,), choices=swapped, hints=(), explanation="")
        new = replace(new, feedback=(), typed=old.typed and len(answer.split()) <= _TERM_WORDS)
    if choices is not None:
        if not old.choices:
            raise RequestError(f"{old.id} is a {old.kind} question, which has no choices. Leave out --choice.")
        if new.answer not in choices or len(set(choices)) < max(len(choices), 2):
            raise RequestError(f"Give two or more different choices, with the answer {new.answer!r} among them.")
        said = dict(zip(new.choices, new.feedback, strict=False))
        # The hints rule choices out, so they hold only for the choices that they were written for.
        hints = new.hints if set(choices) == set(new.choices) else new.hints[:1]
        feedback = tuple(said.get(choice, "") for choice in choices) if said else ()
        new = replace(new, choices=tuple(choices), feedback=feedback, hints=hints, choice_facts=(), choice_evidence=())
    return new
