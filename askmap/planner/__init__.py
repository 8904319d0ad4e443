"""What to ask, and where."""

from typing import TYPE_CHECKING

from askmap.core.lazy import on_first_use

if TYPE_CHECKING:
    from askmap.planner.planning import make_plans
    from askmap.planner.plans import Plan
    from askmap.planner.siblings import Siblings
    from askmap.planner.strategies import rescored
else:
    __getattr__ = on_first_use(__name__)

__all__ = ["Plan", "Siblings", "make_plans", "rescored"]
