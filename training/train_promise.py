"""Train the logistic model that says whether a plan is worth the writer's time.

    uv run python training/train_promise.py MAP...

`labelled.py` says which maps. Nobody labels the examples: the writer words each plan, and the checks give the verdict.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from logistic import as_matrix, cross_validated, fit, save_weights

from askmap.core.ids import digest
from askmap.generation.pipeline import Generator
from askmap.generation.promise import LIKELY, POSSIBLE, WEIGHTS, describe
from askmap.generation.vetting import STRICT, Vetting
from askmap.kg import MapFile
from askmap.models import Models
from askmap.planner import Siblings, make_plans


def examples(paths: list[Path]) -> Iterator[tuple[dict[str, float], float, bool, str]]:
    """Features, a target that also rewards a near miss, whether the question passes, and its section."""
    for store in map(MapFile, paths):
        built, cache = store.load(), store.cache()
        models = Models(None, cache)
        siblings = Siblings(built, models)
        plans = [
            plan
            for plan in make_plans(built, siblings, models)
            if plan.form == "written" and plan.kind != "multiple-choice"
            if not plan.is_last_resort or random.Random(plan.id).random() < 0.1
        ]
        drafts = Generator(built, siblings, models).write(plans)
        for item in Vetting(built, siblings, models).screen(drafts, STRICT):
            plan, nearness = item.draft.plan, np.clip((item.quality - 0.55) / 0.35, 0, 1)
            target = nearness * (item.rejected_by in (None, "weak"))
            yield describe(plan, built), target, not item.rejected_by, plan.evidence[0].section
        store.add(cache=cache)


def main(paths: list[Path]) -> None:
    rows, targets, passes, sections = zip(*examples(paths), strict=True)
    (names, inputs), targets, passes = as_matrix(rows), np.array(targets), np.array(passes)
    chances = cross_validated(inputs, targets, [int(digest(section), 16) for section in sections])
    print(f"{len(rows)} plans, of which {passes.sum()} pass. In cross-validation:")
    for bar in (POSSIBLE, LIKELY):
        tried = chances >= bar
        print(f"at {bar}, {tried.mean():.0%} are tried, and give {passes[tried].sum() / passes.sum():.0%} of those")
    save_weights(WEIGHTS, names, fit(inputs, targets))


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
