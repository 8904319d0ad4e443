"""Train the logistic model that says whether a question suits a learning objective.

    uv run python training/train_objectives.py MAP...

The maps are those of data/chapters, of data/more-chapters and of Concepts of Biology (the Markdown edition).
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import sources
from logistic import as_matrix, cross_validated, fit, save_weights

from askmap.core.ids import digest
from askmap.generation.objectives import WEIGHTS, Fitter
from askmap.kg import MapFile
from askmap.models import Models


def examples(paths: list[Path]) -> Iterator[tuple[dict[str, float], bool, str]]:
    """Features, whether the question suits, and the section. Each objective comes as the book's, and as a teacher's."""
    for store in map(MapFile, paths):
        built, cache = store.load(), store.cache()
        labelled = list(sources.suited(built))
        for origin in ("book", "user"):
            objectives = {
                id: replace(item, origin=origin, taught_in=(built.book.home(item.section),))
                for id, item in built.objectives.items()
            }
            described = Fitter(objectives.values(), built, Models(None, cache)).describe([q for q, _ in labelled])
            for (_, suits), found in zip(labelled, described, strict=True):
                for objective in (objectives[id] for id in found if objectives[id].text in suits):
                    yield found[objective.id], suits[objective.text], objective.section
        store.add(cache=cache)


def main(paths: list[Path]) -> None:
    rows, suits, sections = zip(*examples(paths), strict=True)
    names, inputs = as_matrix(rows)
    suits, alone = np.array(suits, float), inputs[:, names.index("alone: always")] == 1
    chances = cross_validated(inputs, suits, [int(digest(section), 16) for section in sections])
    for name, part in (("the book's", ~alone), ("a teacher's", alone)):
        kept = {bar: suits[part & (chances >= bar)] for bar in (0.5, 0.6, 0.7, 0.8)}
        cuts = (
            f"at {bar} precision {k.mean():.0%}, recall {k.sum() / suits[part].sum():.0%}" for bar, k in kept.items()
        )
        print(f"{name}, {part.sum()} pairs in cross-validation: {'; '.join(cuts)}")
    save_weights(WEIGHTS, names, fit(inputs, suits))


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
