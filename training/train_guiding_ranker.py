"""Train the logistic model that ranks guiding questions beside the confirmer.

    uv run python training/train_guiding_ranker.py MAP...

`labelled.py` says which maps.
"""

import sys
from pathlib import Path

import numpy as np
import sources
from logistic import as_matrix, cross_validated, fit, save_weights

from askmap.core.ids import digest
from askmap.generation.guiding_features import WEIGHTS, describe
from askmap.kg import MapFile
from askmap.models import Models
from askmap.planner import rescored


def main(paths: list[Path]) -> None:
    labels = [label for label in sources.records(sources.DATA / "guide" / "labels.jsonl") if "topic" in label]
    rows, usable, groups = [], [], []
    for store in map(MapFile, paths):
        built, cache, items = rescored(store.load()), store.cache(), []
        topics = sources.topics(built)
        for label, passage in sources.with_passages(labels, built):
            title = built.book.section[passage[0].section].title
            items.append(
                (
                    label["role"],
                    label["question"],
                    title,
                    topics.get(label["topic"], ""),
                    passage,
                    label["log_probability"],
                )
            )
            usable.append(float(label["usable"]))
            groups.append(int(digest(title), 16))
        rows += describe(items, Models(None, cache))
        store.add(cache=cache)
    (names, inputs), usable = as_matrix(rows), np.array(usable)
    chances = cross_validated(inputs, usable, groups)
    for bar in (0.0, 0.4, 0.5, 0.6, 0.7):
        print(f"held out, at {bar}: {(chances >= bar).mean():.0%} kept, {usable[chances >= bar].mean():.0%} usable")
    save_weights(WEIGHTS, names, fit(inputs, usable))


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
