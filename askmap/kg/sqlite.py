"""A map in one SQLite file."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any
from uuid import uuid4

from pydantic import ValidationError

from askmap.core.book import Files, contents
from askmap.core.cache import Cache
from askmap.core.errors import MapError
from askmap.core.files import replacing
from askmap.core.records import Decision, QuestionSet, Undo
from askmap.kg.cache_table import CACHE_TABLE, read_outputs, save_outputs
from askmap.kg.concept_map import ConceptMap
from askmap.kg.history import as_one_step
from askmap.kg.store import DAMAGED, Decide, Store, check_format
from askmap.kg.tables import FORMAT_VERSION, Heading, Tables, dump, from_tables, parse

APPLICATION_ID = int.from_bytes(b"askm")

# A new file starts as the first format, and is upgraded like an old one.
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;
CREATE TABLE book (title TEXT NOT NULL, licence TEXT);
CREATE TABLE sections (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE blocks (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE sentences (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE terms (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE facts (position INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE candidates (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
CREATE TABLE log (position INTEGER PRIMARY KEY, kind TEXT NOT NULL, record TEXT NOT NULL);
{CACHE_TABLE}
"""
_TABLES_OF_FORMAT_3 = (
    "pictures (position INTEGER PRIMARY KEY, record TEXT NOT NULL)",
    "files (name TEXT PRIMARY KEY, content BLOB NOT NULL)",
    "objectives (position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL)",
    "quds (position INTEGER PRIMARY KEY, section TEXT NOT NULL, record TEXT NOT NULL)",
)
# The column that a table has between `position` and `record`.
_LABELS: dict[str, Callable[[Any], str]] = {
    "candidates": lambda candidate: candidate.question.id,
    "log": lambda entry: {Decision: "decision", QuestionSet: "set", Undo: "undo"}[type(entry)],
    "objectives": lambda objective: objective.id,
    "quds": lambda qud: qud.raised.section,
}
_REMEDIES = {
    "SQLITE_FULL": "Free some space and run again; the map is as it was.",
    "SQLITE_IOERR": "Check the disk and its free space, and run again; the map is as it was.",
    "SQLITE_BUSY": "Another program is writing to it. Run again when that ends.",
    "SQLITE_READONLY": "Check the permissions of the file and its folder.",
    "SQLITE_CANTOPEN": "Check the permissions of the file and its folder.",
}


class NotAMapError(MapError):
    """The file is something other than a map."""


class _FileTables(Tables):
    """Reads a table when it is first wanted, so that a small change to a large map is quick."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._stored: Tables = {}

    def __missing__(self, table: str) -> tuple[Any, ...]:
        if table == "book":
            records = tuple(Heading(*row) for row in self._connection.execute("SELECT * FROM book"))
        else:
            rows = self._connection.execute(f"SELECT record FROM {table} ORDER BY position")
            records = tuple(parse(table, record) for (record,) in rows)
        self[table] = self._stored[table] = records
        return records

    def save(self, cache: Cache, files: Files | None) -> None:
        for table, records in self.items():
            stored = self._stored.get(table)
            if records == stored:
                continue
            _revise(self._connection, table)
            # The rows before the first difference stay.
            kept = sum(takewhile(bool, map(eq, records, stored or (), strict=False)))
            first_gone = f"SELECT rowid FROM {table} ORDER BY rowid LIMIT 1 OFFSET ?"
            self._connection.execute(f"DELETE FROM {table} WHERE rowid >= ({first_gone})", [kept])
            _append(self._connection, table, records[kept:])
        if files is not None:
            self._connection.execute("DELETE FROM files")
            self._connection.executemany("INSERT INTO files VALUES (?, ?)", contents(files))
        save_outputs(self._connection, cache)


def _append(connection: sqlite3.Connection, table: str, records: Iterable[Any]) -> None:
    if rows := [_row(table, record) for record in records]:
        connection.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def _revise(connection: sqlite3.Connection, table: str) -> None:
    """Random, as a count would not tell the map from a copy that has had as many other changes."""
    connection.execute(f"UPDATE revision SET {'log' if table == 'log' else 'rest'} = ?", [uuid4().hex])


def _row(table: str, record: Any) -> tuple[str | None, ...]:
    if table == "book":
        return record.title, record.licence, record.fingerprint
    label = [_LABELS[table](record)] if table in _LABELS else []
    return None, *label, dump(table, record).decode()


class MapFile(Store):
    """Remembers the map until the file changes, so that a program which stays open pays once to read it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._remembered: tuple[tuple[object, object], ConceptMap] | None = None

    def __str__(self) -> str:
        return str(self.path)

    def fingerprint(self) -> str | None:
        if not self.path.exists():
            return None
        try:
            with self._transaction() as connection:
                return str(_FileTables(connection)["book"][0].fingerprint)
        except NotAMapError:
            return None

    def load(self) -> ConceptMap:
        with self._transaction() as connection:
            return self._current(connection)

    def record(self, decide: Decide) -> ConceptMap:
        with self._transaction(write=True) as connection:
            before = self._current(connection)
            step = as_one_step(decide(before), before.log)
            _append(connection, "log", step)
            _revise(connection, "log")
            remembered = self._revision(connection), before.with_log(step)
        self._remembered = remembered
        return remembered[1]

    def _revision(self, connection: sqlite3.Connection) -> tuple[object, object]:
        """What stands for the log as it is now, and for the rest."""
        if connection.execute("PRAGMA user_version").fetchone()[0] < 5:
            return None, self.path.stat().st_mtime_ns
        log, rest = connection.execute("SELECT log, rest FROM revision").fetchone()
        return log, rest

    def _current(self, connection: sqlite3.Connection) -> ConceptMap:
        revision, tables = self._revision(connection), _FileTables(connection)
        known, old = self._remembered or ((None, None), None)
        if old and revision == known:
            return old
        if old and revision[1] == known[1] and tables["log"][: len(old.log)] == old.log:
            new = old.with_log(tables["log"][len(old.log) :])
        else:
            new = from_tables(tables)
        self._remembered = revision, new
        return new

    def files(self, names: Iterable[str]) -> dict[str, bytes]:
        with self._transaction() as connection:
            query = "SELECT name, content FROM files WHERE name IN (SELECT value FROM json_each(?))"
            return dict(connection.execute(query, [json.dumps(list(names))]))

    def outputs(self, keys: Sequence[str] | None = None) -> dict[str, bytes]:
        with self._transaction() as connection:
            return read_outputs(connection, keys)

    @contextmanager
    def _changing(self, cache: Cache, files: Files | None = None) -> Iterator[Tables]:
        is_new = files is not None and self.fingerprint() is None
        with self._creating() if is_new else self._transaction(write=True) as connection:
            tables = _FileTables(connection)
            yield tables
            tables.save(cache, files)

    @contextmanager
    def _creating(self) -> Iterator[sqlite3.Connection]:
        """A new file, in place of whatever is there."""
        with replacing(self.path) as scratch, self._explaining(), closing(sqlite3.connect(scratch)) as connection:
            connection.executescript(_SCHEMA)
            _upgrade(connection, 1)
            with connection:
                yield connection
            # SQLite would play a journal left by an earlier file of this name into the new one.
            Path(f"{self.path.resolve()}-journal").unlink(missing_ok=True)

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
            check_format(self, version)
            if write and version < FORMAT_VERSION:
                _upgrade(connection, version)
            elif version < 3:
                # To read an older map, empty tables that last only for the connection stand in.
                for table in _TABLES_OF_FORMAT_3:
                    connection.execute(f"CREATE TEMP TABLE {table}")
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
            remedy = next((text for name, text in _REMEDIES.items() if code.startswith(name)), DAMAGED)
            raise MapError(f"Cannot use the map {self.path}: {error}. {remedy}") from error
        except ValidationError as error:
            raise MapError(f"Cannot use the map {self.path}: a record in it is unreadable. {DAMAGED}") from error


def _upgrade(connection: sqlite3.Connection, version: int) -> None:
    for table in _TABLES_OF_FORMAT_3 if version < 3 else ():
        connection.execute(f"CREATE TABLE {table}")
    if version < 4:
        connection.execute("ALTER TABLE book ADD COLUMN fingerprint TEXT NOT NULL DEFAULT ''")
    connection.execute("CREATE TABLE revision (log TEXT, rest TEXT)")
    connection.execute("INSERT INTO revision VALUES (NULL, ?)", [uuid4().hex])
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
