"""Score the role labeller on argument heads, on the path that users run: our own parse, and the int8 encoder.

    uv run python benchmarks/roles.py DEV.jsonl.gz

DEV is the development set of the English Web Treebank with PropBank roles. An argument is right when its predicate,
head word and role are.
"""

import gzip
import json
import sys

from askmap.models.labeller import Labeller
from askmap.models.loader import Loader
from askmap.models.parser import DEFAULT_PARSER, Parser, locate_parser


def report(name: str, found: set, gold: set) -> None:
    right = len(found & gold)
    f1 = 200 * right / (len(found) + len(gold))
    print(f"{name}: precision {right / len(found):.1%}, recall {right / len(gold):.1%}, F1 {f1:.1f}")


def flatten(sentences: list) -> tuple[set, set, set]:
    """The predicates, their senses and their arguments."""
    frames = [(number, *frame) for number, frames in enumerate(sentences) for frame in frames]
    arguments = {(number, index, *argument) for number, index, _, arguments in frames for argument in arguments}
    return {frame[:2] for frame in frames}, {frame[:3] for frame in frames}, arguments


def main(path: str) -> None:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        sentences = list(map(json.loads, lines))
    frames = [
        [
            (frame["predicate"], frame["roleset"], [(item["role"], item["head"]) for item in frame["args"]])
            for frame in sentence["props"]
        ]
        for sentence in sentences
    ]
    parses = Parser(locate_parser(DEFAULT_PARSER)).parse_words([sentence["tokens"] for sentence in sentences])
    labeller, gold = Loader("cpu", {}).load("labeller", Labeller), flatten(frames)
    given = flatten(labeller.label(parses, lambda *_: None, [[frame[0] for frame in row] for row in frames]))
    found = flatten(labeller.label(parses, lambda *_: None))
    report("arguments, predicate given", given[2], gold[2])
    report("senses, predicate given", given[1], gold[1])
    report("predicates, end to end", found[0], gold[0])
    report("arguments, end to end", found[2], gold[2])


if __name__ == "__main__":
    main(sys.argv[1])
