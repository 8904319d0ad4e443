"""Build a map from a book."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from pathlib import Path

from askmap.api.places import Place, map_file, paths
from askmap.core.cache import Cache
from askmap.core.errors import OutputError
from askmap.core.files import check_target
from askmap.core.ids import objective_id
from askmap.core.progress import Progress, silent
from askmap.core.records import Objective
from askmap.extraction import extract
from askmap.kg import ConceptMap, MapFile
from askmap.kg.centrality import with_centrality
from askmap.kg.sqlite import NotAMapError
from askmap.models import ModelNames, Models
from askmap.planner import rescored
from askmap.readers import read_book, read_objective_list, read_term_list


def build(
    books: Place | Sequence[Place],
    map: Place,
    *,
    terms: Place | None = None,
    objectives: Place | None = None,
    force: bool = False,
    models: ModelNames | None = None,
    progress: Progress = silent,
) -> ConceptMap:
    """Read the books into one map. An existing map is updated, and keeps its decisions and sets.

    `terms` is a teacher's list of key terms, and `objectives` one of learning objectives, which the map keeps
    until it is given another. `force` allows replacing a file that is not a map.
    """
    store, sources = map_file(map), paths(books)
    refuse_inputs(store.path, [*sources, *paths(terms or []), *paths(objectives or [])])
    updating = _is_map(store)
    check_target(store.path, force=force or updating)
    listed = read_term_list(Path(terms)) if terms else []
    aims = {objective_id(text): text for text in (read_objective_list(Path(objectives)) if objectives else ())}
    book = read_book(sources)
    cache = store.cache() if updating else Cache()
    found = extract(book, Models(models, cache, progress), listed)
    concept_map = ConceptMap(book, tuple(found.sentences), tuple(found.terms), tuple(found.facts))
    concept_map = replace(
        rescored(with_centrality(concept_map)), stored_objectives=tuple(starmap(Objective, aims.items()))
    )
    # Asked again, because another command may have made the map meanwhile.
    if _is_map(store):
        return store.rebuild(concept_map, cache)
    store.create(concept_map, cache)
    return concept_map


def refuse_inputs(output: Path, inputs: Sequence[Path]) -> None:
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise OutputError(f"{output} is an input of this command, so it cannot be its output. Choose another name.")


def _is_map(store: MapFile) -> bool:
    """A newer or a damaged map raises: it may hold a teacher's work, so it is never replaced."""
    if not store.path.exists():
        return False
    try:
        store.check()
    except NotAMapError:
        return False
    return True
