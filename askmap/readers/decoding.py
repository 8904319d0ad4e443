"""Read a file that should hold text."""

import re
import unicodedata
from pathlib import Path

from bs4.dammit import UnicodeDammit

from askmap.core.errors import BookError

MAX_FILE_BYTES = 100_000_000
# Without a byte order mark, English text is in one of these. Guessing among more would misread some.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise BookError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise BookError(f"Cannot read {path}: {error.strerror}. Check the name and the permissions.") from error
    if len(data) > MAX_FILE_BYTES:
        raise BookError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB a file. Split it.")
    return data


def read_text(path: Path) -> str:
    text = UnicodeDammit(read_bytes(path), user_encodings=_ENCODINGS).unicode_markup or ""
    if re.search("[\0-\x08]", text):
        raise BookError(f"{path} is binary, or text in an unknown encoding. Save it as UTF-8 text, Markdown or HTML.")
    text = re.sub("\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", unicodedata.normalize("NFC", text).replace("\xa0", " "))
    return re.sub("[\x0e-\x1f\xad\u200b\ufeff\ufffe\uffff]", "", text)
