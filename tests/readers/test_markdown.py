import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askmap.core.errors import BookError
from askmap.readers import read_book

PROSE = "The cell is the unit of life, and all of the living things that we know are made of cells."


def texts(book, role):
    return [block.printed for block in book.blocks if block.role == role]


def test_the_sample_keeps_its_numbers_and_roles(sample):
    book = read_book([sample])
    assert [section.number for section in book.sections if section.number] == ["1", "1.1", "1.2", "2", "2.1", "2.2"]
    assert "plasma: liquid portion of blood" in texts(book, "glossary")
    assert "Explain how blood carries oxygen" in texts(book, "objective")
    assert "What are the three steps of hemostasis, in order?" in texts(book, "exercise")
    assert len(texts(book, "summary")) == 4
    assert not any("model-written" in text for text in texts(book, "body"))


@pytest.mark.parametrize(
    "line",
    [
        "- **axon**: a fiber",
        "**axon:** a fiber",
        "axon – a fiber",
        "axon\n: a fiber",
        "### axon\n\na fiber",
        "| Term | Meaning |\n|-|-|\n| axon | a fiber |",
    ],
)
def test_a_glossary_in_any_layout(read, line):
    assert texts(read("b.md", f"## Cells\n\n{PROSE}\n\n## KEY TERMS\n\n{line}\n"), "glossary") == ["axon: a fiber"]


def test_running_text_resumes_after_objectives_without_a_heading(read):
    book = read("b.md", f"## Cells\n\nBy the end of this section, you will be able to:\n\n- Define a cell\n\n{PROSE}\n")
    assert (texts(book, "objective"), texts(book, "body")) == (["Define a cell"], [PROSE])


def test_everything_under_exercises_stays_an_exercise(read):
    book = read(
        "b.md", f"## Cells\n\n{PROSE}\n\n## Exercises\n\n### Summary\n\nCells are cubes.\n\n## Tissues\n\n{PROSE}"
    )
    assert texts(book, "exercise") == ["Cells are cubes."]
    assert [section.title for section in book.sections] == ["Cells", "Exercises", "Tissues"]


def test_kramdown_markup(read):
    book = read(
        "b.md",
        '---\ntitle: "Water"\n---\n'
        'It is the **solvent**{: data-type="term"} of H<sub>2</sub>O life ([\\[link\\]](#fig1)**a**).\n\n'
        '![Ice](ice.jpg "Ice floats."){: #fig1}\n\n### Free Response\n\nWhy?\n\n'
        '<div data-type="glossary" markdown="1">\n### Glossary\n'
        '{: data-type="glossary-title"}\n\nacid\n: a donor\n^\n\n</div>\n',
    )
    assert [(block.role, block.printed) for block in book.blocks] == [
        ("body", "It is the solvent of H₂O life."),
        ("caption", "Ice floats."),
        ("exercise", "Why?"),
        ("glossary", "acid: a donor"),
    ]
    assert book.blocks[0].bold == ((10, 17),)


def test_formulas_stay_readable_and_prices_are_not_formulas(read):
    book = read("b.md", r"The mean of the two is $\frac{a+b}{2}$ and $CO_2 \to x^{10}$, for $5 or $6.")
    assert book.blocks[0].text == "The mean of the two is (a+b)/2 and CO₂ → x¹⁰, for $5 or $6."


def test_a_summary_file_gives_the_order_and_the_numbers(write):
    for name in ("preface", "z", "z1", "a"):
        write(f"book/{name}.md", f"# Ignored\n\n{PROSE}")
    summary = write(
        "book/SUMMARY.md",
        "# Summary\n\n- [Preface](preface.md)\n- [Cells](z.md)\n  - [Walls](z1.md)\n- [Genes](a.md)\n",
    )
    book = read_book([summary.parent])
    assert [(section.number, section.title, section.parent) for section in book.sections] == [
        (None, "Preface", None),
        ("1", "Cells", None),
        ("1.1", "Walls", "z"),
        ("2", "Genes", None),
    ]
    assert book.blocks[0].role == "furniture"


@pytest.mark.parametrize(("link", "cause"), [("../secret.md", "outside its folder"), ("gone.md", "does not exist")])
def test_a_summary_reads_only_files_in_its_folder(write, link, cause):
    write("secret.md", PROSE)
    with pytest.raises(BookError, match=cause):
        read_book([write("book/SUMMARY.md", f"- [One]({link})").parent])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.sampled_from(
            [*"*_#<>[]()$`|:-!\\{}\n ", "\n\n", "**", "word ", "<div>", "</b>", "## Glossary\n", "1. ", "<sub>"]
        ),
        max_size=40,
    ).map("".join),
    st.sampled_from(["md", "html", "txt"]),
)
def test_any_markup_gives_a_sound_book_or_a_message(read, noise, suffix):
    try:
        book = read(f"b.{suffix}", f"{PROSE}\n\n{noise}")
    except BookError:
        return
    for block in book.blocks:
        assert block.section in book.section or block.role == "furniture"
        assert all(0 <= start < end <= len(block.text) for start, end in block.bold)
        assert not re.search("[\ufdd0\ufdd1]", block.printed)


def test_a_few_foreign_letters_and_hard_spaces_change_nothing_else(read):
    book = read("book.md", "#\xa0Blood 烘勃纠徽\n\nThe blood of the body carries oxygen and food.")
    assert [section.title for section in book.sections] == ["Blood 烘勃纠徽"]
