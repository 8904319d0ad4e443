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

from askmap import api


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
    folder = output / book.stem
    if folder.exists():
        sys.exit(f"{folder} exists, and its cache would flatter the figures. Choose another folder.")
    seconds, gigabytes = timed("run", book, "-o", folder)
    built = api.load(folder / "map.askmap")
    questions = built.questions.values()
    covered = len({name for question in questions for name in question.terms}) / len(built.terms)
    kinds = Counter(question.kind for question in questions).most_common()
    print(
        f"| {book.stem} | {gigabytes:.1f} | {len(built.terms):,} | {covered:.0%} | {len(built.candidates):,} "
        f"| {len(questions):,} | {', '.join(f'{kind} {count / len(questions):.0%}' for kind, count in kinds)} |",
        flush=True,
    )
    return built, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args()
    print("| Book | Peak GB | Key terms | Terms asked about | Candidates | Questions | Kinds |")
    print("|---|--:|--:|--:|--:|--:|---|")
    for book in options.books:
        measure(book, options.output)


if __name__ == "__main__":
    main()
