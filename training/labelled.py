"""The drafts that data/questions.jsonl has labels for, written again from the maps of their books.

The maps are those of data/chapters, of data/more-chapters, of the two editions of Concepts of Biology and of
`squad_book.py`'s book. A label names its question by a digest of its wording, choices and key, so one that askmap now
words differently is left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import sources

from askmap.core.ids import digest
from askmap.generation.drafts import Draft
from askmap.generation.features import Describer, Features
from askmap.generation.pipeline import Generator
from askmap.generation.ranker import as_judged
from askmap.generation.rewriting import rewrite
from askmap.kg import MapFile
from askmap.models import Models
from askmap.planner import Siblings, make_plans


@dataclass(frozen=True)
class Labelled:
    draft: Draft
    features: Features
    judged: tuple[str, str]
    usable: bool
    wrong_key: bool


def wording(draft: Draft) -> str:
    return digest(draft.question.question, draft.question.choices, draft.question.answer)


def labelled(paths: list[Path]) -> Iterator[Labelled]:
    labels = {label["wording"]: label for label in sources.records(sources.DATA / "questions.jsonl")}
    ids = {label["id"] for label in labels.values()}
    for store in map(MapFile, paths):
        built, cache = store.load(), store.cache()
        models = Models(None, cache)
        siblings = Siblings(built, models)
        plans = [plan for plan in make_plans(built, siblings, models) if plan.id in ids]
        drafts = Generator(built, siblings, models).write(plans)
        drafts += filter(None, rewrite([draft for draft in drafts if draft.stiff], models))
        drafts = [draft for draft in drafts if wording(draft) in labels]
        features = Describer(built, siblings, models).describe(drafts)
        store.add(cache=cache)
        for draft, found in zip(drafts, features, strict=True):
            label = labels[wording(draft)]
            yield Labelled(draft, found, as_judged(draft, built.book), label["usable"], label["wrong_key"])
