import pytest

from askmap import api
from askmap.core.book import Block, Book, Section
from askmap.core.errors import RequestError
from askmap.core.records import Sentence
from askmap.kg import ConceptMap
from askmap.planner.strategies import STRATEGIES, rescored

TEXTS = {
    "beginning": "Rivers shape the land.",
    "longest": "It is a long way down to the sea and it is a long way back up to the top of the land again.",
    "hardest": "Geomorphological investigation necessitates sedimentology.",
    "concept": "Think of the Nile, the Rhine, the Volga and the Ganges.",
    "concept-type": "In 1927 the Yazoo rose 17 feet.",
    "novel": "Frogs, toads, newts, eels, pike, carp, gnats, ducks, geese, swans, voles, otters, mink, deer drink.",
    "lexrank": "Rivers carry sand and mud from the land to the sea.",
    "sand": "Sand forms bars.",
    "mud": "Mud settles last.",
}


def map_of(texts):
    blocks = tuple(Block("s", "body", text) for text in texts)
    sentences = tuple(Sentence("s", "s", index, text, text) for index, text in enumerate(texts))
    return ConceptMap(Book("Rivers", (Section("s", "1", "Rivers", None),), blocks), sentences)


def ranked(texts, strategy):
    return [item.text for item in sorted(rescored(map_of(texts), strategy).sentences, key=lambda item: -item.score)]


@pytest.mark.parametrize("strategy", sorted(TEXTS.keys() & STRATEGIES.keys()))
def test_each_strategy_picks_its_sentence(strategy):
    assert ranked(list(TEXTS.values()), strategy)[0] == TEXTS[strategy]


def test_mmr_passes_over_a_repeat():
    texts = ["Rivers carry sand.", "Rivers carry sand!", "Rivers flood plains.", "Floods feed plains."]
    assert len(set(ranked(texts, "mmr")[:2]) & set(texts[:2])) == 1


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("texts", [["…"], ["Yes.", "…", "Yes."]])
def test_any_text_gets_scores_up_to_one(strategy, texts):
    scores = [sentence.score for sentence in rescored(map_of(texts), strategy).sentences]
    assert min(scores) > 0 and max(scores) == 1


def test_the_default_needs_no_markup():
    assert ranked(list(TEXTS.values()), "default")[0] in (TEXTS["lexrank"], TEXTS["beginning"])


def test_a_query_ranks_by_the_strategy_and_stores_nothing(sample_map):
    before, blood = sample_map.read_bytes(), api.Filters(section="1.1")
    default = api.query(sample_map, "sentences", blood)
    assert all(sentence.marked or sentence.role == "summary" for sentence in default[:3])
    assert api.query(sample_map, "sentences", blood, strategy="Default") == default
    assert api.query(sample_map, "sentences", blood, strategy="beginning")[0].text.startswith("Blood is a fluid")
    assert sample_map.read_bytes() == before
    with pytest.raises(RequestError, match="Choose from: default, random"):
        api.ask(sample_map, strategy="shortest")
