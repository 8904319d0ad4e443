"""Plans to finished questions: writing, distractors, checks and selection."""

from askmap.generation.pipeline import Generator
from askmap.generation.selection import select, spread

__all__ = ["Generator", "select", "spread"]
