import pytest

from askmap import api
from askmap.api import Filters
from askmap.core.errors import RequestError


@pytest.fixture
def path(sample_run):
    return sample_run / "map.askmap"


@pytest.mark.parametrize(
    ("section", "numbers"),
    [
        ("1.2", ["1.2"]),
        ("Chapter 2", ["2", "2.1", "2.2"]),
        ("1.2-2.1", ["1.2", "2.1"]),
        ("HORMONES", ["2.1"]),
        ("the-human-body/control/hormones", ["2.1"]),
        (["1.1", "2.2"], ["1.1", "2.2"]),
    ],
)
def test_each_way_to_name_a_section(path, section, numbers):
    assert [found.number for found in api.query(path, "sections", Filters(section=section)) if found.number] == numbers


def test_a_term_is_found_by_any_of_its_names(path):
    assert [term.term for term in api.query(path, "terms", Filters(term="Red Blood Cell"))] == ["erythrocyte"]


def test_filters_combine(path):
    facts = api.query(path, "facts", Filters(section="1.1", term="erythrocytes", relation=["has-part", "contain"]))
    assert {(fact.start, fact.end) for fact in facts} == {
        ("erythrocyte", "hemoglobin"),
        ("blood", "plasma, erythrocytes, leukocytes, and platelets"),
    }


def test_sentences_are_scored_within_their_numbered_section(path):
    sentences = api.query(path, "sentences", Filters(section="1.1"))
    assert {sentence.section for sentence in sentences} == {"the-human-body/circulation/blood"}
    assert sentences[0].score == 1 > sentences[-1].score


def test_candidates_name_the_check_that_dropped_them(path, questions):
    candidates = api.query(path, "candidates")
    assert [candidate.question for candidate in candidates if candidate.rejected_by is None] == questions
    assert {"weak", "gives-away"} <= {candidate.rejected_by for candidate in candidates}


@pytest.mark.parametrize(
    ("what", "filters", "message"),
    [
        ("terms", Filters(section="9.9"), "no section '9.9'"),
        ("facts", Filters(term="insulinn"), "Did you mean 'insulin'"),
        ("questions", Filters(kind="essay"), "Choose from: definition"),
        ("questions", Filters(set="week 9"), "no set 'week 9'"),
        ("terms", Filters(kind="cloze"), "does not apply"),
        ("chapters", None, "no query 'chapters'"),
    ],
)
def test_a_filter_that_names_nothing_is_an_error(path, what, filters, message):
    with pytest.raises(RequestError, match=message):
        api.query(path, what, filters)
