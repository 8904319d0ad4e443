"""Shortcuts that suit a process which runs only askmap. They would surprise a program that imports it."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
_is_ours = False


def take_over() -> None:
    global _is_ours
    _is_ours = True
    # A book is millions of objects that live to the end. Searching them for garbage would take a tenth of the time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(_skip_last_collection)


def _skip_last_collection() -> None:
    # Triton, which torch imports, prints a screenful about leaks if its objects are never collected.
    if "triton" not in sys.modules:
        gc.freeze()


@contextmanager
def without_collections() -> Iterator[None]:
    """For work that makes millions of objects and next to no garbage."""
    if not _is_ours or not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        # This files them as old. Otherwise the next allocation would start the search that was avoided.
        gc.freeze()
        gc.unfreeze()
        gc.enable()


def is_ours() -> bool:
    return _is_ours
