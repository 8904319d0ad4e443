"""How two key terms connect."""

from itertools import islice, pairwise

import networkx as nx

from askmap.core.records import FactPath
from askmap.kg.concept_map import ConceptMap
from askmap.kg.filters import Scope

MAX_PATHS = 5


def find_paths(concept_map: ConceptMap, scope: Scope, start: str, end: str) -> list[FactPath]:
    """The shortest chains of facts between two terms, in either direction. Filtered facts are not followed."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from((start, end))
    for one, other, id in concept_map.graph.edges(keys=True):
        fact = concept_map.facts[str(id)]
        if scope.has_fact(fact) and not fact.filtered_by:
            # A fact whose end is little but the other term links them more plainly than a long one.
            cost = 1 + min(len(fact.end) - len(other), 100) / 1000
            if cost < graph.get_edge_data(one, other, {"cost": 2})["cost"]:
                graph.add_edge(one, other, cost=cost, fact=fact)
    if start == end or not nx.has_path(graph, start, end):
        return []
    routes = islice(nx.shortest_simple_paths(graph, start, end, weight="cost"), MAX_PATHS)
    return [FactPath(tuple(graph.edges[step]["fact"] for step in pairwise(route))) for route in routes]
