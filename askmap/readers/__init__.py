"""Files to a Book: sections of blocks, each with a role."""

from typing import TYPE_CHECKING

from askmap.core.lazy import on_first_use

if TYPE_CHECKING:
    from askmap.readers.books import read_book
    from askmap.readers.objective_list import read_objective_list
    from askmap.readers.term_list import ListedTerm, read_term_list
else:
    __getattr__ = on_first_use(__name__)

__all__ = ["ListedTerm", "read_book", "read_objective_list", "read_term_list"]
