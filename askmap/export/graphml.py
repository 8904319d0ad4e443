"""The map as GraphML, for Gephi, yEd or Cytoscape."""

from askmap.core.ids import digest
from askmap.export.escaping import xml_safe
from askmap.export.selected import Selected
from askmap.export.sources import credit, places


def _attributes(**values: str | float | bool | None) -> dict[str, str | float | bool]:
    """GraphML has no null, and XML cannot hold control characters."""
    return {
        name: xml_safe(value) if isinstance(value, str) else value
        for name, value in values.items()
        if value is not None
    }


def render_graphml(selected: Selected) -> str:
    """A fact is an edge to each key term that its end names, or else to a node for the phrase."""
    import networkx as nx

    terms = selected.concept_map.terms
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(credit=credit(selected.concept_map.book))
    named = (name for fact in selected.facts for name in (fact.start, *fact.end_terms) if name in terms)
    for term in (*selected.terms, *map(terms.__getitem__, named)):
        details = _attributes(label=term.term, type="term", definition=term.definition, centrality=term.centrality)
        graph.add_node(term.id, **details)
    for fact in selected.facts:
        ends = [terms[name].id for name in fact.end_terms if name in terms]
        if not ends:
            ends = [f"p-{digest(fact.end)}"]
            graph.add_node(ends[0], **_attributes(label=fact.end, type="phrase"))
        details = _attributes(
            fact=fact.id,
            label=fact.relation,
            end=fact.end,
            negated=fact.negated,
            qualifier=fact.qualifier,
            sign=fact.sign,
            filtered_by=fact.filtered_by,
            evidence=" ".join(item.text for item in fact.evidence),
            place=places(fact.evidence) or None,
        )
        for end in ends:
            graph.add_edge(terms[fact.start].id, end, key=f"{fact.id}.{end}", **details)
    return "\n".join(nx.generate_graphml(graph))
