"""A question as a teacher has written or changed it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from askmap.core.errors import RequestError
from askmap.core.ids import digest, question_id
from askmap.core.records import Action, Decision, Evidence, Kind, Question
from askmap.core.text import stems
from askmap.kg.concept_map import ConceptMap
from askmap.kg.typing_in import typed, typed_list

_TERM_WORDS, _SYMBOL_LETTERS = 5, 3


def deciding(concept_map: ConceptMap, question: Question, action: Action) -> Decision:
    """To accept or edit a stale question is to vouch for it, which nobody can do for two right choices."""
    if action != "reject" and (twin := concept_map.grounds.second_key(question)):
        raise RequestError(f"“{twin}” is another name for the key, so it cannot be a wrong choice. Change that choice.")
    if action in ("add", "edit"):
        question = _watching_choices(question, concept_map)
    return replace(Decision.on(question, action), given=concept_map.grounds.gives(question))


def _watching_choices(question: Question, concept_map: ConceptMap) -> Question:
    """A wrong choice that is a term, or a term's meaning, is wrong only while that meaning stays as it is."""
    grounds = concept_map.grounds
    wrong = [choice for choice in question.choices if choice != question.answer]
    names = concept_map.concepts.terms_in(". ".join((*wrong, *question.feedback))) if wrong else ()
    meanings = (fact for name in names for fact in concept_map.definitions.get(name, ()))
    said = set(map(stems, wrong))
    new = [
        fact.id
        for fact in meanings
        if fact.id not in question.all_facts
        and not said.isdisjoint(map(stems, (fact.wording.object or fact.end, *concept_map.terms[fact.start].names)))
    ]
    watching = replace(question, choice_facts=(*question.choice_facts, *new))
    added = set(grounds.revisions_for(watching)) - set(grounds.revisions_for(question))
    return replace(watching, revisions=tuple(sorted({*question.revisions, *added})))


def _reads_as(one: str, other: str) -> bool:
    """Case alone tells apart only such short ones as "CO" and "Co", or "Aa" and "aa"."""
    return one == other or (len(one) > _SYMBOL_LETTERS and one.casefold() == other.casefold())


def own_question(
    concept_map: ConceptMap, text: str, answer: str, distractors: Sequence[str], evidence: Evidence
) -> Question:
    """Its kind follows from its key and choices."""
    text, answer = typed(text, "A question"), typed(answer, "An answer")
    wrong = typed_list(distractors, "A wrong choice")
    if any(_reads_as(answer, choice) for choice in wrong):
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
        if wrong := [
            item
            for item in question.choices
            if item != question.answer and any(_reads_as(item, other) for other in others)
        ]:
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
    if any(_reads_as(new, right) for right in (*question.accepted_answers, question.answer)):
        raise RequestError(f"“{new}” is an accepted answer, so it cannot be a wrong choice.")
    swapped = edit_question(question, None, None, [new if choice == old else choice for choice in question.choices])
    lines = zip(swapped.choices, swapped.feedback, strict=False)
    said = tuple(typed(feedback, "Feedback", may_be_empty=True) if choice == new else line for choice, line in lines)
    # It is judged afresh, as to swap a choice is not to vouch for the key.
    return replace(swapped, feedback=said, stale=False)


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
        if new.answer not in choices or len(choices) < 2 or any(_reads_as(*pair) for pair in combinations(choices, 2)):
            raise RequestError(f"Give two or more different choices, with the answer {new.answer!r} among them.")
        said = dict(zip(new.choices, new.feedback, strict=False))
        # The hints rule choices out, so they hold only for the choices that they were written for.
        hints = new.hints if set(choices) == set(new.choices) else new.hints[:1]
        feedback = tuple(said.get(choice, "") for choice in choices) if said else ()
        new = replace(new, choices=tuple(choices), feedback=feedback, hints=hints)
    return _naming_its_choices(new, old) if old.kind == "forced-choice" and new.question == old.question else new


def _naming_its_choices(new: Question, old: Question) -> Question:
    """A question such as "Is it A or B?" must name the choices that it has now."""
    gone = [choice for choice in old.choices if choice not in new.choices]
    come = [choice for choice in new.choices if choice not in old.choices]
    if len(gone) != len(come):
        raise RequestError("The question names its two choices. Reword it too, or keep to two.")
    text = old.question
    for before, after in zip(gone, come, strict=True):
        start, found, end = text.rpartition(before)
        text = start + after + end if found else text
    return replace(new, question=text)
