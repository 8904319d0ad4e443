"""What to ask, and where."""

from askmap.planner.lexrank import score_sentences
from askmap.planner.plans import Plan, make_plans

__all__ = ["Plan", "make_plans", "score_sentences"]
