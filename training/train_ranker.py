"""Train the ranker on data/questions.jsonl.

    uv run python training/train_ranker.py MAP...

The maps are those of the two editions of Concepts of Biology and of `squad_book.py`'s book. A label names its
question by a digest of its wording, choices and key, so one that askmap now words differently is left out.
"""

import json
import sys
from pathlib import Path

import numpy as np
import sources
from scipy.optimize import minimize
from scipy.special import expit

from askmap.core.ids import digest
from askmap.generation.answering import recover_keys
from askmap.generation.checks import first_failure
from askmap.generation.drafts import Draft
from askmap.generation.features import Describer
from askmap.generation.pipeline import Generator
from askmap.generation.ranker import WEIGHTS
from askmap.generation.rewriting import rewrite
from askmap.kg import MapFile
from askmap.models import Models
from askmap.planner import Siblings, make_plans

PENALTY, FOLDS = 0.6, 10


def wording(draft: Draft) -> str:
    return digest(draft.question.question, draft.question.choices, draft.question.answer)


def described(path: Path, labels: list[dict]) -> list[tuple[dict, Draft, dict]]:
    store, ids, by_wording = MapFile(path), {label["id"] for label in labels}, {x["wording"]: x for x in labels}
    built, cache = store.load(), store.cache()
    models = Models(None, cache)
    siblings = Siblings(built, models)
    plans = [plan for plan in make_plans(built, siblings, models) if plan.id in ids]
    drafts = Generator(built, siblings, models).write(plans)
    drafts += filter(None, rewrite([draft for draft in drafts if draft.stiff], models))
    drafts = [draft for draft in drafts if wording(draft) in by_wording and not first_failure(draft)]
    # Only the running text's features need the answerer.
    read = recover_keys([draft for draft in drafts if not draft.rests_on_definitions], models)
    drafts = [draft for draft in (*(draft for draft in drafts if draft.rests_on_definitions), *read) if draft]
    features = Describer(built, siblings, models).describe(drafts)
    store.add(cache=cache)
    return [(by_wording[wording(draft)], draft, found) for draft, found in zip(drafts, features, strict=True)]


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
    labels = sources.records(sources.DATA / "questions.jsonl")
    rows = [row for path in paths for row in described(path, labels)]
    names = sorted({name for _, _, features in rows for name in features})
    inputs = np.array([[features.get(name, 0.0) for name in names] for _, _, features in rows])
    usable = np.array([float(label["usable"]) for label, _, _ in rows])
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
