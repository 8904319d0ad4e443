from collections import defaultdict
from dataclasses import replace

import pytest

from askmap.export.marking import marking_points
from askmap.generation.checks import first_failure
from askmap.generation.ladder import Ladders
from askmap.generation.meanings import MeaningWriter
from askmap.generation.passages import Passages
from askmap.kg import ConceptMap
from askmap.planner import Siblings
from askmap.planner.kinship import differ_by_prefix
from askmap.planner.meanings import plan_meanings


@pytest.fixture
def drafted(read, extracted, models):
    """The drafts that the rules write for a section, every sentence of which counts as central."""

    def drafted(text):
        text = f"# Rivers\n\n{text}"
        found, worth = extracted(text), defaultdict(float)
        sentences = tuple(replace(sentence, score=1.0) for sentence in found.sentences)
        built = ConceptMap(read("a.md", text), sentences, tuple(found.terms), tuple(found.facts))
        siblings, passages = Siblings(built, models), Passages(built)
        pairs = [plan for plan in plan_meanings(built, siblings, set(), worth) if plan.by_rule]
        drafts = list(filter(None, map(MeaningWriter(built, siblings, passages).write, pairs)))
        assert all(len(hints) == 3 for hints in Ladders(built, passages, models).of(drafts))
        return [draft.question for draft in drafts if not first_failure(draft)]

    return drafted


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
