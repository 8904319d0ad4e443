"""Turn what a caller names into paths and stores."""

import re
from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path

from askmap.core.errors import MapError
from askmap.kg import MapFile

Place = str | PathLike[str]


def map_file(place: Place) -> MapFile:
    # The address is not repeated, as it may hold a password.
    if re.match(r"[a-z][a-z0-9+]+:/", fspath(place)):
        raise MapError("A map is a file, not an address. Give a name such as biology.askmap.")
    return MapFile(Path(place))


def paths(places: Place | Sequence[Place]) -> list[Path]:
    return [Path(places)] if isinstance(places, str | PathLike) else [Path(place) for place in places]
