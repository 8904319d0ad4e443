import logging
from dataclasses import replace

import pytest

from askmap.models import Models
from askmap.models.fetch import DEFAULTS
from askmap.tutor import Tutor
from askmap.tutor.choices import yes_or_no
from askmap.tutor.spelling import is_same

VESSELS = ("vein", "artery", "capillary", "arteriole")


@pytest.mark.parametrize(
    ("word", "wanted", "same"),
    [
        ("mitochondria", "mitochondrion", True), ("haemoglobin", "hemoglobin", True), ("nueron", "neuron", True),
        ("conforming", "conformity", True), ("sintax", "syntax", True), ("neutron", "neuron", False),
        ("hypotension", "hypertension", False), ("socialism", "socialization", False),
        ("abiotic", "biotic", False), ("efferent", "afferent", False), ("lactase", "lactose", False),
        ("semiotics", "semantics", False), ("rna", "dna", False), ("1864", "1865", False),
    ],
)  # fmt: skip
def test_a_slip_or_a_form_is_the_same_word_and_a_lookalike_is_not(word, wanted, same):
    assert is_same(word, wanted) == same


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("Erythrocytes", "right"), ("red blood cell", "right"), ("erythrocite", "right"),
        ("I think it's an erythrocyte?", "right"), ("an erythrocyte, not a leukocyte", "right"),
        ("not an erythrocyte", "wrong"), ("it isn’t an erythrocyte", "wrong"), ("leukocyte", "wrong"),
        ("erythrocyte or leukocyte", "wrong"), ("erythrocyte, leukocyte, platelet", "wrong"),
        ("white blood cell", "wrong"),
    ],
)  # fmt: skip
def test_rules_judge_a_term_with_no_model(body, asks_for_term, reply, verdict):
    models = Models()
    assert Tutor(body, models, [asks_for_term("erythrocyte")]).reply(reply).verdict == verdict
    assert not models.cache.fresh


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [("120", "right"), ("about 120 days", "right"), ("12 days", "wrong"), ("120 or 130", "wrong"), ("not 120", "wrong"),
     ("120 years", "wrong")],
)  # fmt: skip
def test_a_number_must_be_exact(practise, question, reply, verdict):
    asked = question("erythrocyte", "short-answer", "How long does an erythrocyte live?", "120 days", typed=True)
    assert practise(asked).reply(reply).verdict == verdict


@pytest.mark.parametrize(
    ("reply", "is_right"),
    [
        ("a vessel with thick walls that takes blood out from the heart", True),
        ("a thick-walled vessel that carries blood toward the heart", False),
        ("a vessel that doesn't carry blood away from the heart", False),
        ("a kind of vessel", False), ("an artery", False), ("b", False), ("bananas are yellow", False),
    ],
)  # fmt: skip
def test_a_paraphrase_counts_and_a_near_miss_does_not(practise, asks_for_meaning, reply, is_right):
    assert (practise(asks_for_meaning("artery")).reply(reply).verdict == "right") == is_right


def test_half_of_a_comparison_is_not_enough(practise, question):
    key = "A vein returns blood to the heart, whereas an artery carries blood away from the heart."
    asked = question("vein", "comparison", "How does a vein differ from an artery?", key)
    assert practise(asked).reply("a vein returns blood to the heart").verdict != "right"


def test_nonsense_gets_no_partial_credit(practise, asks_for_meaning):
    assert practise(asks_for_meaning("artery")).reply("bananas are yellow").verdict == "wrong"


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("b", "right"), ("B)", "right"), ("2", "right"), ("the second one", "right"), ("arteries", "right"),
        ("an artery, not a vein", "right"), ("a", "wrong"), ("arteriole", "wrong"), ("a or b", "wrong"),
        ("vein or artery", "wrong"), ("not an artery", None), ("z", None),
    ],
)  # fmt: skip
def test_a_choice_is_given_by_letter_number_or_words(practise, question, reply, verdict):
    asked = question("artery", "multiple-choice", "Which vessel leaves the heart?", "artery", choices=VESSELS)
    assert practise(asked).reply(reply).verdict == verdict


def test_a_choice_that_is_a_number_is_not_taken_for_a_place(practise, question):
    asked = question("atrium", "multiple-choice", "How many atria are there?", "2", choices=("4", "3", "2", "1"))
    assert practise(asked).reply("2").verdict == "right"


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("Yep", True), ("that's right", True), ("the student is wrong", False), ("that isn't right", False),
        ("no, that's right for a vein", False), ("not wrong", True), ("yes or no", None), ("veins", None),
    ],
)  # fmt: skip
def test_yes_and_no(reply, said):
    assert yes_or_no(reply) is said


@pytest.mark.parametrize(
    "reply", ["BA", "b, a", "1b 2a", "2-A, 1-B", "vein: b; artery: a", "vein - returns, artery - away"]
)
def test_a_matching_is_given_in_several_ways(practise, question, reply):
    pairs = (("vein", "returns blood to the heart"), ("artery", "carries blood away from the heart"))
    assert practise(question("vein", "matching", "Match them.", "…", pairs=pairs)).reply(reply).verdict == "right"


def test_a_list_may_come_in_any_order_and_in_parts(practise, question):
    tutor = practise(question("plasma", "hint", "What does blood consist of?", "plasma, erythrocytes, and platelets"))
    assert [tutor.reply(text).verdict for text in ("platelets and plasma", "erythrocytes")] == ["partial", "right"]


def test_without_the_inferrer_the_learner_judges(body, asks_for_meaning, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("ASKMAP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setitem(DEFAULTS, "inferrer", replace(DEFAULTS["inferrer"], name=str(tmp_path)))
    artery = asks_for_meaning("artery")
    tutor = Tutor(body, Models(), [artery, asks_for_meaning("hormone")])
    with caplog.at_level(logging.WARNING):
        turn = tutor.reply("it takes blood out of the heart")
        assert (turn.move, turn.verdict, turn.expects) == ("self-check", "unsure", "yes-no")
        assert artery.answer in turn.feedback.lower()
        assert tutor.reply("bananas").move == "self-check"
        assert [tutor.reply(text).move for text in ("yes", "a signal in the blood")] == ["ask", "self-check"]
    assert tutor.reply("no").again
    assert len(caplog.records) == 1
