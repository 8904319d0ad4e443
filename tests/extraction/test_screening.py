import pytest
from scipy.stats import chi2_contingency

from askmap.extraction.screening import likelihood_ratio
from askmap.readers import ListedTerm


def test_the_likelihood_ratio_is_the_g_test():
    expected = chi2_contingency([[8, 12], [22, 958]], correction=False, lambda_="log-likelihood").statistic
    assert likelihood_ratio(8, 20, 30, 1000) == pytest.approx(expected)
    assert likelihood_ratio(0, 20, 300, 1000) == 0


def test_a_filtered_fact_stays_in_the_map(extracted):
    facts = extracted("A stem cell is a cell. Stem cells repair tissue.", [ListedTerm("stem cell")]).facts
    assert {fact.end: fact.filtered_by for fact in facts} == {"cell": "repetition", "repair tissue": None}


def test_a_short_text_keeps_facts_that_no_statistic_could_back(extracted):
    [fact] = extracted("A **tendon** connects a muscle to a bone.").facts
    assert (fact.fails, fact.filtered_by) == (("likelihood-ratio",), None)
