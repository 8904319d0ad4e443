import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askmap.core.errors import BookError
from askmap.core.verbs import demand_of, subject_of
from askmap.readers import read_objective_list

ONE, TWO = "Explain how blood carries oxygen", "Compare arteries, veins, and capillaries"
SYLLABUS = f"""BIO 101: Human Biology
Office hours: Monday, 2 to 4

Week 1
Read chapter 1 before class.
By the end of the week, students will be able to:
  1. Explain how blood
     carries oxygen
Week 2
  LO 2.1: {TWO}

Late work loses a tenth of its marks.
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.txt", f"{ONE}\n{TWO}\n"),
        ("titled.txt", f"Biology, term one\r\n\r\n• {ONE}\r\n• {TWO}\r\n".encode("utf-16")),
        ("list.md", f"# Objectives\n\n- **Explain** how blood carries oxygen\n- {TWO}\n- {TWO}"),
        ("syllabus.txt", SYLLABUS),
        ("headed.csv", f'Biology 101,,\n\nWeek,LEARNING OBJECTIVE,Notes\n1,{ONE},Use the slides\n,,\n2,"{TWO}",\n'),
        ("semicolons.csv", f"sep=;\nid;Outcome\n1;{ONE}\n2;{TWO}\n"),
        ("bare.csv", f"{ONE}\n{TWO}\n"),
        ("one column.csv", f"objective\n{ONE}\n{TWO}\n"),
        ("numbered.tsv", f"1.1\t{ONE}\n1.2\t{TWO}\n"),
    ],
)
def test_a_list_as_people_save_it(write, name, content):
    assert read_objective_list(write(name, content)) == [ONE, TWO]


def test_a_list_of_topics_and_a_rare_verb_are_objectives_too(write):
    assert read_objective_list(write("a.txt", "Blood clotting\nHormones\n")) == ["Blood clotting", "Hormones"]
    lines = [ONE, TWO, "Sketch the heart", "Define anemia"]
    assert read_objective_list(write("b.txt", "\n".join(lines))) == lines


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.text("abc,;\"'é=| ", min_size=1).map(lambda text: " ".join(f"Explain {text} z".split())),
        min_size=1,
        unique=True,
    ),
    st.sampled_from(",;\t"),
)
def test_any_objective_comes_back_from_a_spreadsheet(write, objectives, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("No.", "Objective"), *enumerate(objectives)])
    assert read_objective_list(write("any.csv", text.getvalue())) == objectives


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "Objectives:\n\n", "no objectives"),
        ("a.docx", "x", "text or CSV"),
        ("a.txt", "Explain it " * 99, "too long"),
    ],
)
def test_a_bad_list_names_its_cause(write, name, content, cause):
    with pytest.raises(BookError, match=cause):
        read_objective_list(write(name, content))


@pytest.mark.parametrize(
    ("objective", "demand", "subject"),
    [
        ("Define and describe osmosis.", "define", "osmosis"),
        ("Students will be able to distinguish cells from viruses", "compare", "cells from viruses"),
        ("Describe the difference between mass and weight", "compare", "the difference between mass and weight"),
        ("Discuss why Rome fell", "explain", "why Rome fell"),
        ("Explain what a gene is", "define", "what a gene is"),
        ("The water cycle", "describe", "The water cycle"),
    ],
)
def test_the_verb_says_what_is_demanded(objective, demand, subject):
    assert (demand_of(objective), subject_of(objective)) == (demand, subject)
