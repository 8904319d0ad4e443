"""What tells a right open answer from a wrong one: the inferrer's reading of it, and its words beside the key's."""

from math import exp, log, tanh
from typing import NamedTuple

from askmap.core.text import stem
from askmap.generation.logistic import Features
from askmap.models.inferrer import Inference
from askmap.tutor.own_words import VAGUE, content, missing

_EVIDENCE_WORDS = 60
_SCALE = 5
_ENOUGH_WORDS = 5
_MOST = 0.6


class Case(NamedTuple):
    """A reply to a question. `evidence` is the book's own wording of the key, if there is one."""

    question: str
    key: str
    evidence: str
    reply: str

    @property
    def requests(self) -> list[tuple[str, str]]:
        """Is the reply true by the book, and does it say all that the key does?"""
        key, said = f"{self.question} {self.key}", f"{self.question} {self.reply}"
        wanted = content(self.key)
        has_key = 4 * len(missing(wanted, content(self.evidence))) <= len(wanted)
        return [
            (self.evidence if has_key and len(self.evidence.split()) <= _EVIDENCE_WORDS else key, said),
            (said, key),
        ]


def follows(inference: Inference) -> float:
    """The log odds that the claim follows, against both other outcomes."""
    return inference.follows - log(1 + exp(inference.ruled_out))


def ruled_out(inference: Inference) -> float:
    return inference.ruled_out - log(1 + exp(inference.follows))


class Overlap(NamedTuple):
    """The reply's words that are `new` beside the question, its `own` beside the key, and the key's share `covered`."""

    new: list[str]
    own: list[str]
    covered: float


def overlap(case: Case) -> Overlap:
    asked, said = content(case.question), content(case.reply)
    new, wanted = (missing(list(dict.fromkeys(words)), asked) for words in (said, content(case.key)))
    new = [word for word in new if word not in VAGUE]
    return Overlap(new, missing(new, wanted), 1 - len(missing(wanted, said)) / len(wanted) if wanted else 1.0)


def is_shuffled(case: Case) -> bool:
    """Whether the reply has the key's own words, in another order."""
    _, own, covered = overlap(case)
    key = list(map(stem, content(case.key)))
    places = [key.index(word) for word in map(stem, content(case.reply)) if key.count(word) == 1]
    return len(own) <= 1 and covered >= _MOST and places != sorted(places) and ", and " not in case.key


def features(case: Case, true: Inference, full: Inference) -> Features:
    new, own, covered = overlap(case)
    either = max(follows(true), follows(full))
    return {
        "bias": 1.0,
        "true": tanh(follows(true) / _SCALE),
        "full": tanh(follows(full) / _SCALE),
        "either": tanh(either / _SCALE),
        "false": tanh(max(ruled_out(true), -_SCALE) / _SCALE),
        "opposed": tanh(max(ruled_out(full), -_SCALE) / _SCALE),
        "says": min(len(new), _ENOUGH_WORDS) / _ENOUGH_WORDS,
        "bare": float(len(new) < 2) * (1 - covered),
        # In the key's own words, all but one or two: these are then likely to be the point.
        "swapped": float(0 < len(own) <= 2 and _MOST <= covered < 1),
    }
