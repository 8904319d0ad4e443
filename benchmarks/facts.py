"""Count a map's facts, draw a random sample of them for a blind rater, and score the verdicts.

    uv run python benchmarks/facts.py count MAP...
    uv run python benchmarks/facts.py sheet MAP... -o SHEET [-n 200] [--seed 0] [--pool POOL] [--unlike MAP...]
    uv run python benchmarks/rating.py keep SHEET VERDICTS -o LABELS
    uv run python benchmarks/facts.py score LABELS...

The rater gets `rubrics/facts.md` and SHEET, but not the key that is written beside it. SHEET's name labels
its rows in the scores.
"""

import argparse
import random
from collections import Counter, defaultdict
from pathlib import Path
from typing import get_args

from rating import read_lines, write_lines

from askmap import api
from askmap.core.records import FactFilter

POOLS = {
    "passing": lambda fact: not fact.filtered_by,
    "causal": lambda fact: not fact.filtered_by and fact.relation == "has-consequence",
    "filtered": lambda fact: fact.filtered_by,
}


def name_of(path: Path) -> str:
    return path.parent.name if path.stem == "map" else path.stem


def count(options: argparse.Namespace) -> None:
    print("| Book | Key terms | Facts | Pass the filters | Relations | Terms with a fact | From running text |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    relations, failing = Counter(), Counter()
    for path in options.maps:
        built = api.load(path)
        passing = [fact for fact in built.facts.values() if not fact.filtered_by]
        in_text = {sentence.text for sentence in built.sentences}
        from_text = {fact.start for fact in passing if any(item.text in in_text for item in fact.evidence)}
        beyond = from_text | {fact.start for fact in passing if fact.relation != "definition"}
        relations.update(fact.relation for fact in passing)
        failing.update(name for fact in built.facts.values() for name in fact.fails)
        print(
            f"| {name_of(path)} | {len(built.terms):,} | {len(built.facts):,} | {len(passing):,} "
            f"| {len({fact.relation for fact in passing})} | {len(beyond) / len(built.terms):.0%} "
            f"| {len(from_text) / len(built.terms):.0%} |"
        )
    print(
        f"{len(relations)} relations: {relations.most_common()}\nFacts that fail each filter: {failing.most_common()}"
    )


def page(number: int, fact: api.Fact, built: api.ConceptMap) -> str:
    marks = ["NEGATED" * fact.negated, fact.qualifier and f"qualifier: {fact.qualifier}", fact.sign]
    holding = (block.printed for block in built.book.blocks if fact.evidence[0].text in block.printed)
    return (
        f"## {number}\nFact: {' | '.join([fact.start, fact.relation, fact.end, *filter(None, marks)])}\n"
        f"Sentence: {' '.join(item.text for item in fact.evidence[:2])}\n> {next(holding, '')}\n"
    )


def sheet(options: argparse.Namespace) -> None:
    maps = {name_of(path): api.load(path) for path in options.maps}
    pool = [(name, fact) for name, built in maps.items() for fact in built.facts.values() if POOLS[options.pool](fact)]
    known = {id for path in options.unlike for id in api.load(path).facts}
    known |= {label["id"] for path in options.spent for label in read_lines(path)}
    pool = [(name, fact) for name, fact in pool if fact.id not in known]
    print(f"{len(pool):,} facts in the pool")
    items = list(enumerate(random.Random(options.seed).sample(pool, min(options.n, len(pool))), 1))
    options.output.write_text("\n".join(page(n, fact, maps[name]) for n, (name, fact) in items), encoding="utf-8")
    key = [
        {"number": number, "id": fact.id, "book": name, "pool": options.output.stem, "extractor": fact.extractor}
        | {"glossary": fact.role == "glossary", "filters": fact.fails}
        for number, (name, fact) in items
    ]
    write_lines(options.output.with_suffix(".key"), key)


def score(options: argparse.Namespace) -> None:
    groups = defaultdict(list)
    for label in (label for path in options.labels for label in read_lines(path)):
        source = "glossary" if label["glossary"] else "running text"
        filters = [f"fails {name}" for name in get_args(FactFilter) if name in label["filters"]]
        for group in ["all", label["book"], source, f"{label['extractor']} extractor", *filters]:
            groups[label["pool"], group].append(label)
    print("| Pool | Facts | Rated | Right | Failed criteria |\n|---|---|--:|--:|---|")
    for (pool, group), labels in sorted(groups.items()):
        failed = Counter(name for label in labels for name in label["fails"]).most_common()
        right = sum(not label["fails"] for label in labels)
        print(f"| {pool} | {group} | {len(labels)} | {right} ({right / len(labels):.0%}) | {failed} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for run, name in ((count, "maps"), (sheet, "maps"), (score, "labels")):
        command = commands.add_parser(run.__name__)
        command.set_defaults(run=run)
        command.add_argument(name, type=Path, nargs="+")
        if run is sheet:
            command.add_argument("-o", "--output", type=Path, required=True)
            command.add_argument("-n", type=int, default=200)
            command.add_argument("--seed", type=int, default=0)
            command.add_argument("--pool", choices=POOLS, default="passing")
            command.add_argument("--unlike", type=Path, nargs="+", default=[], help="leave out these maps' facts")
            command.add_argument("--spent", type=Path, nargs="+", default=[], help="leave out these keys' facts")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
