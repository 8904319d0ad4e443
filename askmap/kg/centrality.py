"""How central each key term is to the book."""

from collections import Counter
from dataclasses import replace
from math import log

import networkx as nx

from askmap.kg.concept_map import ConceptMap


def with_centrality(concept_map: ConceptMap) -> ConceptMap:
    """Score terms by PageRank over their facts, restarting at those that the book names most. The top gets 1."""
    if not concept_map.terms:
        return concept_map
    mentions = Counter(name for sentence in concept_map.sentences for name in sentence.terms)
    restart = {name: log(2 + mentions[name]) for name in concept_map.terms}
    ranks = nx.pagerank(concept_map.graph.to_undirected(), personalization=restart, max_iter=500)
    top = max(ranks.values())
    terms = (replace(term, centrality=round(ranks[term.term] / top, 4)) for term in concept_map.derived_terms)
    return replace(concept_map, derived_terms=tuple(terms))
