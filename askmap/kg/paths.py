"""How two key terms connect."""

from collections.abc import Iterator
from itertools import islice, pairwise

import networkx as nx

from askmap.core.records import FactPath
from askmap.kg.concept_map import ConceptMap
from askmap.kg.filters import Scope

MAX_PATHS = 5


def find_routes(concept_map: ConceptMap, scope: Scope, start: str, end: str) -> Iterator[tuple[list[str], FactPath]]:
    """The shortest chains of facts between two terms, in either direction, each with the terms that it passes.

    Filtered facts are not followed.
    """
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from((start, end))
    for fact in concept_map.facts.values():
        for other in fact.end_terms:
            if other in concept_map.terms and scope.has_fact(fact) and not fact.filtered_by:
                # A fact whose end is little but the other term links them more plainly than a long one.
                cost = 1 + min(len(fact.end) - len(other), 100) / 1000
                if cost < graph.get_edge_data(fact.start, other, {"cost": 2})["cost"]:
                    graph.add_edge(fact.start, other, cost=cost, fact=fact)
    if start != end and nx.has_path(graph, start, end):
        for route in islice(nx.shortest_simple_paths(graph, start, end, weight="cost"), MAX_PATHS):
            yield route, FactPath(tuple(graph.edges[step]["fact"] for step in pairwise(route)))
