"""A Book to its key terms, facts and sentences."""

from askmap.extraction.pipeline import Extraction, extract

__all__ = ["Extraction", "extract"]
