"""A map in one SQLite file. Every write is one transaction."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from askmap.core.book import Block, Book, Picture, Section
from askmap.core.cache import Cache
from askmap.core.errors import MapError
from askmap.core.files import replacing
from askmap.core.records import Candidate, Decision, Fact, Objective, Qud, QuestionSet, Sentence, Term
from askmap.kg.concept_map import ConceptMap

# Each format only adds kinds, fields and tables to the one before, so all are read alike.
FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"askm")

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE book (title TEXT NOT NULL, licence TEXT);
CREATE TABLE sections (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE blocks (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE sentences (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE terms (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE facts (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE candidates (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE TABLE log (position INTEGER PRIMARY KEY, kind TEXT NOT NULL, record TEXT NOT NULL);
CREATE TABLE cache (key TEXT PRIMARY KEY, value BLOB NOT NULL);
"""
_TABLES_OF_FORMAT_3 = (
    "pictures (position INTEGER PRIMARY KEY, record TEXT NOT NULL)",
    "files (name TEXT PRIMARY KEY, content BLOB NOT NULL)",
    "objectives (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL)",
    "quds (position INTEGER PRIMARY KEY, section TEXT NOT NULL, record TEXT NOT NULL)",
)
_LOG_KINDS: dict[str, type[Decision] | type[QuestionSet]] = {"decision": Decision, "set": QuestionSet}
_REMEDIES = {
    "SQLITE_FULL": "Free some space and run again; the map is as it was.",
    "SQLITE_IOERR": "Check the disk and its free space, and run again; the map is as it was.",
    "SQLITE_BUSY": "Another program is writing to it. Run again when that ends.",
    "SQLITE_READONLY": "Check the permissions of the file and its folder.",
    "SQLITE_CANTOPEN": "Check the permissions of the file and its folder.",
}
_DAMAGED = "It is damaged. Restore a copy, or build a new map under another name."

_ADAPTERS: dict[type, TypeAdapter[Any]] = {
    record_type: TypeAdapter(record_type)
    for record_type in (Section, Block, Picture, Sentence, Term, Fact, Candidate, Decision, QuestionSet, Objective, Qud)
}


class NotAMapError(MapError):
    """The file is something other than a map."""


def _dump(record: object) -> str:
    return _ADAPTERS[type(record)].dump_json(record).decode()


def _read[Record](connection: sqlite3.Connection, table: str, record_type: type[Record]) -> tuple[Record, ...]:
    rows = connection.execute(f"SELECT record FROM {table} ORDER BY position")
    return tuple(_ADAPTERS[record_type].validate_json(record) for (record,) in rows)


class MapFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def load(self) -> ConceptMap:
        with self._transaction() as connection:
            return _load(connection)

    def check(self) -> None:
        """Raise unless the file is a map that this release can read."""
        with self._transaction():
            pass

    def cache(self) -> Cache:
        return Cache(self._cached)

    def create(self, concept_map: ConceptMap, cache: Cache) -> None:
        """Write a new file, in place of whatever is there."""
        with replacing(self.path) as scratch, self._explaining(), closing(sqlite3.connect(scratch)) as connection:
            connection.executescript(_SCHEMA)
            _add_tables(connection)
            with connection:
                _write_derived(connection, concept_map, cache)
            # SQLite would play a journal left by an earlier file of this name into the new one.
            Path(f"{self.path.resolve()}-journal").unlink(missing_ok=True)

    def rebuild(self, concept_map: ConceptMap, cache: Cache) -> ConceptMap:
        """Replace the book and what was derived from it. The log and the questions that still hold stay."""
        with self._transaction(write=True) as connection:
            updated = concept_map.inherit(_load(connection))
            _write_derived(connection, updated, cache)
        return updated

    def add(
        self,
        *,
        candidates: Iterable[Candidate] = (),
        log: Iterable[Decision | QuestionSet] = (),
        objectives: Iterable[Objective] = (),
        cache: Cache | None = None,
    ) -> None:
        kinds = {record_type: kind for kind, record_type in _LOG_KINDS.items()}
        with self._transaction(write=True) as connection:
            _write_additions(connection, candidates, objectives, cache or Cache())
            rows = ((kinds[type(entry)], _dump(entry)) for entry in log)
            connection.executemany("INSERT INTO log (kind, record) VALUES (?, ?)", rows)

    def guide(
        self, sections: Collection[str], quds: Iterable[Qud], candidates: Iterable[Candidate], cache: Cache
    ) -> None:
        """Put these in place of the sections' QUDs and guiding questions. What a teacher decided on is in the log."""
        with self._transaction(write=True) as connection:
            among = "IN (SELECT value FROM json_each(?))", [json.dumps(list(sections))]
            connection.execute(f"DELETE FROM quds WHERE section {among[0]}", among[1])
            connection.execute(
                f"DELETE FROM candidates WHERE json_extract(record, '$.question.anchor.section') {among[0]}", among[1]
            )
            _write_quds(connection, quds)
            _write_additions(connection, candidates, (), cache)

    def files(self, names: Iterable[str]) -> dict[str, bytes]:
        """The content of these pictures, which `load` leaves in the file."""
        with self._transaction() as connection:
            query = "SELECT name, content FROM files WHERE name IN (SELECT value FROM json_each(?))"
            return dict(connection.execute(query, [json.dumps(list(names))]))

    def _cached(self, keys: Sequence[str]) -> dict[str, bytes]:
        with self._transaction() as connection:
            query = "SELECT key, value FROM cache WHERE key IN (SELECT value FROM json_each(?))"
            return dict(connection.execute(query, [json.dumps(keys)]))

    @contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():
            raise MapError(f"{self.path} does not exist. Make a map with `askmap build BOOK -o {self.path}`.")
        if not self.path.is_file():
            inside = self.path / "map.askmap"
            raise NotAMapError(f"{self.path} is not a map but a folder. Give a map file, such as {inside}.")
        # Not read-only even to read: after a kill, SQLite must be able to roll the journal back.
        address = f"{self.path.resolve().as_uri()}?mode=rw"
        with (
            self._explaining(),
            closing(sqlite3.connect(address, uri=True, timeout=60, isolation_level=None)) as connection,
        ):
            if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise self._not_a_map()
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT_VERSION:
                raise MapError(
                    f"{self.path} was made by a newer release of askmap (map format {version}; "
                    f"this release reads {FORMAT_VERSION}). Upgrade askmap to open it."
                )
            if version < 3:
                _add_tables(connection, temporary=not write)
            if write and version < FORMAT_VERSION:
                connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            yield connection
            connection.execute("COMMIT")

    def _not_a_map(self) -> NotAMapError:
        return NotAMapError(f"{self.path} is not an askmap map. Make one with `askmap build BOOK -o MAP`.")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "")
            if code == "SQLITE_NOTADB":
                raise self._not_a_map() from error
            remedy = next((text for name, text in _REMEDIES.items() if code.startswith(name)), _DAMAGED)
            raise MapError(f"Cannot use the map {self.path}: {error}. {remedy}") from error
        except ValidationError as error:
            raise MapError(f"Cannot use the map {self.path}: a record in it is unreadable. {_DAMAGED}") from error


def _add_tables(connection: sqlite3.Connection, *, temporary: bool = False) -> None:
    """To read an older map, empty tables that last only for the connection stand in."""
    for table in _TABLES_OF_FORMAT_3:
        connection.execute(f"CREATE {'TEMP' * temporary} TABLE {table}")


def _load(connection: sqlite3.Connection) -> ConceptMap:
    title, licence = connection.execute("SELECT title, licence FROM book").fetchone()
    log = connection.execute("SELECT kind, record FROM log ORDER BY position").fetchall()
    sections, blocks = _read(connection, "sections", Section), _read(connection, "blocks", Block)
    return ConceptMap(
        Book(title, sections, blocks, licence, _read(connection, "pictures", Picture)),
        _read(connection, "sentences", Sentence),
        _read(connection, "terms", Term),
        _read(connection, "facts", Fact),
        _read(connection, "candidates", Candidate),
        tuple(_ADAPTERS[_LOG_KINDS[kind]].validate_json(record) for kind, record in log),
        _read(connection, "objectives", Objective),
        _read(connection, "quds", Qud),
    )


def _write_derived(connection: sqlite3.Connection, concept_map: ConceptMap, cache: Cache) -> None:
    book = concept_map.book
    tables: dict[str, Sequence[object]] = {
        "sections": book.sections,
        "blocks": book.blocks,
        "pictures": book.pictures,
        "sentences": concept_map.sentences,
        "terms": concept_map.derived_terms,
        "facts": concept_map.derived_facts,
    }
    for table in ("book", "candidates", "objectives", "quds", "files", *tables):
        connection.execute(f"DELETE FROM {table}")
    connection.execute("INSERT INTO book VALUES (?, ?)", (book.title, book.licence))
    for table, records in tables.items():
        connection.executemany(f"INSERT INTO {table} (record) VALUES (?)", ((_dump(record),) for record in records))
    files = ((name, path.read_bytes()) for name, path in book.files.items())
    connection.executemany("INSERT INTO files VALUES (?, ?)", files)
    _write_quds(connection, concept_map.quds)
    _write_additions(connection, concept_map.candidates, concept_map.stored_objectives, cache)


def _write_quds(connection: sqlite3.Connection, quds: Iterable[Qud]) -> None:
    rows = ((qud.raised.section, _dump(qud)) for qud in quds)
    connection.executemany("INSERT INTO quds (section, record) VALUES (?, ?)", rows)


def _write_additions(
    connection: sqlite3.Connection, candidates: Iterable[Candidate], objectives: Iterable[Objective], cache: Cache
) -> None:
    connection.executemany(
        "INSERT INTO objectives (id, record) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record",
        ((objective.id, _dump(objective)) for objective in objectives),
    )
    rows = ((candidate.question.id, _dump(candidate)) for candidate in candidates)
    # A question that has passed is never replaced, but a dropped one may pass later.
    connection.executemany(
        "INSERT INTO candidates (id, record) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = excluded.record"
        " WHERE json_extract(record, '$.rejected_by') IS NOT NULL",
        rows,
    )
    connection.executemany("INSERT OR REPLACE INTO cache VALUES (?, ?)", cache.fresh.items())
