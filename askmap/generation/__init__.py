"""Plans to finished questions: writing, distractors, checks and selection."""

from askmap.generation.aims import Aims
from askmap.generation.guiding import guide_readings
from askmap.generation.requests import Request, fulfil
from askmap.generation.selection import replacements

__all__ = ["Aims", "Request", "fulfil", "guide_readings", "replacements"]
