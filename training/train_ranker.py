"""Train the ranker's logistic model.

    uv run python training/train_ranker.py MAP...

`labelled.py` says which maps.
"""

import sys
from pathlib import Path

import numpy as np
from labelled import labelled
from logistic import as_matrix, cross_validated, fit, save_weights

from askmap.core.ids import digest
from askmap.generation.checks import first_failure
from askmap.generation.ranker import WEIGHTS


def main(paths: list[Path]) -> None:
    found = (item for item in labelled(paths) if item.features and not first_failure(item.draft))
    rows = [(item.usable, item.draft, item.features) for item in found]
    names, inputs = as_matrix([features for _, _, features in rows])
    usable = np.array([float(label) for label, _, _ in rows])
    held_out = cross_validated(inputs, usable, [int(digest(draft.plan.topics), 16) for _, draft, _ in rows])
    kinds = np.array([f"{draft.question.kind} {draft.plan.form}" for _, draft, _ in rows])
    print("kind: labels, usable; then in cross-validation, kept and usable at 0.55, 0.62 and 0.7")
    for kind in sorted(set(kinds)):
        chance, good = held_out[kinds == kind], usable[kinds == kind]
        cuts = (
            f"{(chance >= bar).mean():.0%} {good[chance >= bar].sum() / max(1, (chance >= bar).sum()):.0%}"
            for bar in (0.55, 0.62, 0.7)
        )
        print(f"{kind}: {len(good)}, {good.mean():.0%}; {', '.join(cuts)}")
    save_weights(WEIGHTS, names, fit(inputs, usable))


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
