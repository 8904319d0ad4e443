"""A map in a Neo4j database, beside other maps and other people's data."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from neo4j import Transaction

from askmap.core.book import Files
from askmap.core.cache import Cache
from askmap.core.ids import digest
from askmap.kg.cache_table import CacheFile
from askmap.kg.concept_map import ConceptMap
from askmap.kg.focus import Row
from askmap.kg.neo4j.address import Address
from askmap.kg.neo4j.cypher import run_cypher
from askmap.kg.neo4j.edits import Edits, find_edits
from askmap.kg.neo4j.layout import Layout
from askmap.kg.neo4j.parts import Manifest, Parts
from askmap.kg.neo4j.publishing import Publisher
from askmap.kg.neo4j.schema import ensure_schema
from askmap.kg.neo4j.server import connected, database
from askmap.kg.neo4j.shown import read_shown
from askmap.kg.neo4j.state import State, commit, lock, read_state, read_whole, unknown_map
from askmap.kg.store import Store
from askmap.kg.tables import RECORD_TYPES, Tables, from_tables, to_tables
from askmap.models.folders import cache_folder

log = logging.getLogger(__name__)


class Neo4jMap(Store):
    """The models' outputs stay on this machine: they are of no use to others, and larger than the map."""

    def __init__(self, address: Address) -> None:
        self._address, self.name = address, address.name
        self._parts = Parts(self.name)
        self._cache = CacheFile(cache_folder() / "maps" / f"{digest(address, database(), length=24)}.sqlite")

    def __str__(self) -> str:
        return str(self._address)

    def fingerprint(self) -> str | None:
        with connected(self._address.server) as server, server.transaction(read_only=True) as transaction:
            state = read_state(transaction, self.name)
        return state.fingerprint if state else None

    def load(self) -> ConceptMap:
        return self._read().map

    def settle(self) -> ConceptMap:
        edits = self._read()
        if edits.strays:
            log.warning(
                "%d relationships that were drawn in Neo4j correct no fact of the book, so no question rests on them.",
                len(edits.strays),
            )
        if not (edits.decisions or edits.strays):
            return edits.map
        with self._changing(Cache()) as tables:
            return from_tables(tables)

    def files(self, names: Iterable[str]) -> dict[str, bytes]:
        wanted = set(names)

        def read(transaction: Transaction, state: State) -> dict[str, bytes]:
            keys = {name: key for name, key in state.manifest.files.items() if name in wanted}
            found = self._parts.read(transaction, list(keys.values()))
            return {name: found[key] for name, key in keys.items()}

        with connected(self._address.server) as server:
            return read_whole(server, self.name, read)

    def outputs(self, keys: Sequence[str] | None = None) -> dict[str, bytes]:
        return self._cache.read(keys)

    def cypher(self, query: str) -> list[Row]:
        with connected(self._address.server) as server:
            return run_cypher(server, self.name, query)

    def _read(self) -> Edits:
        with connected(self._address.server) as server:
            return read_whole(server, self.name, self._edits)

    def _edits(self, transaction: Transaction, state: State) -> Edits:
        published = from_tables(self._parts.tables(transaction, state.manifest))
        return find_edits(published, read_shown(transaction, self.name), self.name, state.manifest.strays)

    @contextmanager
    def _changing(self, cache: Cache, files: Files | None = None) -> Iterator[Tables]:
        # First, so that the models' work outlasts a lost connection.
        self._cache.save(cache)
        with connected(self._address.server) as server:
            if files is not None:
                ensure_schema(server)
            with server.transaction() as transaction:
                lock(transaction, self.name)
                state = read_state(transaction, self.name)
                if state is None and files is None:
                    raise unknown_map(transaction, self.name)
                edits = self._edits(transaction, state) if state else None
                tables = to_tables(edits.map) if edits else dict.fromkeys(RECORD_TYPES, ())
                yield tables
                concept_map, publisher = from_tables(tables), Publisher(transaction, self.name)
                layout, old = Layout(concept_map, self.name), state.manifest if state else Manifest()
                publisher.publish(layout, edits.facts if edits else {}, edits.touched if edits else ())
                manifest = self._parts.write(server, old, tables, files)
                manifest.strays = sorted(link.element for link in edits.strays) if edits else []
                if publisher.has_written or manifest != old:
                    self._parts.drop_unused(transaction, manifest)
                    commit(transaction, self.name, manifest, concept_map.fingerprint)
