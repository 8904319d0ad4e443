"""Train the ranker's logistic model.

    uv run python training/train_ranker.py MAP...

`labelled.py` says which maps.
"""

import json
import sys
from pathlib import Path

import numpy as np
from labelled import labelled
from scipy.optimize import minimize
from scipy.special import expit

from askmap.core.ids import digest
from askmap.generation.checks import first_failure
from askmap.generation.ranker import WEIGHTS

PENALTY, FOLDS = 0.6, 10


def fit(inputs: np.ndarray, usable: np.ndarray) -> np.ndarray:
    """The penalty is on each weight times its feature's spread, so that no feature's scale matters."""
    penalties = PENALTY * (
        0.1 + 30 * np.array([np.var(column[column != 0]) if column.any() else 0 for column in inputs.T])
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = inputs @ weights
        total = (np.logaddexp(0, logits) - usable * logits).sum() + penalties @ weights**2 + 0.3 * weights @ weights
        return total, inputs.T @ (expit(logits) - usable) + 2 * (penalties + 0.3) * weights

    return minimize(loss, np.zeros(inputs.shape[1]), jac=True, method="L-BFGS-B").x


def main(paths: list[Path]) -> None:
    found = (item for item in labelled(paths) if item.features and not first_failure(item.draft))
    rows = [(item.usable, item.draft, item.features) for item in found]
    names = sorted({name for _, _, features in rows for name in features})
    inputs = np.array([[features.get(name, 0.0) for name in names] for _, _, features in rows])
    usable = np.array([float(label) for label, _, _ in rows])
    folds, held_out = (
        np.array([int(digest(draft.plan.topics), 16) % FOLDS for _, draft, _ in rows]),
        np.zeros(len(rows)),
    )
    for fold in range(FOLDS):
        held_out[folds == fold] = expit(inputs[folds == fold] @ fit(inputs[folds != fold], usable[folds != fold]))
    kinds = np.array([f"{draft.question.kind} {draft.plan.form}" for _, draft, _ in rows])
    print("kind: labels, usable; then in cross-validation, kept and usable at 0.55, 0.62 and 0.7")
    for kind in sorted(set(kinds)):
        chance, good = held_out[kinds == kind], usable[kinds == kind]
        cuts = (
            f"{(chance >= bar).mean():.0%} {good[chance >= bar].sum() / max(1, (chance >= bar).sum()):.0%}"
            for bar in (0.55, 0.62, 0.7)
        )
        print(f"{kind}: {len(good)}, {good.mean():.0%}; {', '.join(cuts)}")
    WEIGHTS.write_text(
        json.dumps(dict(zip(names, fit(inputs, usable).round(3).tolist(), strict=True)), indent=0) + "\n"
    )


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
