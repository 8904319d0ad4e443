"""Plans to finished questions: writing, distractors, checks and selection."""

from typing import TYPE_CHECKING

from askmap.core.lazy import on_first_use

if TYPE_CHECKING:
    from askmap.generation.aims import Aims
    from askmap.generation.guiding import guide_readings
    from askmap.generation.requests import Request, fulfil
    from askmap.generation.selection import replacements
else:
    __getattr__ = on_first_use(__name__)

__all__ = ["Aims", "Request", "fulfil", "guide_readings", "replacements"]
