import re
from itertools import permutations

import pytest

from askmap import api
from askmap.api import Filters
from askmap.core.errors import RequestError
from askmap.core.records import Question
from askmap.generation.reveals import reveals
from askmap.models import suite

CHAPTER = Filters(section="1.1-1.2")


def ids(questions):
    return [question.id for question in questions]


def test_an_auto_graded_quiz_is_half_multiple_choice_on_distinct_facts(sample_map):
    quiz = api.ask(sample_map, n=10, auto_graded=True, filters=CHAPTER).questions
    assert len(quiz) == 10
    assert sum(question.kind == "multiple-choice" for question in quiz) >= 5
    for question in quiz:
        assert question.choices or question.pairs or len(question.answer.split()) <= 4
    assert len({question.evidence[0] for question in quiz}) == 10
    assert not [pair for pair in permutations(quiz, 2) if reveals(*pair)]


def test_a_quiz_needs_no_later_section(sample_map):
    built = api.load(sample_map)
    later = [
        name for name, term in built.terms.items() if built.book.section[built.book.home(term.section)].number > "1.1"
    ]
    earlier = " ".join(
        sentence.text for sentence in built.sentences if built.book.section[sentence.section].number == "1.1"
    )
    unread = [name for name in later if name not in earlier]
    quiz = api.ask(sample_map, n=100, filters=Filters(section="1.1")).questions
    shown = " ".join(text for item in quiz for text in (item.question, *item.choices, *item.hints, *item.feedback))
    assert quiz and unread and not [name for name in unread if re.search(rf"\b{name}\b", shown)]


def test_a_retake_has_other_questions_on_other_facts(sample_map):
    first = api.ask(sample_map, n=8, set_name="week 1").questions
    second = api.ask(sample_map, n=8, not_in="week 1").questions
    assert len(second) == 8
    assert {question.evidence[0] for question in first}.isdisjoint(question.evidence[0] for question in second)
    with pytest.raises(RequestError, match="Did you mean 'week 1'"):
        api.ask(sample_map, n=8, not_in="week1")


def test_a_rejected_question_is_replaced_in_its_place_and_does_not_return(sample_map):
    options = {"n": 6, "set_name": "week 1", "auto_graded": True, "filters": CHAPTER}
    before = api.ask(sample_map, **options).questions
    api.decide(sample_map, before[2].id, "reject")
    after = api.query(sample_map, "questions", Filters(set="week 1"))
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False, True, True, True]
    assert after[2].auto_graded and after[2].status == "new"
    assert set(ids(api.ask(sample_map, **options).questions)) == set(ids(after))
    assert not [item for item in api.ask(sample_map, n=500).questions if set(item.topics) & set(before[2].topics)]


def test_a_set_that_was_arranged_by_hand_is_replaced_only_with_force(sample_map, questions):
    picked = api.ask(sample_map, n=3, set_name="week 1").questions
    mine = api.save_set(sample_map, "week 1", [next(item.id for item in questions if item not in picked)])
    assert api.ask(sample_map, n=3, set_name="week 1").questions == mine
    with pytest.raises(RequestError, match="arranged by hand"):
        api.ask(sample_map, n=4, set_name="week 1")
    assert api.ask(sample_map, n=3, set_name="week 1", force=True).questions == picked
    assert api.query(sample_map, "questions", Filters(set="week 1")) == picked


def test_the_bar_is_not_lowered_while_there_are_enough_questions(sample_map, questions):
    assert set(api.ask(sample_map, n=20).questions) <= set(questions)


def test_asking_again_loads_no_model(sample_map, monkeypatch):
    first = api.ask(sample_map, n=10, auto_graded=True).questions
    for model in ("Writer", "Answerer", "Embedder", "Judge"):
        monkeypatch.delattr(suite, model)
    assert api.ask(sample_map, n=10, auto_graded=True).questions == first


@pytest.mark.parametrize(
    ("stem", "key", "leaks"),
    [
        ("Why does insulin lower blood glucose after a meal?", "to store energy", True),
        ("Which organ makes insulin?", "the pancreas", False),
    ],
)
def test_a_stem_reveals_a_key_by_saying_what_is_asked(stem, key, leaks):
    asked = Question("1", "prompt", "Which hormone lowers blood glucose?", "insulin")
    assert reveals(Question("2", "short-answer", stem, key), asked) == leaks
