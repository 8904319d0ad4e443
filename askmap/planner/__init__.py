"""What to ask, and where."""

from askmap.planner.planning import make_plans
from askmap.planner.plans import Plan
from askmap.planner.siblings import Siblings
from askmap.planner.strategies import rescored

__all__ = ["Plan", "Siblings", "make_plans", "rescored"]
