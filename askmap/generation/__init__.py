"""Plans to finished questions: writing, distractors, checks and selection."""

from askmap.generation.requests import Request, fulfil
from askmap.generation.selection import with_replacement

__all__ = ["Request", "fulfil", "with_replacement"]
