"""Files to a Book: sections of blocks, each with a role."""

from askmap.readers.books import read_book
from askmap.readers.objective_list import read_objective_list
from askmap.readers.term_list import ListedTerm, read_term_list

__all__ = ["ListedTerm", "read_book", "read_objective_list", "read_term_list"]
