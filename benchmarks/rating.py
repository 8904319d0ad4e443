"""Draw a random sample of questions for a blind rater, and score the verdicts.

    uv run python benchmarks/rating.py sheet FOLDER BOOK... -o SHEET [-n 100] [--seed 0] [--kind KIND]
    uv run python benchmarks/rating.py keep SHEET VERDICTS -o benchmarks/labels/questions.jsonl
    uv run python benchmarks/rating.py score benchmarks/labels/questions.jsonl

FOLDER is the output of `books.py`. The rater gets `rubric.md` and SHEET, but not the key that is written beside
it, and returns VERDICTS.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from pathlib import Path

from review_questions import review_questions

from askmap import api
from askmap.core.text import stems

OWN_QUESTIONS = 20


def read_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def write_lines(path: Path, records: list[dict]) -> None:
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding="utf-8")


def context(question: api.Question, built: api.ConceptMap) -> str:
    """The paragraph with the evidence, and those of its section that share most words with the question."""
    book, evidence = built.book, question.evidence[0]
    home = book.home(evidence.section)
    blocks = [block for block in book.blocks if block.role in ("body", "summary", "glossary")]
    near = [block.printed for block in blocks if book.home(block.section) == home]
    asked, key = stems(question.question), stems(question.answer)
    best = sorted(near, key=lambda text: -len(asked & stems(text)) - 2 * len(key & stems(text)))[:3]
    holding = [block.printed for block in blocks if evidence.text and evidence.text in block.printed][:1]
    paragraphs = [text for text in dict.fromkeys([*near, *holding]) if text in best + holding]
    return f"From “{book.title}”, section “{book.section[home].title}”:\n" + "\n".join(f"> {p}" for p in paragraphs)


def sheet(options: argparse.Namespace) -> None:
    rng = random.Random(options.seed)
    maps = {book.stem: api.load(options.folder / book.stem / "map.askmap") for book in options.books}
    ours = [(name, question) for name, built in maps.items() for question in built.questions.values()]
    ours = [(name, question) for name, question in ours if options.kind in (None, question.kind)]
    own = [(book.stem, question) for book in options.books for question in review_questions(book)]
    items = rng.sample(ours, options.n) + rng.sample(own, min(OWN_QUESTIONS, len(own)))
    rng.shuffle(items)
    pages, key = [], []
    for number, (name, question) in enumerate(items, 1):
        choices = f"Choices: {' | '.join(question.choices)}\n" if question.choices else ""
        pages.append(
            f"## {number}\nQuestion: {question.question}\n{choices}Key: {question.answer}\n"
            f"{context(question, maps[name])}\n"
        )
        kind = "book's own" if question.id.startswith("own-") else question.kind
        key.append({"number": number, "id": question.id, "book": name, "kind": kind})
    options.output.write_text("\n".join(pages), encoding="utf-8")
    write_lines(options.output.with_suffix(".key"), key)


def keep(options: argparse.Namespace) -> None:
    verdicts = {verdict.pop("number"): verdict for verdict in read_lines(options.verdicts)}
    key = read_lines(options.sheet.with_suffix(".key"))
    write_lines(options.output, [item | verdicts[item.pop("number")] for item in key])


def score(options: argparse.Namespace) -> None:
    groups = defaultdict(list)
    for label in read_lines(options.labels):
        for group in [label["kind"]] if label["kind"] == "book's own" else ["all", label["book"], label["kind"]]:
            groups[group].append(label)
    print("| Questions | Rated | Usable | Wrong keys | Failed criteria |\n|---|--:|--:|--:|---|")
    for group, labels in sorted(groups.items()):
        failed = Counter(name for label in labels for name in label["fails"]).most_common()
        print(
            f"| {group} | {len(labels)} | {sum(not label['fails'] for label in labels)} "
            f"| {sum(label['wrong_key'] for label in labels)} | {', '.join(f'{name} {n}' for name, n in failed)} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for run, names in ((sheet, ["folder", "books"]), (keep, ["sheet", "verdicts"]), (score, ["labels"])):
        command = commands.add_parser(run.__name__)
        command.set_defaults(run=run)
        for name in names:
            command.add_argument(name, type=Path, nargs="+" if name == "books" else None)
        if run is not score:
            command.add_argument("-o", "--output", type=Path, required=True)
        if run is sheet:
            command.add_argument("-n", type=int, default=100)
            command.add_argument("--seed", type=int, default=0)
            command.add_argument("--kind")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
