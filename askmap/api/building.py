"""Build a map from a book."""

import hashlib
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import Self

from askmap import readers
from askmap.api.places import Map, Place, check_store, open_store, path, paths
from askmap.core.book import Book, contents
from askmap.core.cache import Cache
from askmap.core.ids import digest, objective_id
from askmap.core.process import without_collections
from askmap.core.progress import Progress, silent
from askmap.core.records import Objective
from askmap.kg import ConceptMap
from askmap.models import ModelNames, Models
from askmap.readers import ListedTerm, read_objective_list, read_term_list


@dataclass(frozen=True)
class Lists:
    """A teacher's key terms and objectives."""

    terms: tuple[ListedTerm, ...]
    objectives: tuple[Objective, ...]

    @classmethod
    def read(cls, terms: Place | None, objectives: Place | None) -> Self:
        listed = read_term_list(path(terms)) if terms else []
        aims = {objective_id(text): text for text in (read_objective_list(path(objectives)) if objectives else ())}
        return cls(tuple(listed), tuple(Objective(id, text) for id, text in aims.items()))


@dataclass(frozen=True)
class Source:
    """All that a map is built from. The same `fingerprint` means the same map."""

    book: Book
    lists: Lists
    fingerprint: str

    @classmethod
    def read(cls, books: Sequence[Path], lists: Lists, models: Models) -> Self:
        book = readers.read_book(books)
        pictures = [hashlib.sha256(content).hexdigest() for _, content in contents(book.files)]
        made_of = version("askmap"), models.extraction_revision, replace(book, files={}), pictures, lists
        return cls(book, lists, digest(*made_of, length=32))


def derive(source: Source, models: Models) -> ConceptMap:
    # Imported here, as a book that has not changed needs none of them.
    from askmap.extraction import extract
    from askmap.kg.centrality import with_centrality
    from askmap.planner import rescored

    found = extract(source.book, models, source.lists.terms)
    concept_map = ConceptMap(source.book, tuple(found.sentences), tuple(found.terms), tuple(found.facts))
    return replace(
        rescored(with_centrality(concept_map)),
        stored_objectives=source.lists.objectives,
        fingerprint=source.fingerprint,
    )


def build(
    books: Place | Sequence[Place],
    map: Map,
    *,
    terms: Place | None = None,
    objectives: Place | None = None,
    force: bool = False,
    models: ModelNames | None = None,
    progress: Progress = silent,
) -> ConceptMap:
    """Read the books into one map. An existing map is updated, and keeps its decisions and sets.

    `terms` is a teacher's list of key terms, and `objectives` one of learning objectives, which the map keeps
    until it is given another. `force` allows replacing a file that is not a map, and builds again though
    nothing has changed.
    """
    store, sources = open_store(map), paths(books)
    stored = check_store(store, [*sources, *paths(terms or []), *paths(objectives or [])], force=force)
    cache = Cache() if stored is None else store.cache()
    suite = Models(models, cache, progress)
    with ExitStack() as stack:
        # A rebuild parses little, so that its time goes into loading the parser and the stored parses.
        if stored is not None:
            stack.enter_context(suite.parser_ahead())
            stack.enter_context(without_collections())
        source = Source.read(sources, Lists.read(terms, objectives), suite)
        if source.fingerprint == stored and not force:
            suite.check_device()
            return store.settle()
        return store.put(derive(source, suite), cache)
