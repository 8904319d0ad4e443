import shutil

import pytest

from askmap import api
from askmap.generation.checks import first_failure
from askmap.generation.passages import Passages
from askmap.generation.templated import TemplateWriter
from askmap.kg import Filters
from askmap.planner.lists import plan_lists

BOOK = """# Gardens

## 1 Soil

There are three types of garden soil: clay, loam, and sand. Germination takes place in two stages: swelling and \
sprouting. There are four kinds of garden hedge: box, yew, and privet. There are two main types: wet and dry.

There are at least two kinds of garden pond: lined ponds and puddled ponds.

Garden design has two rival schools: one digging the other up and planting it over.

It was once believed that there are two kinds of garden air: live air and dead air.

The three layers of a forest garden are the canopy, the shrubs, and the groundcover.

**Mulch** is a covering that keeps the ground moist. The **groundcover** is the lowest planting of a bed.
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")
    (folder / "book.md").write_text(BOOK)
    api.build(folder / "book.md", folder / "map")
    return folder / "map"


@pytest.fixture(scope="module")
def asked(path, models):
    """By their wording."""
    built = api.load(path)
    plans = plan_lists(built, built.sentences, models, dict.fromkeys(built.terms, 0.5))
    drafts = map(TemplateWriter(built, Passages(built)).write, plans)
    return {draft.question.question: draft.question for draft in drafts if not first_failure(draft)}


@pytest.mark.parametrize(
    ("question", "answer", "is_typed"),
    [
        ("What are the three types of garden soil?", "clay, loam, and sand", False),
        ("Germination takes place in two stages. What are they?", "swelling and sprouting", False),
        ("What are the three layers of a forest garden?", "the canopy, the shrubs, and the groundcover", False),
        ("The three layers of a forest garden are the canopy, the shrubs, and the _____.", "groundcover", True),
    ],
)
def test_a_counted_list_is_asked(asked, question, answer, is_typed):
    assert (asked[question].answer, asked[question].auto_graded) == (answer, is_typed)


@pytest.mark.parametrize(
    "trap",
    [
        pytest.param("garden hedge", id="the count is not that of the list"),
        pytest.param("two main types", id="types of nothing named"),
        pytest.param("garden pond", id="the list is open"),
        pytest.param("rival schools", id="one phrase that looks like two"),
        pytest.param("garden air", id="a belief of the past"),
    ],
)
def test_a_doubtful_list_is_not(asked, trap):
    assert not [item for item in asked.values() if trap in item.evidence[0].text]


def test_a_list_is_asked_once_and_with_a_gap_for_a_platform(path, tmp_path):
    def on_layers(name, **options):
        selection = api.ask(shutil.copy(path, tmp_path / name), filters=Filters(section="1"), **options)
        return [item for item in selection.questions if "three layers" in item.question]

    [open_one], [gap] = on_layers("open"), on_layers("graded", auto_graded=True)
    assert (open_one.kind, gap.kind) == ("short-answer", "cloze")
    assert len(open_one.hints) == len(gap.hints) == 3
