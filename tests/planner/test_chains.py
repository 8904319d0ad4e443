import pytest

from askmap.core.records import Sentence
from askmap.kg import ConceptMap
from askmap.planner.chains import plan_chains
from askmap.planner.entropy import LogEntropy


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Drought causes hunger. Hunger causes unrest.", ["unrest"]),
        ("Heavy rain causes erosion, which in turn reduces crop yields.", ["crop yields"]),
        ("Irrigation reduces hunger. Hunger causes unrest.", []),
        ("Drought causes hunger. Extreme hunger causes unrest.", []),
        ("Drought does not cause hunger. Hunger causes unrest.", []),
        ("People once believed that comets cause hunger. Hunger causes unrest.", []),
    ],
)
def test_a_chain_needs_the_same_middle_and_sign(read, extracted, text, keys):
    sentences = tuple(extracted(f"# Farming\n\n{text}").sentences)
    assert [plan.key for plan in plan_chains(ConceptMap(read("a.md", f"# Farming\n\n{text}"), sentences))] == keys


def test_a_word_that_every_section_uses_weighs_least():
    texts = ["Cells hold ribosomes.", "Cells divide.", "Cells die."]
    entropy = LogEntropy(Sentence(str(number), "", 0, text, text) for number, text in enumerate(texts))
    assert entropy.weight("the ribosomes", "0") > entropy.weight("cells", "0") > entropy.weight("moons", "0") == 0
