"""A Book to its key terms, facts and sentences."""

from typing import TYPE_CHECKING

from askmap.core.lazy import on_first_use

if TYPE_CHECKING:
    from askmap.extraction.pipeline import Extraction, extract
else:
    __getattr__ = on_first_use(__name__)

__all__ = ["Extraction", "extract"]
