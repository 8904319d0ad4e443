"""Read a file that should hold text."""

import re
import unicodedata
from pathlib import Path

from askmap.core.errors import BookError
from askmap.readers.signatures import refuse_other_type

MAX_FILE_BYTES = 100_000_000
# Without a byte order mark, English text is in one of these. Guessing among more would misread some.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]


def check_file(path: Path, limit: int) -> None:
    """Raise unless the file can be read, has at most so many bytes, and is of the type that its name says."""
    try:
        _check_size(path, path.stat().st_size, limit)
        # A pipe can be read only once.
        if not (path.is_fifo() or path.is_char_device()):
            refuse_other_type(path)
    except FileNotFoundError:
        raise BookError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise BookError(f"Cannot read {path}: {error.strerror}. Check the name and the permissions.") from error


def _check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise BookError(f"{path} is larger than the limit of {limit // 10**6:,} MB a file. Split it.")


def read_bytes(path: Path) -> bytes:
    check_file(path, MAX_FILE_BYTES)
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    _check_size(path, len(data), MAX_FILE_BYTES)
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def decode(data: bytes, path: Path) -> str:
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    if re.search("[\0-\x08]", text):
        raise BookError(f"{path} is binary, or text in an unknown encoding. Save it as UTF-8 text, Markdown or HTML.")
    return tidy(text)


def tidy(text: str) -> str:
    """With one kind of line ending and of space, and without the characters that do not print."""
    text = re.sub("\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", unicodedata.normalize("NFC", text).replace("\xa0", " "))
    return re.sub("[\0-\x08\x0e-\x1f\xad\u200b\ufeff\ufffe\uffff]", "", text)
