import pytest

from askmap.core.cache import Cache
from askmap.core.ids import fact_id, question_id
from askmap.core.text import capitalise, indefinite


@pytest.mark.parametrize(
    "phrase",
    ["an organ", "a unit", "a eukaryote", "an hour", "an mRNA strand", "a DNA strand", "an unconditioned reflex"],
)
def test_the_article_follows_the_sound(phrase):
    assert indefinite(phrase.partition(" ")[2]) == phrase


def test_a_word_with_its_own_capitals_keeps_them():
    assert [capitalise(text) for text in ("pH falls", "mRNA leaves", "blood flows")] == [
        "pH falls",
        "mRNA leaves",
        "Blood flows",
    ]


def test_a_facts_id_ignores_articles_and_case_but_not_polarity_or_qualifier():
    def id(end, negated=False, qualifier=None):
        return fact_id("t-1", "has-part", end, negated=negated, qualifier=qualifier)

    assert id("a Nucleus.") == id("nucleus")
    assert len({id("nucleus"), id("nucleus", negated=True), id("nucleus", qualifier="some")}) == 3


def test_a_questions_id_depends_on_kind_grounds_and_key():
    ids = {question_id(kind, [fact], key) for kind in ("cloze", "prompt") for fact in ("f-1", "f-2") for key in "xy"}
    assert len(ids) == 8


def test_the_cache_computes_each_text_once_for_each_revision():
    seen = []

    def compute(texts):
        seen.extend(texts)
        return [len(text) for text in texts]

    first = Cache()
    assert first.through("v1", ["a", "bb", "a"], compute) == [1, 2, 1]
    second = Cache(lambda keys: {key: first.fresh[key] for key in keys if key in first.fresh})
    assert second.through("v1", ["bb", "ccc"], compute) == [2, 3]
    second.through("v2", ["a"], compute)
    assert seen == ["a", "bb", "ccc", "a"]
