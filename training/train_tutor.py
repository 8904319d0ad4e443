"""Train the logistic model with which the tutor judges an open answer.

    uv run python training/train_tutor.py

It learns from data/answers.jsonl.
"""

import numpy as np
import sources
from logistic import as_matrix, cross_validated, fit, save_weights

from askmap.models import Models
from askmap.tutor.features import Case, features
from askmap.tutor.meanings import RIGHT_FROM, WEIGHTS


def main(models: Models) -> None:
    rows = [
        (group, side == "right", Case(entry["question"], entry["key"], entry["evidence"], reply))
        for group, entry in enumerate(sources.records(sources.DATA / "answers.jsonl"))
        for side in ("right", "wrong")
        for reply in entry[side]
    ]
    names, inputs = as_matrix([features(case, *models.infer(case.requests)) for _, _, case in rows])
    right = np.array([is_right for _, is_right, _ in rows])
    accepted = cross_validated(inputs, right.astype(float), [group for group, _, _ in rows]) >= RIGHT_FROM
    print(
        f"Accepted in cross-validation: {accepted[right].mean():.1%} of right, {accepted[~right].mean():.1%} of wrong"
    )
    save_weights(WEIGHTS, names, fit(inputs, right.astype(float)))


if __name__ == "__main__":
    main(Models())
