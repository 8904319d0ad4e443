"""The tutor: a dialogue over a map's questions, and the judging of a learner's answers."""

from askmap.tutor.dialogue import Tutor
from askmap.tutor.turns import Exchange, Reading, Turn

__all__ = ["Exchange", "Reading", "Turn", "Tutor"]
