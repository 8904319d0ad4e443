import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from askmap import api
from askmap.core.book import Block, Book, Cell, Picture, Section
from askmap.core.records import Question, Sentence
from askmap.export import GUIDE_FORMATS
from askmap.export.selected import Selected
from askmap.kg import ConceptMap, Filters, Scope

PAGE = """<h1>Deltas</h1><p>A <b>delta</b> forms where a river meets the sea and drops the sand that it carries.</p>
<img src="delta.png" alt="A delta"><img src="lost.png" alt="A lost map">
<table><tr><th>River</th><th>Sea</th></tr><tr><td>Nile | Blue</td><td>Mediterranean</td></tr></table>
<table><tr><td>Ganges</td><td>Bay of Bengal</td></tr></table>"""
words = st.text("ab1 <>&*_`[]()!#|\\-+.:~=\"'{}$", min_size=1).map(lambda text: " ".join(text.split())).filter(bool)


def as_page(text, format):
    return html.fromstring(text if format == "html" else MarkdownIt().enable(["table", "strikethrough"]).render(text))


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_pictures_and_tables_come_from_the_map_alone(write, tmp_path, format):
    sources = [write("book/delta.png", b"\x89PNG"), write("book/page.html", PAGE)]
    api.build(sources[1], tmp_path / "map.askmap")
    for source in sources:
        source.unlink()
    api.guide(tmp_path / "map.askmap", tmp_path / "out", format=format)
    page = as_page((tmp_path / "out").read_text(encoding="utf-8"), format)
    assert page.xpath("//img/@src") == ["data:image/png;base64," + base64.b64encode(b"\x89PNG").decode()]
    assert "Picture: A lost map" in page.text_content()
    assert [table.xpath(".//th/text() | .//td/text()") for table in page.xpath("//table")] == [
        ["River", "Sea", "Nile | Blue", "Mediterranean"],
        ["Ganges", "Bay of Bengal"],
    ]


@pytest.mark.parametrize("format", ["html", "markdown"])
@given(words, words, words)
def test_any_text_stays_text_and_the_question_stands_between_its_sentences(format, one, two, asked):
    first, second = (Sentence("s", "s", 0, text, text) for text in (one + "x", two + "y"))
    blocks = Block("s", "body", f"{first.text} {second.text}"), Block("s", "body", one, "table", cells=(Cell(two),))
    book = Book(one, (Section("s", None, two, None),), blocks, pictures=(Picture("s", 1, None, asked),))
    built = ConceptMap(book, (first, second))
    question = Question(
        "q",
        "guiding",
        asked + "?",
        second.text,
        evidence=(second.evidence,),
        role="establish-claim",
        anchor=first.evidence,
    )
    page = as_page(GUIDE_FORMATS[format].render(Selected(built, Scope(built, Filters()), [question])), format)
    shown = page.text_content()
    assert page.xpath("string(//h1)") == page.xpath("string(//td | //th)") == two
    assert page.xpath("string(//strong)") == question.question and len(page.xpath("//a")) == (format == "html")
    assert shown.index(first.text) < shown.rindex(question.question) < shown.rindex(second.text)
