"""How likely a teacher is to use a question unchanged: a logistic model, trained on model-labelled questions."""

import json
from functools import cache
from math import exp
from pathlib import Path

from askmap.generation.features import Features

WEIGHTS = Path(__file__).with_name("ranker-weights.json")


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def usable_chance(features: Features) -> float:
    weights = _weights()
    return 1 / (1 + exp(-sum(weights.get(name, 0.0) * value for name, value in features.items())))
