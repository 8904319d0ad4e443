"""Model outputs, kept so that no text goes through a model twice."""

import json
import zlib
from collections.abc import Callable, Sequence
from typing import Any

from pydantic_core import from_json

from askmap.core.ids import digest

Lookup = Callable[[Sequence[str]], dict[str, bytes]]


class Cache:
    """Reads stored outputs through `lookup`, and holds new ones in `fresh` until the map is saved."""

    def __init__(self, lookup: Lookup | None = None, fresh: dict[str, bytes] | None = None) -> None:
        self._lookup = lookup
        self.fresh = fresh or {}

    def through[Item: (str, tuple[str, str])](
        self, revision: str, items: Sequence[Item], compute: Callable[[list[Item]], Sequence[Any]]
    ) -> list[Any]:
        """The JSON output for each item. `compute` sees only those that this revision of a model has not."""
        keys = [digest(revision, item, length=24) for item in items]
        stored = self._lookup([key for key in keys if key not in self.fresh]) if self._lookup else {}
        missing = {
            key: item for key, item in zip(keys, items, strict=True) if key not in stored and key not in self.fresh
        }
        if missing:
            for key, output in zip(missing, compute(list(missing.values())), strict=True):
                self.fresh[key] = zlib.compress(json.dumps(output, separators=(",", ":")).encode(), 1)
        # Unlike `json`, this parser shares equal strings, which are most of a book's parses.
        return [from_json(zlib.decompress(stored.get(key) or self.fresh[key])) for key in keys]
