"""The user's model cache. A model's folder appears whole or not at all."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from askmap.core.errors import ModelError


def cache_folder() -> Path:
    return Path(os.environ.get("ASKMAP_CACHE") or platformdirs.user_cache_path("askmap"))


def ensure_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder of this name, made by `fill` if it is missing."""
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                # Under the lock, any partial folder is one that an interrupted run left.
                for leftover in folder.parent.glob(f"{name}.partial-*"):
                    shutil.rmtree(leftover, ignore_errors=True)
                partial = Path(f"{folder}.partial-{os.getpid()}")
                partial.mkdir(exist_ok=True)
                fill(partial)
                partial.rename(folder)
    except OSError as error:
        raise ModelError(
            f"Cannot store a model in {folder.parent}: {error.strerror or error}. "
            "Free some space, or name another folder in ASKMAP_CACHE."
        ) from error
    return folder
