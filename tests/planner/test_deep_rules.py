"""The rules that ask why, how and what differs, each with the traps that would give it a wrong key."""

from collections import defaultdict
from dataclasses import replace

import pytest

from askmap.export.marking import marking_points
from askmap.generation.checks import first_failure
from askmap.generation.ladder import Ladders
from askmap.generation.meanings import MeaningWriter
from askmap.generation.passages import Passages
from askmap.generation.worded import write_worded
from askmap.kg import ConceptMap
from askmap.planner import Siblings
from askmap.planner.contrasts import plan_contrasts
from askmap.planner.explanations import plan_explanations
from askmap.planner.kinship import differ_by_prefix
from askmap.planner.meanings import plan_meanings

TERMS = "A **levee** is a raised bank beside a river. The **Harbor Act** was a law on shipping.\n\n"


@pytest.fixture
def drafted(read, extracted, models):
    """The drafts that the rules write for a section, every sentence of which counts as central."""

    def drafted(text):
        text = f"# Rivers\n\n{text}"
        found, worth = extracted(text), defaultdict(float)
        sentences = tuple(replace(sentence, score=1.0) for sentence in found.sentences)
        built = ConceptMap(read("a.md", text), sentences, tuple(found.terms), tuple(found.facts))
        siblings, passages = Siblings(built, models), Passages(built)
        worded = [*plan_explanations(built, sentences, models, worth), *plan_contrasts(built, sentences, models, worth)]
        pairs = [plan for plan in plan_meanings(built, siblings, set(), worth) if plan.by_rule]
        drafts = [write_worded(plan, passages) for plan in worded]
        drafts += filter(None, map(MeaningWriter(built, siblings, passages).write, pairs))
        assert all(len(hints) == 3 for hints in Ladders(built, passages, models).of(drafts))
        return [draft.question for draft in drafts if not first_failure(draft)]

    return drafted


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        (
            "Levees often fail because water seeps through their sandy foundations.",
            "Why do levees often fail?",
            "because water seeps through their sandy foundations",
        ),
        (
            "Because silt settles in narrow channels, levees can raise flood levels.",
            "Why can levees raise flood levels?",
            "because silt settles in narrow channels",
        ),
        (
            "In 1820, Congress passed the Harbor Act in order to protect coastal merchants from foreign rivals.",
            "In 1820, why did Congress pass the Harbor Act?",
            "in order to protect coastal merchants from foreign rivals",
        ),
        (
            "Levees protect farmland by confining high water to narrow channels and are cheap to build.",
            "How do levees protect farmland?",
            "by confining high water to narrow channels",
        ),
        (
            "The Harbor Act was designed to protect coastal merchants from foreign rivals.",
            "What was the purpose of the Harbor Act?",
            "to protect coastal merchants from foreign rivals",
        ),
        (
            "The Harbor Act raised docking fees, causing a sharp decline in trade.",
            "How did the Harbor Act cause a sharp decline in trade?",
            "The Harbor Act raised docking fees, causing a sharp decline in trade.",
        ),
        (
            "Young rivers carve deep gorges, while old rivers wander across wide plains.",
            "How do young rivers differ from old rivers?",
            "Young rivers carve deep gorges, whereas old rivers wander across wide plains.",
        ),
    ],
)
def test_a_sentence_that_explains_is_asked(drafted, text, question, answer):
    assert [(item.question, item.answer) for item in drafted(TERMS + text)] == [(question, answer)]


@pytest.mark.parametrize(
    "text",
    [
        "Congress did not pass the Harbor Act because of pressure from coastal merchants.",
        "Engineers claim that levees fail because water seeps through sandy foundations.",
        "People once believed that levees fail because moles dig long tunnels.",
        "Levees fail in part because water seeps through sandy foundations.",
        "Levees also protect farmland by confining high water to narrow channels.",
        "Levees fail because of this slow seepage through sandy foundations.",
        "They fail because water seeps through sandy foundations.",
        "Levees are cheap, but dams fail because silt fills deep reservoirs.",
        "The Harbor Act was not designed to protect coastal merchants from foreign rivals.",
        "The Harbor Act prohibited foreign captains from hiring local pilots.",
        "Levees have protected farmland since settlers drained the southern marshes.",
        "Some rivers carve deep gorges, while other rivers wander across wide plains.",
        "The upper gate holds back rising water, while the lower gate drains surplus rain.",
    ],
)
def test_a_doubtful_reason_is_not_asked(drafted, text):
    assert [item.question for item in drafted(TERMS + text)] == []


def test_kinds_of_one_thing_are_compared_but_not_with_their_parent(drafted):
    text = (
        "**Weathering** is the breakdown of rock at the surface. "
        "**Physical weathering** is a process that cracks rock by frost and roots. "
        "**Chemical weathering** is a process that dissolves rock in weak acids."
    )
    [question] = drafted(text)
    assert question.question == "How does physical weathering differ from chemical weathering?"
    first, second = marking_points(question, {})
    assert "frost" in first
    assert "acids" in second


def test_a_prefix_settles_a_choice_of_two():
    assert differ_by_prefix("monocular cue", "binocular cue")
    assert differ_by_prefix("involuntary treatment", "voluntary treatment")
    assert not differ_by_prefix("social norm", "social role")
