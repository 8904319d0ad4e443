import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmap import api
from askmap.tutor import Tutor

HINTS = ("What do you remember from “Blood”?", "The answer starts with “e”.", "It looks like this: er_____")


def test_a_casual_dont_know_is_no_wrong_answer(practise, asks_for_term):
    turn = practise(asks_for_term("erythrocyte", hints=HINTS)).reply("I dunno")
    assert (turn.move, turn.verdict) == ("pump", None)


def test_misses_climb_the_ladder_and_the_question_comes_back(practise, asks_for_term):
    tutor = practise(asks_for_term("erythrocyte", hints=HINTS), asks_for_term("hormone"))
    turns = [tutor.reply(text) for text in ("leukocyte", "plasma", "I don't know", "platelet")]
    assert [turn.move for turn in turns] == ["pump", "hint", "prompt", "assertion"]
    assert ["erythrocyte" in (turn.feedback + turn.text).lower() for turn in turns] == [False, False, False, True]
    assert [tutor.reply("").again, tutor.reply("hormone").again] == [False, True]
    end = tutor.reply("erythrocyte")
    assert end.is_last and end.verdict == "right"
    assert [(reading.label, "erythrocyte" in reading.why) for reading in end.reread] == [("1.1 Blood", True)]
    assert tutor.reply("more") == end == tutor.finish()
    assert [exchange.reply for exchange in tutor.transcript][-3:] == ["hormone", "erythrocyte", None]


def test_a_sibling_is_told_apart(practise, asks_for_term, asks_for_meaning):
    feedback = practise(asks_for_term("artery")).reply("a vein").feedback
    assert "returns blood to the heart" in feedback and "away from the heart" in feedback
    tutor = practise(asks_for_meaning("artery"))
    feedback = tutor.reply("a thin-walled vessel that returns blood to the heart").feedback
    assert "vein" in feedback and "away" not in feedback
    told = tutor.reply("tell me").text
    assert "away from the heart" in told and "returns blood" in told


def test_the_missing_words_alone_fill_a_hint(practise, asks_for_meaning):
    hints = (
        "What do you know about this so far?",
        "The answer goes like this: “a _____ carried by the blood to _____”",
    )
    tutor = practise(asks_for_meaning("hormone", hints=hints))
    assert tutor.reply("hint").text == hints[1]
    assert tutor.reply("chemical messenger, target cells").verdict == "right"


def test_a_hint_never_rules_out_a_choice_that_was_tried(practise, question):
    choices = ("vein", "artery", "capillary", "arteriole")
    tutor = practise(question("artery", "multiple-choice", "Which leaves the heart?", "artery", choices=choices))
    assert tutor.reply("a").move == "pump"
    assert tutor.reply("hint").text == "You can rule out C. That leaves B and D. Which is it?"
    assert tutor.reply("d").move == "assertion"


def test_a_matching_keeps_the_pairs_that_were_right(practise, question):
    pairs = (("vein", "back"), ("artery", "away"), ("atrium", "receives"), ("ventricle", "pumps"))
    tutor = practise(question("vein", "matching", "Match them.", "…", pairs=pairs))
    assert tutor.reply("1b 2a 3c 4d").verdict == "partial"
    assert tutor.reply("hint").text == "That leaves C and D. Which goes with “atrium”?"
    assert tutor.reply("d").verdict == "right"


def test_a_wrong_yes_or_no_gets_no_second_guess(practise, question):
    assert practise(question("vein", "verification", "Is a vein a nerve?", "No")).reply("yes").move == "assertion"


def test_a_term_is_asked_before_what_uses_it(practise, asks_for_term, question):
    # The book comes to hormones after blood, so its order alone would not do.
    uses = question("plasma", "explanation", "Why does plasma carry hormones?", "to spread them", terms=("hormone",))
    assert practise(uses, asks_for_term("hormone")).turn.question_id == "q-hormone-prompt"


def test_a_key_that_is_also_a_command_is_an_answer(practise, question):
    asked = question("vein", "short-answer", "Which statement does nothing?", "pass", typed=True)
    assert practise(asked).reply("pass").verdict == "right"


def test_an_empty_line_uses_up_no_try(practise, asks_for_term):
    tutor = practise(asks_for_term("vein"))
    assert [tutor.reply(text).move for text in ("", " \t", "vein")] == ["repeat", "repeat", "summary"]
    assert not tutor.turn.reread


def test_every_question_of_the_sample_takes_its_own_key(body, models, questions):
    tutor = Tutor(body, models, questions, None)
    while not tutor.turn.is_last:
        assert tutor.reply(body.questions[tutor.turn.question_id].answer).verdict == "right"
    assert tutor.turn.total == len(questions)


REPLIES = st.sampled_from(
    ["", "hint", "idk", "skip", "tell me", "a", "b", "1a", "yes", "vein", "9" * 5000, "\x1b\0\ud800"]
)


@given(st.lists(REPLIES | st.text(max_size=12), max_size=10), st.integers(0, 100))
def test_any_replies_give_a_state_that_restores(body, questions, replies, start):
    class Unsure:
        def infer(self, requests):
            return None

    tutor = Tutor(body, Unsure(), (questions * 3)[start : start + 2])
    for text in replies:
        restored = Tutor.restore(body, Unsure(), json.loads(json.dumps(tutor.state)))
        assert restored.reply(text) == tutor.reply(text)
    assert tutor.finish().is_last


def test_a_practice_survives_the_teachers_changes(sample_map):
    tutor = api.tutor(sample_map, n=3, filters=api.Filters(kind="definition"))
    first = tutor.turn.question_id
    second = tutor.reply("skip").question_id
    tutor.reply("hint")
    api.decide(sample_map, first, "reject")
    api.decide(sample_map, second, "edit", answer="a thing that the teacher chose")
    restored = api.tutor(sample_map, state=tutor.state)
    assert (restored.turn.move, restored.turn.question_id, restored.turn.total) == ("ask", second, 2)
    assert restored.reply("a thing that the teacher chose").verdict == "right"


def test_a_teachers_question_gets_a_ladder(sample_map):
    own = api.add_question(sample_map, "Which organ stores glycogen?", "the liver", section="1.1")
    api.save_set(sample_map, "own", [own.id])
    tutor = api.tutor(sample_map, filters=api.Filters(set="own"))
    assert [tutor.reply("no idea").move for _ in range(4)] == ["pump", "hint", "prompt", "assertion"]
    assert "the liver" in tutor.turn.text
    assert tutor.finish().reread[0].label == "1.1 Blood"


@pytest.mark.parametrize(
    "damage", [{"format": "other"}, {"version": 99}, {"transcript": []}, {"order": 3}, {"attempt": {"rung": -4}}]
)
def test_a_bad_state_is_refused(body, models, questions, damage):
    with pytest.raises(api.AskmapError, match="state"):
        Tutor.restore(body, models, Tutor(body, models, questions).state | damage)


def test_only_usable_questions_are_practised(practise, asks_for_term):
    vein = asks_for_term("vein")
    with pytest.raises(api.AskmapError, match="No question"):
        practise(replace(vein, stale=True), replace(vein, status="rejected"), replace(vein, kind="guiding"))
