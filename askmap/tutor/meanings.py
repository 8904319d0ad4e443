"""Judge an answer by what it means: the inferrer reads it beside the key, both ways round."""

from itertools import permutations
from pathlib import Path

from rapidfuzz.distance import OSA, Prefix

from askmap.core.records import DEEP_KINDS
from askmap.generation.logistic import chance, log_odds
from askmap.models import Models
from askmap.tutor.features import Case, features, follows, is_shuffled, overlap, ruled_out
from askmap.tutor.glossary import Card
from askmap.tutor.own_words import content, missing
from askmap.tutor.replies import numbers_in
from askmap.tutor.turns import Judgement

WEIGHTS = Path(__file__).with_name("answer-weights.json")
# Between the two chances, the learner is asked to judge. A deep question has more right answers than its key.
WRONG_BELOW, DEEP_WRONG_BELOW, RIGHT_FROM = 0.5, 0.35, 0.58
# In log odds.
_LIKELY, _SURE = 1.0, 4.0
_ENOUGH = 0.4
_LOOKALIKE, _SHARED_ROOT = 0.6, 6


def judge_meaning(card: Card, reply: str, models: Models) -> Judgement:
    question, item = card.question, card.item
    # The book's sentence may not back a key that the teacher wrote or changed.
    is_the_books = question.source != "teacher" and question.status != "edited" and not question.revisions
    evidence = " ".join(each.text for each in question.evidence[:2]) if is_the_books else ""
    case = Case(item.stem, item.key, evidence, reply)
    by_the_book, (said, key) = case.requests
    # The inferrer takes half of a comparison for the whole, so it is asked about each half.
    halves = item.points if item.kind == "comparison" and len(item.points) == 2 else ()
    if (found := models.infer([by_the_book, *((said, claim) for claim in halves or [key])])) is None:
        return Judgement("unsure")
    true, full = found[0], min(found[1:], key=follows)
    _, own, covered = overlap(case)
    if not covered and follows(true) < -_SURE and follows(full) < -_LIKELY:
        return Judgement("wrong")
    right = chance(log_odds(WEIGHTS, features(case, true, full)))
    # The inferrer often misses that two things have changed places.
    is_doubtful = is_shuffled(case) and min(map(follows, found)) < _SURE
    # A few of the key's own words, and nothing more, are at most a part of it.
    sides = [case._replace(question=f"{item.stem} {other}", key=half) for half, other in permutations(halves, 2)]
    if not own and min(overlap(side).covered for side in sides or [case]) < _ENOUGH:
        right = 0
    if right >= RIGHT_FROM and not is_doubtful:
        return Judgement("right")
    if right >= (DEEP_WRONG_BELOW if item.kind in DEEP_KINDS else WRONG_BELOW):
        return Judgement("unsure")
    is_part = follows(true) > _LIKELY and ruled_out(full) < -_LIKELY and covered > 0
    return Judgement("partial", kept=reply) if is_part else Judgement("wrong")


def judge_synonym(card: Card, reply: str, models: Models) -> Judgement:
    """For a key that is a name: the reply has it among other words, or has another name for it."""
    item = card.item
    wanted, words = content(item.key), content(reply)
    lacking = missing(wanted, words)
    if not words or _is_lookalike(lacking, missing(words, wanted)):
        return Judgement("wrong")
    key, said = f"{item.stem} {item.key}", f"{item.stem} {reply}"
    if (found := models.infer([(said, key), (key, said)])) is None:
        return Judgement("unsure")
    # A reply that has the key may say more. One that has not, or that has a number in it, must say just the same.
    needed = found if lacking or numbers_in(item.key) else found[:1]
    is_right = max(map(ruled_out, found)) < -_LIKELY and min(map(follows, needed)) > (_LIKELY / 2 if lacking else 0)
    is_part = lacking and not missing(words, wanted) and max(map(ruled_out, found)) < -_LIKELY
    return Judgement("right" if is_right else "partial" if is_part else "wrong")


def _is_lookalike(lacking: list[str], given: list[str]) -> bool:
    """The inferrer takes "splice" for "slice"."""
    if len(lacking) != 1 or len(given) != 1:
        return False
    (wanted,), (word,) = lacking, given
    is_derived = max(_SHARED_ROOT, len(wanted) - 3) <= Prefix.similarity(wanted, word) < len(wanted)
    return OSA.normalized_similarity(wanted, word) >= _LOOKALIKE and not is_derived
