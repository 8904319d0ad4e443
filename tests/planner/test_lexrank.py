import networkx as nx
import numpy as np
import pytest

from askmap.planner.lexrank import lexrank
from askmap.planner.tfidf import TfIdf


def test_it_equals_pagerank_on_the_similarity_graph():
    rows = TfIdf(["cell wall", "cell wall plant", "plant root", "root root cell"]).rows
    expected = nx.pagerank(nx.from_numpy_array((rows @ rows.T).toarray() - np.eye(4)), tol=1e-10)
    assert lexrank(rows) == pytest.approx(list(expected.values()), abs=1e-4)


def test_an_unrelated_or_empty_sentence_ranks_last():
    ranks = lexrank(TfIdf(["cell", "cell wall", "tax", ""]).rows)
    assert min(ranks[:2]) > max(ranks[2:])
