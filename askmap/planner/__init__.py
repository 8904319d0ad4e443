"""What to ask, and where."""

from askmap.planner.lexrank import score_sentences
from askmap.planner.planning import make_plans
from askmap.planner.plans import Plan
from askmap.planner.siblings import Siblings

__all__ = ["Plan", "Siblings", "make_plans", "score_sentences"]
