"""Measure how well learning objectives are served.

    uv run python benchmarks/objectives.py cover MAP...
    uv run python benchmarks/objectives.py sheet MAP... -o SHEET [-n 200] [--seed 0]
    uv run python benchmarks/objectives.py score benchmarks/labels/objectives.jsonl
    uv run python benchmarks/objectives.py search MAP... [-n 30] [--foreign MAP...]

The maps are those that `askmap run` makes. The rater gets `rubrics/objectives.md` and SHEET, and `rating.py keep`
joins the verdicts to the key. `search` asks for five questions by an objective's text, in a map that has no questions
and whose own objectives are hidden; with `--foreign`, for the objectives of those maps.
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path
from statistics import mean

from rating import as_asked, context, read_lines, write_sheet

from askmap import api
from askmap.generation import Request, fulfil
from askmap.kg import MapFile
from askmap.models import Models
from askmap.planner import rescored


def cover(options: argparse.Namespace) -> None:
    for built in map(api.load, options.paths):
        served = sum(bool(objective.fits) for objective in built.objectives.values())
        named = sum(bool(question.objective) for question in built.questions.values())
        print(
            f"{built.book.title}: {served} of {len(built.objectives)} objectives have a question; "
            f"{named} of {len(built.questions)} questions name one"
        )


def sheet(options: argparse.Namespace) -> None:
    """Objectives at random, each with one of its questions at random."""
    rng, items = random.Random(options.seed), []
    served = [
        (built, item) for built in map(api.load, options.paths) for item in built.objectives.values() if item.fits
    ]
    for built, objective in rng.sample(served, options.n):
        question = built.questions[rng.choice(objective.fits)[0]]
        page = f"Objective: {objective.text}\n{as_asked(question)}{context(question, built, related=1)}"
        items.append(
            (page, {"id": question.id, "objective": objective.id, "book": built.book.title, "kind": question.kind})
        )
    write_sheet(options.output, items)


def score(options: argparse.Namespace) -> None:
    labels = read_lines(options.paths[0])
    for book in (None, *sorted({label["book"] for label in labels})):
        part = [label for label in labels if book in (None, label["book"])]
        print(
            f"{book or 'all'}: {len(part)} rated, {mean(label['suits'] for label in part):.0%} suit, "
            f"{mean(not label['fails'] for label in part):.0%} usable, "
            f"{sum(label['wrong_key'] for label in part)} wrong keys"
        )


def search(options: argparse.Namespace) -> None:
    foreign = [objective for path in options.foreign for objective in api.load(path).objectives.values()]
    for store in map(MapFile, options.paths):
        built, cache = store.load(), store.cache()
        blocks = tuple(
            replace(item, role="furniture") if item.role == "objective" else item for item in built.book.blocks
        )
        bare = rescored(replace(built, book=replace(built.book, blocks=blocks), candidates=(), stored_objectives=()))
        models, home, found = Models(None, cache), built.book.home, []
        for objective in random.Random(options.seed).sample(foreign or list(built.objectives.values()), options.n):
            chosen = fulfil(Request(api.Filters(objective=objective.text), 5, {}), bare, models).chosen
            found.append([home(question.evidence[0].section) == home(objective.section) for question in chosen])
        store.add(cache=cache)
        count, own = sum(map(len, found)), sum(map(sum, found))
        result = f"{built.book.title}: {found.count([])} of {options.n} objectives get no question"
        print(result if foreign else f"{result}; {own} of {count} questions are from their own section")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = {run.__name__: run for run in (cover, sheet, score, search)}
    parser.add_argument("command", choices=commands)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path)
    parser.add_argument("-n", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--foreign", type=Path, nargs="+", default=[])
    options = parser.parse_args()
    commands[options.command](options)


if __name__ == "__main__":
    main()
