"""Run whole books through the command line, and report peak memory and yield.

    uv run python benchmarks/books.py BOOK... -o FOLDER

Each book gets a new `run` folder under FOLDER, which `rating.py` can then sample.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean

from askmap import api
from askmap.core.records import DEEP_KINDS
from askmap.core.text import stems
from askmap.planner.plans import MEANING


def timed(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak gigabytes of one askmap command."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "askmap", *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"askmap {' '.join(map(str, arguments))} failed.")
    return time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def measure(book: Path, output: Path) -> tuple[api.ConceptMap, float]:
    """Run the book, and print its row of the table. Returns its map and the seconds that it took."""
    folder = output / book.name
    if folder.exists():
        sys.exit(f"{folder} exists, and its cache would flatter the figures. Choose another folder.")
    seconds, gigabytes = timed("run", book, "-o", folder)
    built = api.load(folder / "map.askmap")
    print(f"| {book.name} | {seconds:.0f} | {gigabytes:.1f} | {describe(built)} |", flush=True)
    return built, seconds


def restates_a_definition(question: api.Question) -> bool:
    return question.kind not in DEEP_KINDS and all(topic.startswith(MEANING) for topic in question.topics)


def describe(built: api.ConceptMap) -> str:
    questions = list(built.questions.values())
    glossary = {name for name, term in built.terms.items() if term.origin == "glossary"} or built.terms.keys()
    # A written question lists every term of its sentence; only one that it names or asks for is covered.
    covered = {
        name
        for question in questions
        for name in question.terms
        if any(stems(form) <= stems(f"{question.question} {question.answer}") for form in built.terms[name].names)
    }
    shares = (
        len(covered & glossary) / len(glossary),
        mean(question.kind in DEEP_KINDS for question in questions),
        mean(question.kind == "cloze" for question in questions),
        mean(map(restates_a_definition, questions)),
    )
    kinds = Counter(question.kind for question in questions).most_common()
    cells = [f"{len(built.candidates):,}", f"{len(questions):,}", *(f"{share:.0%}" for share in shares)]
    chosen = [question for question in questions if question.kind == "multiple-choice"]
    cells.append(f"{sum(question.category == 'goal orientation' for question in chosen) / max(1, len(chosen)):.0%}")
    return " | ".join([*cells, ", ".join(f"{kind} {count}" for kind, count in kinds)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args()
    print("| Book | Seconds | GB | Tried | Questions | Glossary | Deep | Cloze | Definitions | Functions | Kinds |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|---|")
    for book in options.books:
        measure(book, options.output)


if __name__ == "__main__":
    main()
