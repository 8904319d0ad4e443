"""Fit a logistic model."""

import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

PENALTY, FOLDS = 0.6, 10


def as_matrix(rows: list[dict[str, float]]) -> tuple[list[str], np.ndarray]:
    names = sorted({name for features in rows for name in features})
    return names, np.array([[features.get(name, 0.0) for name in names] for features in rows], float)


def save_weights(path: Path, names: list[str], weights: np.ndarray) -> None:
    path.write_text(json.dumps(dict(zip(names, weights.round(3).tolist(), strict=True)), indent=0) + "\n")


def fit(inputs: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The penalty is on each weight times its feature's spread, so that no feature's scale matters."""
    penalties = PENALTY * (
        0.1 + 30 * np.array([np.var(column[column != 0]) if column.any() else 0 for column in inputs.T])
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = inputs @ weights
        total = (np.logaddexp(0, logits) - truth * logits).sum() + penalties @ weights**2 + 0.3 * weights @ weights
        return total, inputs.T @ (expit(logits) - truth) + 2 * (penalties + 0.3) * weights

    return minimize(loss, np.zeros(inputs.shape[1]), jac=True, method="L-BFGS-B").x


def cross_validated(inputs: np.ndarray, truth: np.ndarray, groups: list[int]) -> np.ndarray:
    """Each row's chance, from a model that saw nothing of its group."""
    folds, chances = np.array(groups) % FOLDS, np.zeros(len(truth))
    for fold in range(FOLDS):
        chances[folds == fold] = expit(inputs[folds == fold] @ fit(inputs[folds != fold], truth[folds != fold]))
    return chances
