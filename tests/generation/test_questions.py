import re
from collections import Counter
from typing import get_args

import pytest

from askmap import api
from askmap.core.records import Kind, Term
from askmap.planner.kinship import Kinship
from askmap.templates.cloze import blank_out


@pytest.mark.parametrize("kind", [kind for kind in get_args(Kind) if kind != "guiding"])
def test_the_sample_shows_every_kind(sample_map, kind):
    assert [item.kind for item in api.ask(sample_map, n=1, filters=api.Filters(kind=kind)).questions] == [kind]


def test_each_thing_is_asked_once_by_default(questions):
    assert max(Counter(topic for question in questions for topic in question.topics).values()) == 1


def test_templates_use_the_books_word_forms(sample_map):
    api.ask(sample_map, filters=api.Filters(kind="definition"))
    api.ask(sample_map, filters=api.Filters(kind="hint"))
    keys = {question.question: question.answer for question in api.query(sample_map, "questions")}
    assert keys["What is an erythrocyte?"] == "a disc-shaped cell that transports oxygen"
    assert keys["What is plasma?"] == "the liquid portion of blood"
    assert keys["What does blood consist of?"] == "plasma, erythrocytes, leukocytes, and platelets"


def test_a_ladder_has_three_steps_and_keeps_its_key_back(questions):
    for question in questions:
        assert len(question.hints) == 3 and question.explanation
        if question.kind not in ("verification", "forced-choice"):
            assert not [hint for hint in question.hints if re.search(rf"\b{re.escape(question.answer)}\b", hint, re.I)]


def test_feedback_says_what_each_choice_is(sample_map):
    asked = api.ask(sample_map, n=30, filters=api.Filters(kind="multiple-choice")).questions
    assert {question.category for question in asked} >= {"concept completion", "goal orientation"}
    for question in asked:
        lines = dict(zip(question.choices, question.feedback, strict=True))
        assert [choice for choice, line in lines.items() if line.startswith("Right.")] == [question.answer]


def test_yes_and_no_are_balanced(sample_map):
    asked = api.ask(sample_map, n=50, filters=api.Filters(kind="verification")).questions
    answers = Counter(question.answer for question in asked)
    assert answers.total() > 2 and abs(answers["Yes"] - answers["No"]) <= 2


def test_all_evidence_stands_in_the_book_and_outside_its_exercises(questions, sample):
    teaching = re.sub(
        r"#### Review Questions.*?(?=\n#|\Z)", "", sample.read_text(encoding="utf-8"), flags=re.S
    ).replace("**", "")
    assert [item.text for question in questions for item in question.evidence if item.text not in teaching] == []


def test_choices_hold_the_key_once_and_in_varying_places(questions):
    chosen = [question for question in questions if question.kind == "multiple-choice"]
    for question in chosen:
        assert len(set(question.choices)) == 4
        assert [choice for choice in question.choices if choice in question.accepted_answers] == [question.answer]
    assert len({question.choices.index(question.answer) for question in chosen}) > 2


def test_a_parent_or_an_alias_is_never_a_distractor(write, tmp_path):
    book = write(
        "rocks.md",
        "# Stone\n\nThe crust of the planet is made of stone.\n\n## Glossary\n\n"
        "- granite: an igneous rock that cools slowly underground\n"
        "- igneous rock: a rock that forms from cooled magma\n"
        "- plutonite: (also, granite) a rock that hardens at great depth\n"
        "- marble: a rock that forms when heat changes limestone\n"
        "- shale: a rock that forms from pressed mud\n"
        "- sandstone: a rock that forms from cemented grains\n",
    )
    asked = api.run(book, tmp_path / "out").questions
    [choices] = [question.choices for question in asked if question.answer == "granite" and question.choices]
    assert set(choices) == {"granite", "marble", "shale", "sandstone"}


def test_a_blank_hides_the_alias_and_the_article():
    term = Term("t", "erythrocyte", aliases=("red cell",))
    assert blank_out("An erythrocyte, also called a red cell, carries oxygen.", term) == (
        "A(n) _____ carries oxygen.",
        "erythrocyte",
    )
    assert blank_out("An erythrocyte meets another erythrocyte.", term) is None


def test_a_division_never_has_its_whole_as_a_distractor(write, tmp_path):
    book = write(
        "nerves.md",
        """# Nerves

The autonomic nervous system can be divided into the sympathetic and parasympathetic divisions.

## Glossary

- sympathetic nervous system: system that prepares the body for stress and danger
- autonomic nervous system: system that controls the internal organs and glands
- somatic nervous system: system that relays signals to the skeletal muscles
- enteric nervous system: system that governs the movements of the gut
- central nervous system: system that consists of the brain and spinal cord
""",
    )
    choices = {question.answer: question.choices for question in api.run(book, tmp_path / "out").questions}
    assert len(choices["sympathetic nervous system"]) == 4
    assert "autonomic nervous system" not in choices["sympathetic nervous system"]


def test_two_terms_that_differ_in_one_word_are_compared(write, tmp_path):
    text = "**Insulin** is a hormone that lowers blood glucose. **Glucagon** is a hormone that raises blood glucose."
    api.build(write("a.md", f"# Hormones\n\n{text}"), tmp_path / "map")
    [question] = api.ask(tmp_path / "map", n=1, filters=api.Filters(kind="comparison")).questions
    assert "whereas" in question.answer and {"lowers", "raises"} < set(question.answer.split())


def test_only_a_terms_own_date_puts_it_in_order(write, tmp_path):
    glossary = (
        "- Homestead Act: an 1862 law that gave land to settlers\n"
        "- Dawes Act: a law passed in 1887 to divide tribal land\n"
        "- Indian Reorganization Act: a law that reversed the 1887 policy of allotment\n"
    )
    text = f"# The West\n\nCongress changed its land policy several times.\n\n## Glossary\n\n{glossary}"
    asked = api.run(write("west.md", text), tmp_path / "out").questions
    [question] = [question for question in asked if question.question.startswith("Which came first")]
    assert (question.answer, set(question.choices)) == ("Homestead Act", {"Homestead Act", "Dawes Act"})
    assert not re.search(r"\d", " ".join(question.hints))


def test_an_abbreviation_is_answered_with_its_long_form_and_its_meaning(write, tmp_path):
    entry = "**LAN**: Local Area Network. A network that links the computers of one building."
    api.build(write("book.md", f"# Links\n\nEach office has a LAN.\n\n## Glossary\n\n{entry}"), tmp_path / "map")
    [question] = api.ask(tmp_path / "map", mix={"definition": 1}).questions
    assert question.answer == "Local Area Network: a network that links the computers of one building"


def test_another_word_for_a_thing_is_not_the_one_right_choice(write, tmp_path):
    entries = [
        "**base station**: Another word for the first router that handles packets on their way to the Internet.",
        "**edge router**: A router that joins a local network to the Internet.",
    ]
    text = "# Links\n\nA base station is near the edge router.\n\n## Glossary\n\n" + "\n\n".join(entries)
    built = api.build(write("book.md", text), tmp_path / "map")
    assert Kinship(built).could_be_true(*(built.definitions[name][0] for name in ("base station", "edge router")))
