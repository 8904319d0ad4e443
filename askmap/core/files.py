"""Write a file whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from askmap.core.errors import OutputError


def check_target(path: Path, *, force: bool) -> None:
    """Refuse, before any long work, a path that cannot or may not be written."""
    if path.is_dir():
        raise OutputError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not path.is_file():
        raise OutputError(f"{path} is not an ordinary file. Give the name of a file.")
    if path.exists() and not force:
        raise OutputError(f"{path} already exists. Choose another name, or replace it with --force.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise OutputError(f"Cannot write {path}: {folder} is not a writable folder. Choose another place.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block ends well."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".askmap-") as folder:
            scratch = Path(folder, target.name)
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
    except OSError as error:
        raise OutputError(
            f"Cannot write {path}: {error.strerror}. Nothing was changed. Free some space or choose another place."
        ) from error
