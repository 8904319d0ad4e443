"""The check for what an extractive answerer cannot judge: does the book bear out each claim of the question?"""

from collections.abc import Sequence
from itertools import islice

from askmap.generation.drafts import Draft
from askmap.models import Models


def bear_out(drafts: Sequence[Draft], models: Models) -> list[Draft | None]:
    """Each draft, or None if one of its claims fails."""
    requests = [(claim.text, claim.statement) for draft in drafts for claim in draft.claims]
    verdicts = iter(models.verify(requests, stage="Checking claims"))
    judged = [list(zip(draft.claims, islice(verdicts, len(draft.claims)), strict=True)) for draft in drafts]
    return [
        draft if all(verdict in claim.allowed for claim, (verdict, _) in claims) else None
        for draft, claims in zip(drafts, judged, strict=True)
    ]
