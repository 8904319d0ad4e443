"""Time `build` on inputs made to hurt, at two sizes. A ratio well above the size's shows worse than linear growth.

uv run python benchmarks/stress.py
"""

import tempfile
from pathlib import Path

from books import timed

SENTENCE = "The membrane of the cell lets water through, and the cell swells. "
INPUTS = {
    "one paragraph.txt": lambda n: SENTENCE * n,
    "no full stops.txt": lambda n: SENTENCE.replace(".", "") * n,
    "one long word.txt": lambda n: SENTENCE * 5 + "x" * 60 * n,
    "open brackets.md": lambda n: SENTENCE * 5 + "(Lee, 2003 [see *the **cell {: " * n,
    "headings.md": lambda n: "".join(f"# Part\n\n{SENTENCE}\n\n" for _ in range(n)),
    "glossary.md": lambda n: (
        f"{SENTENCE}\n\n# Glossary\n\n"
        + "".join(f"- cell {i}: part of the body that is number {i}\n" for i in range(n))
    ),
    "one term.md": lambda n: "".join(f"A **cell** is a unit that has {i} parts.\n\n" for i in range(n)),
    "spans.html": lambda n: f"<p>{'<span>The cell</span> <b>of</b> the body. ' * n}</p>",
}


def main() -> None:
    print("| Input | 1,000 repeats | 4,000 repeats |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, make in INPUTS.items():
            cells = []
            for size in (1_000, 4_000):
                book = Path(folder, name)
                book.write_text(make(size), encoding="utf-8")
                cells.append("{:.0f} s, {:.1f} GB".format(*timed("build", book, "-o", f"{book}.{size}.askmap")))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
