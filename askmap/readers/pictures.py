"""Find the file behind a picture's link, without ever leaving the book's folder."""

import re
from pathlib import Path
from urllib.parse import unquote

from askmap.core.ids import digest

MAX_PICTURE_BYTES = 20_000_000
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_ADDRESS = re.compile(r"https?://\S+|data:image/(png|jpeg|gif|webp|svg\+xml);base64,[\w+/=]+", re.I)


class PictureFiles:
    def __init__(self) -> None:
        self.paths: dict[str, Path] = {}
        self._root = Path()

    def start_book(self, given: Path) -> None:
        folder = given.resolve() if given.is_dir() else given.resolve().parent
        # An OpenStax collection lies beside its modules and their media, not above them.
        self._root = folder.parent if folder.name == "collections" and given.suffix == ".xml" else folder

    def source(self, file: Path, link: str) -> str | None:
        """An address as it is, and never fetched; the name to store a file under; or None."""
        if _ADDRESS.fullmatch(link.strip()):
            return link.strip()
        try:
            path = (file.parent / unquote(re.split("[?#]", link)[0])).resolve()
            is_ours = path.is_relative_to(self._root) and path.suffix.lower() in _SUFFIXES
            if not (is_ours and path.is_file() and path.stat().st_size <= MAX_PICTURE_BYTES):
                return None
            path.open("rb").close()
        except OSError, ValueError:
            return None
        name = digest(path) + path.suffix.lower()
        self.paths[name] = path
        return name
