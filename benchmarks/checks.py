"""What each check catches and costs, on questions that people rated.

    uv run python benchmarks/checks.py QUIZ-DESIGN.jsonl.gz QGEVAL.json.gz

Each question is judged as if the writer had made it from the sentence with its key. Of Quiz Design (Laban et al.
2022), only the groups with an odd id are used: the others check the rater. In QGEval (Fu et al. 2024), a question is
good if each of its seven mean ratings is at least 2.5 of 3.
"""

import gzip
import json
import re
import sys
import time
from collections.abc import Iterator

from askmap.core.records import Phrase, Question
from askmap.generation.answering import recover_keys
from askmap.generation.checks import CHECKS
from askmap.generation.drafts import Draft
from askmap.models import Models
from askmap.planner import Plan

SCALES = ("fluency", "clarity", "conciseness", "relevance", "consistency", "answerability", "answer_consistency")


def as_draft(text: str, key: str, passage: str) -> Draft:
    sentences = re.split(r"(?<=[.?!]) +(?=[A-Z])", passage)
    place = next((index for index, sentence in enumerate(sentences) if key.lower() in sentence.lower()), 0)
    plan = Plan("short-answer", key, (), 1.0, phrase=Phrase(key, "object"))
    question, near = Question("q", "short-answer", text, key, source="neural"), sentences[max(0, place - 2) : place + 2]
    return Draft(question, plan, sentences[place], " ".join(near), context=" ".join(near[:2]))


def quiz_design(path: str) -> Iterator[tuple[Draft, bool]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for group in map(json.loads, lines):
            for item in group["questions"] if group["group_id"] % 2 else ():
                yield as_draft(item["question"], group["answer_span"], group["context"]), bool(item["label"])


def qgeval(path: str) -> Iterator[tuple[Draft, bool]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for group in json.load(file):
            for item in group["questions"][::3]:
                is_good = min(item[scale] for scale in SCALES) >= 2.5
                yield as_draft(item["prediction"], group["answer"], group["passage"]), is_good


def report(name: str, items: list[tuple[Draft, bool]], models: Models) -> None:
    drafts, good = zip(*items, strict=True)
    checks = {name: lambda drafts, check=check: list(map(check, drafts)) for name, check in CHECKS.items()}
    checks["not-recovered"] = lambda drafts: [not found for found in recover_keys(drafts, models)]
    print(f"{name}: {sum(good)} good and {len(good) - sum(good)} bad\n| Check | Bad caught | Good lost | ms each |")
    dropped = [False] * len(drafts)
    for check, run in checks.items():
        started = time.perf_counter()
        fails = run(drafts)
        cost = 1000 * (time.perf_counter() - started) / len(drafts)
        dropped = [one or other for one, other in zip(dropped, fails, strict=True)]
        print(f"| `{check}` | {shares(fails, good)} | {cost:.1f} |")
    kept = [is_good for is_good, fails in zip(good, dropped, strict=True) if not fails]
    print(f"| all | {shares(dropped, good)} | |")
    print(f"Good: {sum(good) / len(good):.0%} before, {sum(kept) / len(kept):.0%} after")


def shares(fails: list[bool], good: tuple[bool, ...]) -> str:
    sides = ([fail for fail, is_good in zip(fails, good, strict=True) if is_good == side] for side in (False, True))
    return " | ".join(f"{sum(side) / len(side):.0%}" for side in sides)


if __name__ == "__main__":
    report("Quiz Design", list(quiz_design(sys.argv[1])), shared := Models())
    report("QGEval, every third question", list(qgeval(sys.argv[2])), shared)
