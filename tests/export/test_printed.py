from dataclasses import replace

import pytest
from hypothesis import given, settings

from askmap import api
from askmap.core.records import Candidate, Evidence, Fact, Objective, Sentence, Term, Wording
from askmap.export.marking import marking_points

from .quizzes import EVIDENCE, HINTS, MARKS, one_of_each, question, render, retitled, texts
from .readback import flat, numbered, read_lines, sheet_differences

media = pytest.mark.parametrize("extension", [".docx", ".html", ".md"])


def pages(format, questions, *book, extension=".md", **stored):
    return [read_lines(page, extension) for page in render(format, questions, *book, extension=extension, **stored)]


def faults(questions, extension, *book):
    sheets = map(numbered, pages("worksheet", questions, *book, extension=extension))
    rows = zip(questions, *sheets, strict=True)
    return [(each.kind, name) for each, *lines in rows for name in sheet_differences(each, *lines)]


@media
def test_the_key_fits_the_worksheet(extension, questions):
    assert not faults([*questions, *one_of_each("".join(MARKS))], extension)


@media
@settings(max_examples=15)
@given(texts, texts)
def test_any_text_stays_text(extension, text, other):
    assert not faults(one_of_each(text, other), extension, retitled(text))


@media
def test_only_the_key_has_answers_and_pages(extension):
    asked = [question("prompt", "Which cell?", "erythrocyte", "RBC", typed=True)]
    sheet, key = map("\n".join, pages("worksheet", asked, extension=extension))
    secrets = ["erythrocyte", "Also right RBC", "Red cells carry oxygen.", "1.1 Cells, p. 12"]
    assert [secret for secret in secrets if secret in key and secret not in sheet] == secrets


@pytest.mark.parametrize(
    ("kind", "answer", "points"),
    [
        ("comparison", "Veins return blood, whereas arteries send it.", ["Veins return blood", "arteries send it."]),
        ("causal-chain", "Heat causes sweat, which in turn cools.", ["Heat causes sweat", "which in turn cools."]),
        (
            "causal-chain",
            "U.S. Steel cut pay. Low pay led to a strike.",
            ["U.S. Steel cut pay.", "Low pay led to a strike."],
        ),
        ("hint", "plasma, red cells, and platelets", ["plasma", "red cells", "platelets"]),
        ("hint", "cells that are very small, red, and round", ["cells that are very small, red, and round"]),
        ("definition", "a peptide hormone that lowers glucose", ["a peptide hormone", "that lowers glucose"]),
        ("definition", "a thing that lowers glucose", ["a thing that lowers glucose"]),
        ("definition", "the idea that life evolves", ["the idea that life evolves"]),
        ("cloze", "insulin", []),
    ],
)
def test_an_open_answer_is_cut_into_its_points(kind, answer, points):
    fact = Fact("f", "insulin", "definition", answer, False, None, EVIDENCE, wording=Wording(trait="lowers glucose"))
    assert list(marking_points(question(kind, "What?", answer, facts=("f",)), {"f": fact})) == points


def test_the_script_follows_the_objectives_in_teaching_order(caplog):
    choice = question("multiple-choice", "Which?", "b", choices=("a", "b"), feedback=("That is bone.", "Right."))
    why = question("explanation", "Why?", "because of iron", explanation="Iron binds it.")
    flow = question("verification", "Does it flow?", "Yes", evidence=(Evidence("t", "It flows."),))
    spare = question("cloze", "_____ is red.", "blood")
    objectives = (
        Objective("o-1", "Trace the flow", taught_in=("t",), fits=((flow.id, 1),)),
        Objective("o-2", "Describe red cells", taught_in=("s",), fits=((choice.id, 1), (why.id, 0.9))),
        Objective("o-3", "Count white cells", taught_in=("s",)),
    )
    [lines] = pages("tutor-script", [flow, spare, choice, why], stored_objectives=objectives)
    wanted = [
        *("Describe red cells", "Opening question", "1. Why?", "Expect ☐ because of iron"),
        *(f"Hint {number} {hint}" for number, hint in enumerate(HINTS, 1)),
        *("Then tell Iron binds it.", "2. Which?", "Expect B. b", "Wrong answer “a”", "Reply That is bone."),
        *("Recap", "• Iron binds it.", "1.1 Cells", "3. _____ is red.", "Trace the flow", "4. Does it flow?"),
        *("Expect Yes", "Wrong answer “No”", "From Blood, under CC BY 4.0."),
    ]
    rest = iter(lines)
    assert [line for line in wanted if line in rest] == wanted
    assert "leaves out 1 objective " in caplog.text


def test_a_wrong_answer_is_a_sibling_or_another_person_and_never_a_parent():
    meanings = {
        "red cell": "a blood cell that carries oxygen",
        "white cell": "a blood cell that fights germs",
        "cell": "a unit of blood",
        "femur": "a long bone",
    }
    terms = tuple(Term(f"t-{name}", name, section="s") for name in meanings)
    facts = tuple(Fact(name, name, "definition", end, False, None, EVIDENCE) for name, end in meanings.items())
    sentences = tuple(
        Sentence("s", "s", 0, text, text, claim=text, people=(text[:12],))
        for text in ("Robert Hooke named it.", "Marco Malpig saw it.")
    )
    asked = [
        question("prompt", "What carries oxygen?", "red cell", typed=True),
        question("definition", "What is a red cell?", meanings["red cell"]),
        question("short-answer", "Who named it?", "Robert Hooke", typed=True),
    ]
    stored = {"derived_terms": terms, "derived_facts": facts, "candidates": tuple(map(Candidate, asked))}
    [lines] = pages("tutor-script", asked, derived_sentences=sentences, **stored)
    assert [line.removeprefix("Wrong answer ") for line in lines if line.startswith("Wrong answer")] == [
        "“a blood cell that fights germs”",
        "“white cell”",
        "“Marco Malpig”",
    ]


@pytest.mark.parametrize("extension", [".docx", ".html"])
def test_the_samples_script_has_a_reply_for_every_question(extension, sample_run, tmp_path):
    script = tmp_path / f"script{extension}"
    questions = api.export(sample_run / "map.askmap", script, format="tutor-script")
    asked = numbered(read_lines(script.read_bytes(), extension))
    assert {lines[0] for lines in asked} == {flat(each.question) for each in questions}
    assert all(any(line.startswith("Reply ") for line in lines) for lines in asked)


@settings(max_examples=15)
@given(texts, texts)
def test_the_script_keeps_any_text(text, other):
    asked = [replace(each, objective=None) for each in one_of_each(text, other)]
    [lines] = pages("tutor-script", asked, retitled(text), extension=".docx")
    assert sorted(lines[0] for lines in numbered(lines)) == sorted(flat(each.question) for each in asked)
