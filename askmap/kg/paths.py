"""How two key terms connect."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, pairwise

import networkx as nx

from askmap.core.records import Fact, FactPath
from askmap.kg.concept_map import ConceptMap
from askmap.kg.concepts import Concepts
from askmap.kg.filters import Scope

MAX_PATHS = 5


def find_routes(concept_map: ConceptMap, scope: Scope, start: str, end: str) -> Iterator[tuple[list[str], FactPath]]:
    """The shortest chains of facts between two terms, in either direction, each with the terms that it passes.

    Filtered facts are not followed.
    """
    concepts = concept_map.concepts
    graph = _links(concepts, scope.has_fact) if scope.sections or scope.relations else _every_link(concepts)
    if start != end and start in graph and end in graph and nx.has_path(graph, start, end):
        for route in islice(nx.shortest_simple_paths(graph, start, end, weight="cost"), MAX_PATHS):
            yield route, FactPath(tuple(graph.edges[step]["fact"] for step in pairwise(route)))


@lru_cache(maxsize=1)
def _every_link(concepts: Concepts) -> nx.Graph[str]:
    return _links(concepts, bool)


def _links(concepts: Concepts, is_wanted: Callable[[Fact], bool]) -> nx.Graph[str]:
    graph: nx.Graph[str] = nx.Graph()
    for fact in concepts.facts.values():
        for other in fact.end_terms:
            if other in concepts.terms and is_wanted(fact) and not fact.filtered_by:
                # A fact whose end is little but the other term links them more plainly than a long one.
                cost = 1 + min(len(fact.end) - len(other), 100) / 1000
                if cost < graph.get_edge_data(fact.start, other, {"cost": 2})["cost"]:
                    graph.add_edge(fact.start, other, cost=cost, fact=fact)
    return graph
