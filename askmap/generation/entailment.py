"""The check for what an extractive answerer cannot judge: does the book bear out each claim of the question?"""

from collections.abc import Sequence

from askmap.generation.drafts import Draft
from askmap.models import Models


def bear_out(drafts: Sequence[Draft], models: Models) -> list[bool]:
    """Whether each draft's claims all get a verdict that they allow."""
    requests = [(claim.text, claim.statement) for draft in drafts for claim in draft.claims]
    verdicts = dict(zip(requests, models.verify(requests, stage="Checking claims"), strict=True))
    return [all(verdicts[claim.text, claim.statement] in claim.allowed for claim in draft.claims) for draft in drafts]
