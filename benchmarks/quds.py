"""Measure the QUD stack's confirmer.

    uv run python benchmarks/quds.py sheet MAP... -o SHEET [-n 200] [--seed 0]
    uv run python benchmarks/quds.py score benchmarks/labels/quds.jsonl
    uv run python benchmarks/quds.py ted-q FOLDER

`sheet` draws from the confirmed answers in maps that `askmap guide` has read, for a rater with `rubrics/quds.md`. In
TED-Q, people scored from 1 to 5 how far the next two sentences answered their question. The confirmer reads each of the
two. Agreement is on the questions scored 4 or 5 (answered) and 1 or 2 (not).
"""

import argparse
import gzip
import json
import random
import re
from pathlib import Path

import numpy as np
from rating import read_lines, write_sheet
from scipy.stats import mannwhitneyu, spearmanr

from askmap import api
from askmap.models import Models
from askmap.planner.qud import CONFIRMED


def sheet(options: argparse.Namespace) -> None:
    items = []
    for built in map(api.load, options.paths):
        before = {item.evidence: last.plain for last, item in zip(built.sentences, built.sentences[1:], strict=False)}
        items += [
            (
                f"Question: {qud.question}\nRaised by: {qud.raised.text}\nLater: [{before[answer]}] {answer.text}",
                {"id": qud.id, "book": built.book.title, "explicit": qud.explicit},
            )
            for qud in built.quds
            for answer in qud.answered
        ]
        read = len({qud.raised for qud in built.quds})
        confirmed = [qud for qud in built.quds if qud.answered]
        late = sum(before[qud.answered[0]] != built.sentence_at[qud.raised].plain for qud in confirmed)
        print(
            f"{built.book.title}: {read} sentences raise {len(built.quds)} questions; {len(confirmed)} are confirmed, "
            f"{late} late, {sum(len(qud.answered) > 1 for qud in confirmed)} more than once, "
            f"{sum(bool(qud.parent) for qud in confirmed)} nested"
        )
    write_sheet(options.output, random.Random(options.seed).sample(items, options.n))


def score(options: argparse.Namespace) -> None:
    labels = read_lines(options.paths[0])
    print(f"{sum(label['answers'] for label in labels)} of {len(labels)} are really answered")


def ted_q(options: argparse.Namespace) -> None:
    sources, questions = (
        list(map(json.loads, gzip.decompress((options.paths[0] / f"{name}.jsonl.gz").read_bytes()).splitlines()))
        for name in ("sources", "questions")
    )
    texts, models = {source["source_id"]: source["source_text"] for source in sources}, Models()
    questions = [item for item in questions if item["answer_score"] in (1, 2, 3, 4, 5)]
    following = [
        re.split(r"(?<=[.?!])\"?\s+", texts[item["source_id"]][item["source_cutoff"] :].lstrip(" .\n"))[:2]
        for item in questions
    ]
    pairs = [(item["question_text"], text) for item, two in zip(questions, following, strict=True) for text in two]
    verdicts = iter(models.confirm(pairs))
    chances = np.array([max(next(verdicts).answers for _ in two) for two in following])
    scores = np.array([item["answer_score"] for item in questions])
    ours, theirs = chances[scores != 3] >= CONFIRMED, scores[scores != 3] > 3
    agreed, by_chance = (ours == theirs).mean(), ours.mean() * theirs.mean() + (1 - ours.mean()) * (1 - theirs.mean())
    area = mannwhitneyu(chances[scores > 3], chances[scores < 3]).statistic / theirs.sum() / (~theirs).sum()
    print(
        f"{len(ours)} of {len(scores)} questions, {theirs.mean():.0%} answered: agreement {agreed:.0%}, "
        f"kappa {(agreed - by_chance) / (1 - by_chance):.2f}, precision {theirs[ours].mean():.0%}, "
        f"recall {ours[theirs].mean():.0%}, AUC {area:.2f}; "
        f"Spearman over all {spearmanr(chances, scores).statistic:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = {"sheet": sheet, "score": score, "ted-q": ted_q}
    parser.add_argument("command", choices=commands)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path)
    parser.add_argument("-n", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    commands[options.command](options)


if __name__ == "__main__":
    main()
