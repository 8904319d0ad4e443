"""Check the text that a teacher types into a map."""

import re
from collections.abc import Sequence

from askmap.core.errors import RequestError

MOST_LETTERS, MOST_ITEMS = 10_000, 100
# No export can hold these, and SQLite cannot hold half a surrogate pair.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


def typed(text: str, what: str, *, may_be_empty: bool = False) -> str:
    if len(text) > MOST_LETTERS:
        raise RequestError(f"{what} can have at most {MOST_LETTERS:,} characters. Shorten it.")
    cleaned = _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n")).strip()
    if not (cleaned or may_be_empty):
        raise RequestError(f"{what} cannot be empty. Type one.")
    return cleaned


def typed_list(items: str | Sequence[str], what: str) -> tuple[str, ...]:
    """Each once, less the empty ones."""
    items = [items] if isinstance(items, str) else items
    if len(items) > MOST_ITEMS:
        raise RequestError(f"{what} is one of more than {MOST_ITEMS}. Give fewer.")
    return tuple(dict.fromkeys(filter(None, (typed(item, what, may_be_empty=True) for item in items))))
