"""One test for each row of the table that comes with misleading.md. Every question of every kind is written."""

import re
from typing import get_args

import pytest

from askmap import api
from askmap.core.records import Kind


@pytest.fixture(scope="module")
def built(cases, tmp_path_factory):
    path = tmp_path_factory.mktemp("misleading") / "map.askmap"
    api.build(cases / "misleading.md", path)
    api.ask(path)
    for kind in (kind for kind in get_args(Kind) if kind != "guiding"):
        api.ask(path, n=100, filters=api.Filters(kind=kind))
    return api.load(path)


def asking(built, pattern):
    return [question for question in built.questions.values() if re.search(pattern, question.question, re.I)]


def about(built, word):
    return [item for item in built.questions.values() if word in f"{item.question} {item.answer}".lower()]


def facts(built, word):
    return [fact for fact in built.facts.values() if word in fact.end]


def test_it_is_the_red_blood_cell(built):
    assert [fact.start for fact in facts(built, "hemoglobin")] == ["red blood cell"]
    assert not asking(built, r"\bit contains?\b")


def test_a_denial_stays_a_denial(built):
    assert {(fact.start, fact.negated) for fact in facts(built, "nucleus")} == {
        ("red blood cell", True),
        ("white blood cell", False),
    }
    assert {question.answer for question in asking(built, "^Do mature red blood cells contain a nucleus")} <= {"No"}


def test_a_denial_gives_a_contextual_no(built):
    [question] = asking(built, r"^White blood cells have a nucleus\. Is that true of mature red blood cells\?$")
    assert (question.kind, question.answer) == ("verification", "No")


def test_silence_is_not_denial(built):
    assert facts(built, "bone marrow")
    assert not [item for item in about(built, "marrow") if "white" in f"{item.question} {item.choices}".lower()]


def test_an_alias_is_an_answer_and_never_a_distractor(built):
    for_platelet = [question for question in built.questions.values() if question.answer == "platelet"]
    assert for_platelet and all("thrombocyte" in question.accepted_answers for question in for_platelet)
    assert not [question for question in built.questions.values() if "thrombocyte" in question.choices]


def test_a_chain_never_loses_its_sign(built):
    assert not [question for question in about(built, "nerves") if "insulin" in question.question.lower()]


def test_a_chain_is_answered_through_its_middle(built):
    [question] = asking(built, r"^How does exercise cause water loss\?$")
    assert (question.kind, question.answer) == ("causal-chain", "Exercise causes sweating. Sweating causes water loss.")


@pytest.mark.parametrize(("word", "condition"), [("scarce", "pancreas is injured"), ("dehydration", "is replaced")])
def test_a_condition_stays(built, word, condition):
    assert facts(built, word) and all(condition in fact.qualifier for fact in facts(built, word))
    assert all(condition in f"{question.question} {question.answer}" for question in about(built, word))


def test_an_old_belief_is_no_fact(built):
    assert not facts(built, "broth") and not about(built, "broth")


def test_some_stays(built):
    assert [fact.qualifier for fact in facts(built, "disease")] == ["some"]
    assert all("some" in f"{item.question} {item.answer}".lower() for item in about(built, "disease"))


def test_a_contrast_gives_a_forced_choice(built):
    [question] = [item for item in asking(built, "without a host") if item.kind == "forced-choice"]
    assert (question.answer, set(question.choices)) == ("bacteria", {"bacteria", "viruses"})
    assert not [fact for fact in facts(built, "host") if fact.start == "viruses" and not fact.negated]
    assert not about(built, "bacteriums")


def test_an_anecdote_gives_no_question(built):
    assert not [item for item in built.questions.values() if any("Ana" in place.text for place in item.evidence)]


def test_a_review_question_is_never_a_source(built):
    assert [fact.start for fact in facts(built, "oxygen") if fact.start != "red blood cell"] == []
    assert not [item for item in built.questions.values() if any("(a)" in place.text for place in item.evidence)]
