"""What can be done to a stored map. A store only supplies the reading and the transaction."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager

from askmap.core.book import Files
from askmap.core.cache import Cache
from askmap.core.errors import MapError
from askmap.core.records import Candidate, Entry, Objective, Qud
from askmap.kg.concept_map import ConceptMap
from askmap.kg.history import as_one_step
from askmap.kg.merging import added_candidates, inherit
from askmap.kg.tables import FORMAT_VERSION, Tables, from_tables, to_tables

Decide = Callable[[ConceptMap], Iterable[Entry]]
DAMAGED = "It is damaged. Restore a copy, or build a new map under another name."


class Store(ABC):
    """Every write is one transaction. As a string, a store is the name that a user gives it."""

    @abstractmethod
    def fingerprint(self) -> str | None:
        """That of the map, or None if there is no map. A newer or a damaged one raises, so that it is not replaced."""

    @abstractmethod
    def load(self) -> ConceptMap: ...

    @abstractmethod
    def files(self, names: Iterable[str]) -> dict[str, bytes]:
        """The content of these pictures, which `load` leaves in the store."""

    @abstractmethod
    def outputs(self, keys: Sequence[str] | None = None) -> dict[str, bytes]:
        """These cached outputs of the models, or all."""

    @abstractmethod
    def _changing(self, cache: Cache, files: Files | None = None) -> AbstractContextManager[Tables]:
        """The tables, to be saved as the block leaves them. `files` come with a book, and allow a new map."""

    def settle(self) -> ConceptMap:
        """Load the map, first saving any decision that was made outside askmap."""
        return self.load()

    def cache(self) -> Cache:
        return Cache(self.outputs)

    def put(
        self, new: ConceptMap, cache: Cache, combine: Callable[[ConceptMap, ConceptMap], ConceptMap] = inherit
    ) -> ConceptMap:
        """Store a whole map, combined with the one that is there."""
        with self._changing(cache, new.book.files) as tables:
            combined = combine(new, from_tables(tables)) if tables["book"] else new
            tables.update(to_tables(combined))
        return combined

    def add(
        self,
        *,
        candidates: Sequence[Candidate] = (),
        objectives: Sequence[Objective] = (),
        cache: Cache | None = None,
        step: Decide | None = None,
    ) -> None:
        with self._changing(cache or Cache()) as tables:
            if candidates:
                tables["candidates"] = added_candidates(tables["candidates"], candidates)
            if objectives:
                tables["objectives"] = tuple({item.id: item for item in (*tables["objectives"], *objectives)}.values())
            if step:
                _take(step, tables)

    def record(self, decide: Decide) -> ConceptMap:
        """Add one step to the log. It is worked out from the map as it is under the lock, so no other is lost."""
        with self._changing(Cache()) as tables:
            return _take(decide, tables)

    def guide(
        self, sections: Collection[str], quds: Iterable[Qud], candidates: Iterable[Candidate], cache: Cache
    ) -> None:
        """Put these in place of the sections' QUDs and guiding questions. What a teacher decided on is in the log."""
        with self._changing(cache) as tables:
            tables["quds"] = (*(qud for qud in tables["quds"] if qud.raised.section not in sections), *quds)
            kept = (item for item in tables["candidates"] if not item.question.is_anchored_in(sections))
            tables["candidates"] = added_candidates(kept, candidates)


def _take(step: Decide, tables: Tables) -> ConceptMap:
    before = from_tables(tables)
    after = before.with_log(as_one_step(step(before), before.log))
    tables["log"] = after.log
    return after


def check_format(store: object, version: int) -> None:
    if version > FORMAT_VERSION:
        raise MapError(
            f"{store} was made by a newer release of askmap (map format {version}; "
            f"this release reads {FORMAT_VERSION}). Upgrade askmap to open it."
        )
