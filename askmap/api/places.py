"""Turn what a caller names into paths and stores."""

from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from askmap.core.errors import MapError, OutputError, RequestError
from askmap.core.files import check_target
from askmap.kg import MapFile, Store
from askmap.kg.neo4j.address import Address, is_address

if TYPE_CHECKING:
    from askmap.kg.neo4j.store import Neo4jMap

Place = str | PathLike[str]
Map = Place | Store
"""Where a map is, or the store that is open on it."""


def open_store(place: Map) -> Store:
    if isinstance(place, Store):
        return place
    return neo4j_map(place) if is_address(fspath(place)) else MapFile(Path(place))


def neo4j_map(map: Map) -> Neo4jMap:
    """For Cypher, which a file cannot run."""
    from askmap.kg.neo4j.store import Neo4jMap

    place = str(map) if isinstance(map, Store) else map
    if not is_address(fspath(place)):
        address = Address("neo4j://localhost:7687", Path(place).stem)
        raise RequestError(
            f"Cypher needs Neo4j, and {fspath(place)} is a file. Copy the map there with "
            f"`askmap copy {fspath(place)} {address}`, and give that address as the map."
        )
    address = Address.parse(fspath(place))
    if not address.name:
        raise MapError(f"The address {address.server} names no map. Add one, as in {address.server}/biology.")
    return Neo4jMap(address)


def path(place: Place) -> Path:
    # The address is not repeated, as it may hold a password.
    if is_address(fspath(place)):
        raise RequestError("An address was given where a file or a folder is needed. Only a MAP can be in Neo4j.")
    return Path(place)


def paths(places: Place | Sequence[Place]) -> list[Path]:
    return [path(places)] if isinstance(places, str | PathLike) else [path(place) for place in places]


def files_of(store: Store) -> list[Path]:
    return [store.path] if isinstance(store, MapFile) else []


def refuse_inputs(output: Path, inputs: Sequence[Path]) -> None:
    if output.exists() and any(item.exists() and output.samefile(item) for item in inputs):
        raise OutputError(f"{output} is an input of this command, so it cannot be its output. Choose another name.")


def check_store(store: Store, inputs: Sequence[Path], *, force: bool) -> str | None:
    """Refuse, before any long work, a map that cannot or may not be written. Returns its fingerprint, if it exists."""
    for file in files_of(store):
        refuse_inputs(file, inputs)
    fingerprint = store.fingerprint()
    for file in files_of(store):
        check_target(file, force=force or fingerprint is not None)
    return fingerprint
