"""The concept map, its queries and its store."""

from askmap.kg.concept_map import ConceptMap
from askmap.kg.filters import Filters, Scope
from askmap.kg.sqlite import MapFile

__all__ = ["ConceptMap", "Filters", "MapFile", "Scope"]
