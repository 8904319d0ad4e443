"""The files that a teacher drops on the page, kept in a temporary folder until they are read."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from werkzeug.datastructures import FileStorage, MultiDict

from askmap.core.errors import AskmapError, RequestError
from askmap.readers.books import READERS, natural_order

MOST_BYTES, MOST_FILES = 2_000_000_000, 20_000


class Upload:
    def __init__(self, files: MultiDict[str, FileStorage]) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="askmap-")
        self._root = Path(self._folder.name)
        dropped = self._save("book", files.getlist("book"))
        if not dropped:
            raise RequestError("No book was given. Choose a file or a folder.")
        # Pictures may be dropped with their book. Alone, they are passed on for the reader to explain.
        self.books = [item for item in dropped if item.is_dir() or item.suffix.lower() in READERS] or dropped
        self.terms = next(iter(self._save("terms", files.getlist("terms"))), None)
        self.objectives = next(iter(self._save("objectives", files.getlist("objectives"))), None)

    def _save(self, field: str, files: Sequence[FileStorage]) -> list[Path]:
        """The files and folders at the top. A file's name has its path within a dropped folder."""
        home = self._root / field
        for file in files:
            parts = [part.replace(":", " ") for part in re.split(r"[/\\\0]", file.filename or "") if part.strip(". ")]
            if parts and (target := home.joinpath(*parts)).exists():
                raise RequestError(f"Two of the files are named {parts[-1]}. Rename one.")
            if parts:
                target.parent.mkdir(parents=True, exist_ok=True)
                file.save(target)
        return sorted(home.glob("*"), key=natural_order)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Delete the files afterwards. A message names one as the teacher knows it."""
        try:
            with self._folder:
                yield
        except AskmapError as error:
            raise RequestError(self.as_dropped(str(error))) from error

    def as_dropped(self, message: str) -> str:
        return re.sub(re.escape(str(self._root)) + r"[/\\]\w+[/\\]?", "", message)
