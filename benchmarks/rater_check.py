"""Compare the rater with the teachers of the Quiz Design data set (Laban et al. 2022).

    uv run python benchmarks/rater_check.py sheet GROUPS.jsonl.gz SHEET
    uv run python benchmarks/rater_check.py score GROUPS.jsonl.gz benchmarks/labels/quiz-design.jsonl

The sheet has one random question from each group with an even id. The other half is left for calibrating checks.
"""

import gzip
import json
import random
import sys
from pathlib import Path

from rating import read_lines


def sample(path: str) -> list[tuple[dict, dict]]:
    rng = random.Random(0)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        groups = [group for group in map(json.loads, lines) if group["group_id"] % 2 == 0]
    return [(group, rng.choice(group["questions"])) for group in groups]


def main(command: str, groups: str, file: str) -> None:
    items = sample(groups)
    if command == "sheet":
        pages = (
            f"## {number}\nQuestion: {item['question']}\nKey: {group['answer_span']}\n> {group['context']}\n"
            for number, (group, item) in enumerate(items, 1)
        )
        Path(file).write_text("\n".join(pages), encoding="utf-8")
        return
    pairs = [(not label["fails"], bool(items[label["number"] - 1][1]["label"])) for label in read_lines(Path(file))]
    rater, teachers = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
    agreement = sum(ours == theirs for ours, theirs in pairs) / len(pairs)
    chance = rater * teachers + (1 - rater) * (1 - teachers)
    both = sum(ours and theirs for ours, theirs in pairs) / len(pairs)
    print(f"{len(pairs)} questions: the rater accepts {rater:.0%} and the teachers {teachers:.0%}")
    print(f"agreement {agreement:.0%}, Cohen's kappa {(agreement - chance) / (1 - chance):.2f}")
    print(f"teachers accept {both / rater:.0%} of those that the rater accepts")


if __name__ == "__main__":
    main(*sys.argv[1:])
