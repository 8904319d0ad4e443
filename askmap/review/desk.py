"""What the app has open: maps, the work that is under way, and what it holds for a page to fetch."""

import gc
import secrets
import threading
from collections import OrderedDict
from functools import cached_property
from pathlib import Path

from askmap.api.places import Place, files_of, open_store
from askmap.core.ids import digest
from askmap.core.process import is_ours
from askmap.extraction.inflection import inflections
from askmap.generation.swapping import Swapper
from askmap.kg import Store
from askmap.models import Models
from askmap.review.jobs import Jobs


class Held[Item]:
    """The latest few of something, each under a token that cannot be guessed."""

    def __init__(self, most: int) -> None:
        self._items, self._most = OrderedDict[str, Item](), most

    def add(self, item: Item) -> str:
        self._items[token := secrets.token_hex(8)] = item
        if len(self._items) > self._most:
            self._items.popitem(last=False)
        return token

    def get(self, token: str) -> Item | None:
        return self._items.get(token)


class OpenMap:
    """Its `key` is in every address, so a tab left open on one map can never change another."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.key = digest([file.resolve() for file in files_of(store)] or store, length=8)
        self.lock = threading.RLock()

    @cached_property
    def models(self) -> Models:
        return Models(cache=self.store.cache())

    @cached_property
    def swapper(self) -> Swapper:
        return Swapper(self.store.load(), self.models)

    def warm(self) -> None:
        """Read and index the map now, so that no page waits for it."""
        concept_map = self.store.load()
        _ = concept_map.questions, concept_map.index.row_of, concept_map.index.facts_at
        concept_map.index.rows_with("term")
        inflections("term")
        # Left to the collector, a whole book's records would be searched for garbage in the middle of a request.
        if is_ours():
            gc.unfreeze()
            gc.collect()
            gc.freeze()


class Desk:
    """It has one given map, or else a `folder` of them."""

    def __init__(self, map: Place | None = None, *, folder: Path | None = None) -> None:
        self.folder, self.jobs = folder, Jobs()
        self._maps: dict[str, OpenMap] = {}
        if map is not None:
            self.open(map).warm()

    def open(self, place: Place) -> OpenMap:
        opened = OpenMap(open_store(place))
        return self._maps.setdefault(opened.key, opened)

    def maps(self) -> list[OpenMap]:
        """The folder's, with those of any `run` folder in it, the latest first."""
        if self.folder is None:
            return list(self._maps.values())
        files = [
            file for pattern in ("*.askmap", "*/map.askmap") for file in self.folder.glob(pattern) if file.is_file()
        ]
        return [self.open(file) for file in sorted(files, key=lambda file: -file.stat().st_mtime)]

    def find(self, key: str) -> OpenMap | None:
        return self._maps.get(key) or next((item for item in self.maps() if item.key == key), None)
