"""A map as named tables of JSON records, which is how every store keeps it."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from askmap.core.book import Block, Book, Picture, Section
from askmap.core.records import Candidate, Entry, Fact, Objective, Qud, Sentence, Term
from askmap.kg.concept_map import ConceptMap

# Each format only adds kinds, fields and tables to the one before, so all are read alike.
FORMAT_VERSION = 5

Tables = dict[str, tuple[Any, ...]]


@dataclass(frozen=True)
class Heading:
    title: str
    licence: str | None
    fingerprint: str = ""


RECORD_TYPES: dict[str, Any] = {
    "book": Heading,
    "sections": Section,
    "blocks": Block,
    "pictures": Picture,
    "sentences": Sentence,
    "terms": Term,
    "facts": Fact,
    "candidates": Candidate,
    "log": Entry,
    "objectives": Objective,
    "quds": Qud,
}


@cache
def _adapter(table: str) -> TypeAdapter[Any]:
    return TypeAdapter(RECORD_TYPES[table])


def dump(table: str, record: object) -> bytes:
    """JSON on one line."""
    return _adapter(table).dump_json(record)


def parse(table: str, text: str | bytes) -> Any:
    return _adapter(table).validate_json(text)


def to_tables(concept_map: ConceptMap) -> Tables:
    book = concept_map.book
    return {
        "book": (Heading(book.title, book.licence, concept_map.fingerprint),),
        "sections": book.sections,
        "blocks": book.blocks,
        "pictures": book.pictures,
        "sentences": concept_map.derived_sentences,
        "terms": concept_map.derived_terms,
        "facts": concept_map.derived_facts,
        "candidates": concept_map.candidates,
        "log": concept_map.log,
        "objectives": concept_map.stored_objectives,
        "quds": concept_map.quds,
    }


def from_tables(tables: Tables) -> ConceptMap:
    [heading] = tables["book"]
    return ConceptMap(
        Book(heading.title, tables["sections"], tables["blocks"], heading.licence, tables["pictures"]),
        tables["sentences"],
        tables["terms"],
        tables["facts"],
        tables["candidates"],
        tables["log"],
        tables["objectives"],
        tables["quds"],
        heading.fingerprint,
    )
