"""The checks that need no model. Each returns True for a question that must go."""

from collections.abc import Callable

from askmap.generation.checks.assumes import assumes
from askmap.generation.checks.garbled import garbled
from askmap.generation.checks.gives_away import gives_away
from askmap.generation.checks.malformed import malformed
from askmap.generation.checks.needs_context import needs_context
from askmap.generation.checks.vague import vague
from askmap.generation.drafts import Draft

CHECKS: dict[str, Callable[[Draft], bool]] = {
    "malformed": malformed,
    "garbled": garbled,
    "needs-context": needs_context,
    "gives-away": gives_away,
    "assumes": assumes,
    "vague": vague,
}


def first_failure(draft: Draft) -> str | None:
    return next((name for name, fails in CHECKS.items() if fails(draft)), None)
