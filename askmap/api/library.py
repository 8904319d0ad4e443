"""Build a map of each of many books."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from os import fspath
from os.path import normpath
from pathlib import Path
from typing import Literal

from askmap.api.building import Lists, Source
from askmap.api.places import Place, check_store, open_store, paths
from askmap.api.workers import Job, run_here, run_on_ray
from askmap.core.errors import AskmapError, ModelError, OutputError, RequestError, ServerError
from askmap.core.progress import Progress, silent
from askmap.kg import ConceptMap
from askmap.kg.merging import inherit, refuse_other_book
from askmap.kg.neo4j.address import Address, is_address
from askmap.models import ModelNames, Models

Outcome = Literal["built", "unchanged", "failed"]
# These files say nothing of their book, so its folder names the map.
_INDEXES = ("collection.xml", "SUMMARY.md")


@dataclass(frozen=True)
class BuildResult:
    """What became of one book. `error` gives the cause and the remedy of a failure."""

    book: str
    map: str
    outcome: Outcome
    error: str | None = None


def build_each(
    books: Place | Sequence[Place],
    target: Place,
    *,
    terms: Place | None = None,
    objectives: Place | None = None,
    force: bool = False,
    ray: str | None = None,
    models: ModelNames | None = None,
    progress: Progress = silent,
) -> list[BuildResult]:
    """Make or update one map a book, in a folder or on a Neo4j server. Each is named after its file or folder.

    A book that has not changed is skipped, and one that fails does not stop the rest. `ray` is the address of a
    Ray cluster to do the work. The other options are those of `build`, and hold for every book.
    """
    sources = list({book.resolve(): book for book in paths(books)}.values())
    suite, inputs = Models(models, progress=progress), [*sources, *paths(terms or []), *paths(objectives or [])]
    shelf, lists = _Shelf(_maps(sources, target), progress), Lists.read(terms, objectives)

    def jobs() -> Iterator[Job]:
        for book, map in shelf.maps.items():
            job = None
            with shelf.trying(book):
                store = open_store(map)
                stored = check_store(store, inputs, force=force)
                source = Source.read([book], lists, suite)
                if source.fingerprint == stored:
                    shelf.note(book, "unchanged")
                else:
                    job = Job(book, source, {} if stored is None else store.outputs())
            if job:
                yield job

    with closing(run_here(jobs(), suite) if ray is None else run_on_ray(jobs(), ray, models)) as finished:
        for book, built in finished:
            with shelf.trying(book):
                if isinstance(built, Exception):
                    raise built
                open_store(shelf.maps[book]).put(*built, partial(_update, shelf.maps[book], force))
                shelf.note(book, "built")
    return [shelf.results[book] for book in sources]


def _update(name: str, force: bool, built: ConceptMap, old: ConceptMap) -> ConceptMap:
    """Nobody chose this map's name, and two files in different folders may share it."""
    if not force and built.book.title != old.book.title:
        refuse_other_book(built, old, name)
    return inherit(built, old)


class _Shelf:
    def __init__(self, maps: dict[Path, str], progress: Progress) -> None:
        self.maps, self._progress = maps, progress
        self.results: dict[Path, BuildResult] = {}

    def note(self, book: Path, outcome: Outcome, error: str | None = None) -> None:
        self.results[book] = BuildResult(str(book), self.maps[book], outcome, error)
        self._progress("Books", len(self.results), len(self.maps))

    @contextmanager
    def trying(self, book: Path) -> Iterator[None]:
        """A server or a model that fails for one book would fail for all, so only that stops the work."""
        try:
            yield
        except ServerError, ModelError:
            raise
        except (AskmapError, OSError) as error:
            self.note(book, "failed", str(error))
        except Exception as error:
            self.note(book, "failed", f"askmap broke on this book: {error!r}. `askmap build` alone shows where.")


def _maps(books: Sequence[Path], target: Place) -> dict[Path, str]:
    if not books:
        raise RequestError("No book was given. Name some files or folders.")
    names, seen = {book: name_of_book(book) for book in books}, dict[str, Path]()
    for book, name in names.items():
        # Most laptops' disks ignore letter case.
        if (other := seen.setdefault(name.strip().casefold(), book)) != book:
            raise RequestError(f"{other} and {book} would both make the map {name!r}. Rename one of them.")
    if is_address(fspath(target)):
        address = Address.parse(fspath(target))
        if address.name:
            raise RequestError(f"With --each, each book names its own map. Give only the server: {address.server}.")
        return {book: str(Address(address.server, name)) for book, name in names.items()}
    if Path(target).exists() and not Path(target).is_dir():
        raise OutputError(f"{fspath(target)} is a file. With --each, give a folder or a Neo4j server.")
    return {book: str(Path(target, f"{name}.askmap")) for book, name in names.items()}


def name_of_book(book: Path) -> str:
    whole = Path(normpath(book.absolute()))
    if whole.name in _INDEXES:
        whole = whole.parent.parent if whole.parent.name == "src" else whole.parent
    return unicodedata.normalize("NFC", whole.name if whole.is_dir() else whole.stem.removesuffix(".collection"))
