import networkx as nx
import numpy as np
import pytest

from askmap.planner.lexrank import lexrank


def test_it_equals_pagerank_on_the_similarity_graph():
    texts = [["cell", "wall"], ["cell", "wall", "plant"], ["plant", "root"], ["root", "root", "cell"]]
    idf = {"cell": 1.0, "wall": 2.0, "plant": 1.5, "root": 3.0}
    vectors = np.array([[text.count(word) * weight for word, weight in idf.items()] for text in texts])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    expected = nx.pagerank(nx.from_numpy_array(vectors @ vectors.T - np.eye(4)), tol=1e-10)
    assert lexrank(texts, idf) == pytest.approx(list(expected.values()), abs=1e-4)


def test_an_unrelated_or_empty_sentence_ranks_last():
    ranks = lexrank([["cell"], ["cell", "wall"], ["tax"], []], {"cell": 1, "wall": 1, "tax": 1})
    assert min(ranks[:2]) > max(ranks[2:])
