import pytest

from askmap import api
from askmap.generation.names import PERSON, Names

INVENTORS = """# Machines

## 1 Steam

James Watt improved the steam engine for mines. Watt worked in a university.

George Stephenson built a railway across a bog. Stephenson had little schooling.

Thomas Newcomen sold iron tools to miners. Newcomen was also a preacher.

Michael Faraday turned motion into electricity. Faraday lectured to children.

Niagara Falls powered the first great dynamos. Tourists admired Niagara Falls.

## 2 Mines

Long before, Newcomen had improved the steam engine for mines.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    (folder / "book.md").write_text(INVENTORS)
    api.build(folder / "book.md", folder / "map")
    return api.load(folder / "map")


def test_a_landmark_is_no_person(built):
    assert [Names(built).class_of(name) for name in ("James Watt", "Niagara Falls")] == [PERSON, None]


def test_a_name_that_a_later_chapter_makes_right_is_no_distractor(built):
    first = built.sentences[0]
    others = Names(built).others("James Watt", "Who improved the steam engine for mines?", first.subsection, first.text)
    assert set(others) == {"George Stephenson", "Michael Faraday"}
