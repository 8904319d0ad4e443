import shutil
from dataclasses import replace

import pytest

from askmap import api
from askmap.generation.checks import first_failure
from askmap.generation.passages import Passages
from askmap.generation.worded import write_worded
from askmap.kg import Filters
from askmap.planner.recall import plan_recall

BOOK = """# Gardens

## 1 Soil

There are three types of garden soil: clay, loam, and sand. Germination takes place in two stages: swelling and \
sprouting. There are four kinds of garden hedge: box, yew, and privet. There are two main types: wet and dry.

There are at least two kinds of garden pond: lined ponds and puddled ponds.

It was once believed that there are two kinds of garden air: live air and dead air.

The three layers of a forest garden are the canopy, the shrubs, and the groundcover.

**Mulch** is a covering that keeps the ground moist. The **groundcover** is the lowest planting of a bed.

**Blight** is a disease that rots potato plants. Symptoms of blight include brown leaves, soft stems, and a foul smell.

## 2 Pruning

**Hard pruning** is the cutting of a shrub almost to the ground. **Light pruning** is the trimming of the tips of \
shoots. The removal of dead flowers is an example of light pruning.

**Cordon training** is a method that keeps a tree to one stem. Cordon training was developed by Marie Dupont.

**Fan training** is a method that spreads branches on a wall. Fan training was developed by Anna Berg and Carl Holm.

**Ring barking** is a method that slows a vigorous tree. Some people say that Peter Marsh invented ring barking.

**Root pruning** is the cutting of roots to check growth. Root pruning was introduced to Japan by Henry Stone.

## 3 Plants

**Nectar** is a sweet liquid that attracts insects. Nectar is produced in glands at the base of the petals.

**Clover** is a low plant with leaves in threes. Clover is the most common green manure in northern gardens.

**Phosphate** is a mineral that feeds roots. Phosphate, potash, and nitrate are the main nutrients in garden fertilizer.

## 4 Laws

The **Allotment Act** was a law that gave plots to workers. In 1887, Parliament passed the Allotment Act.

The **Hedge Act** was a law that protected old hedges. In 1901, the Senate passed the Hedge Act.
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recall")
    (folder / "book.md").write_text(BOOK)
    api.build(folder / "book.md", folder / "map")
    return folder / "map"


@pytest.fixture(scope="module")
def asked(path, models):
    """By their wording. Every sentence counts as central, so that only the rules themselves decide."""
    built = api.load(path)
    sentences = [replace(sentence, score=1.0) for sentence in built.sentences]
    plans, passages = plan_recall(built, sentences, {}, dict.fromkeys(built.terms, 0.5), models), Passages(built)
    drafts = (write_worded(plan, passages) for plan in plans)
    return {draft.question.question: draft.question for draft in drafts if not first_failure(draft)}


@pytest.mark.parametrize(
    ("question", "answer", "is_typed"),
    [
        ("What are the three types of garden soil?", "clay, loam, and sand", False),
        ("Germination takes place in two stages. What are they?", "swelling and sprouting", False),
        ("What are the three layers of a forest garden?", "the canopy, the shrubs, and the groundcover", False),
        ("The three layers of a forest garden are the canopy, the shrubs, and the _____.", "groundcover", True),
        ("What are some symptoms of blight?", "brown leaves, soft stems, and a foul smell", False),
        ("The removal of dead flowers is an example of which type of pruning?", "light pruning", True),
        ("Who developed cordon training?", "Marie Dupont", True),
        ("Where is nectar produced?", "in glands at the base of the petals", False),
        ("What is the most common green manure in northern gardens?", "clover", True),
        ("In what year was the Allotment Act passed?", "1887", True),
    ],
)
def test_a_rule_asks(asked, question, answer, is_typed):
    assert (asked[question].answer, asked[question].auto_graded) == (answer, is_typed)


@pytest.mark.parametrize(
    "trap",
    [
        pytest.param("garden hedge", id="the count is not that of the list"),
        pytest.param("two main types", id="types of nothing named"),
        pytest.param("garden pond", id="the list is open"),
        pytest.param("garden air", id="a belief of the past"),
        pytest.param("Anna Berg", id="a partner would be right too"),
        pytest.param("Peter Marsh", id="hearsay"),
        pytest.param("Henry Stone", id="introduced to one place"),
        pytest.param("1901", id="passed by one house"),
    ],
)
def test_no_rule_asks(asked, trap):
    assert not [item for item in asked.values() if trap in item.evidence[0].text]


def test_no_key_is_a_part_of_its_list(asked):
    assert all("nitrate" in item.answer for item in asked.values() if "fertilizer" in item.question)


def test_a_short_form_is_accepted(asked):
    assert "Dupont" in asked["Who developed cordon training?"].accepted_answers
    assert "light" in asked["The removal of dead flowers is an example of which type of pruning?"].accepted_answers


def test_a_list_is_asked_once_and_with_a_gap_for_a_platform(path, tmp_path):
    def on_layers(name, **options):
        selection = api.ask(shutil.copy(path, tmp_path / name), filters=Filters(section="1"), **options)
        return [item for item in selection.questions if "three layers" in item.question]

    [open_one], [gap] = on_layers("open"), on_layers("graded", auto_graded=True)
    assert (open_one.kind, gap.kind) == ("short-answer", "cloze")
    assert len(open_one.hints) == len(gap.hints) == 3
