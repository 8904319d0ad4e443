"""How well the tutor judges answers, and whole dialogues to read.

    python benchmarks/tutor.py judge ANSWERS.jsonl... [--map NAME=PATH]... [--errors]
    python benchmarks/tutor.py dialogues MAP [--count 5] [-n 3] [--seed 0] [--answers ANSWERS.jsonl]

A line of ANSWERS has `book` (a NAME, or a map's path), the question's `id`, the `answer`, whether it is `right`, and
its `type`, such as paraphrase or sibling. Each is the first reply of a new dialogue. To decline, or to ask what was
meant, is a miss; but on a deep question it is counted apart.
"""

import argparse
import json
import random
import statistics
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from askmap import api
from askmap.core.records import DEEP_KINDS
from askmap.models import Models
from askmap.tutor import Turn, Tutor
from askmap.tutor.choices import letter
from askmap.tutor.dialogue import can_be_practised
from askmap.tutor.glossary import Glossary


@dataclass(frozen=True)
class Judged:
    answer: dict
    question: api.Question
    accepted: bool
    declined: bool
    seconds: float

    @property
    def agrees(self) -> bool:
        return not self.declined and self.accepted == self.answer["right"]

    @property
    def is_apart(self) -> bool:
        return self.declined and self.question.kind in DEEP_KINDS


def read_answers(paths: list[Path]) -> list[dict]:
    return [json.loads(line) for path in paths for line in path.read_text(encoding="utf-8").splitlines() if line]


def judged(answers: list[dict], maps: dict[str, str], models: Models) -> list[Judged]:
    load, results = cache(api.load), []
    for answer in answers:
        concept_map = load(maps.get(answer["book"], answer["book"]))
        question, started = concept_map.questions[answer["id"]], time.perf_counter()
        turn = Tutor(concept_map, models, [question]).reply(answer["answer"])
        declined = turn.move in ("self-check", "repeat")
        results.append(Judged(answer, question, turn.verdict == "right", declined, time.perf_counter() - started))
    return results


def rate(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "-"


def row(name: str, results: list[Judged]) -> str:
    counted = [each for each in results if not each.is_apart]
    right, wrong = ([each for each in results if each.answer["right"] == side] for side in (True, False))
    deep, other = ([each for each in results if (each.question.kind in DEEP_KINDS) == side] for side in (True, False))
    cells = (
        rate(sum(each.agrees for each in counted), len(counted)),
        rate(sum(each.accepted for each in wrong), len(wrong)),
        rate(sum(not (each.accepted or each.declined) for each in right), len(right)),
        *(rate(sum(each.declined for each in group), len(group)) for group in (other, deep)),
    )
    return f"| {name} | {' | '.join(cells)} |"


def report(results: list[Judged], *, errors: bool) -> None:
    print("| | Agrees | Wrong accepted | Right rejected | Declined | Declined, deep |\n|---|--:|--:|--:|--:|--:|")
    print(row("all", results))
    for name in (lambda each: f"kind: {each.question.kind}", lambda each: f"type: {each.answer['type']}"):
        groups = defaultdict(list)
        for each in results:
            groups[name(each)].append(each)
        print("\n".join(row(label, group) for label, group in sorted(groups.items())))
    middle, *_, slow = statistics.quantiles([each.seconds for each in results], n=20, method="inclusive")[9:]
    print(f"\nSeconds a reply: median {middle:.2f}, 95% within {slow:.2f}")
    for each in (each for each in results if errors and not each.agrees):
        outcome = "declined" if each.declined else "accepted" if each.accepted else "rejected"
        question, answer = each.question, each.answer
        print(f"{outcome} ({answer['type']}): {question.question} [{question.answer}] {answer['answer']}")


class Learner:
    """Is right about a third of the time, and otherwise guesses, confuses terms or asks for help."""

    def __init__(self, concept_map: api.ConceptMap, answers: list[dict], seed: int) -> None:
        self._map, self._glossary, self._random = concept_map, Glossary.of(concept_map), random.Random(seed)
        self._written = defaultdict(list)
        for answer in answers:
            self._written[answer["id"]].append(answer["answer"])

    def reply(self, turn: Turn) -> str:
        if turn.move in ("assertion", "self-check"):
            return self._random.choice(["yes", "no"]) * (turn.move == "self-check")
        card, roll = self._glossary.card(self._map.questions[turn.question_id]), self._random.random()
        item, letters = card.item, [letter(index) for index in range(len(turn.choices))]
        if roll < 0.2:
            return self._random.choice(["I don't know", "I don't know", "hint", "hint", "skip", "bananas", ""])
        if self._written[item.id] and roll < 0.65:
            return self._written[item.id].pop(0)
        if roll > (0.5 if turn.again else 0.8):
            return item.key
        if item.form == "yes-no":
            return self._random.choice(["yes", "no"])
        if letters:
            return " ".join(self._random.sample(letters, len(letters) if item.pairs else 1))
        slips = [slip.answer.strip("“”") for slip in self._glossary.mistakes.of(item) if slip.answer.startswith("“")]
        words = item.key.split()
        return self._random.choice([*slips, " ".join(words[: len(words) * 2 // 3]) or "no idea"])


def print_dialogue(tutor: Tutor, learner: Learner) -> None:
    while True:
        turn = tutor.turn
        heading = f"{'again ' * turn.again}{turn.number}/{turn.total}" if turn.move == "ask" else turn.move
        print(f"T: {turn.feedback} [{heading}] {turn.text}".replace("  ", " "))
        if turn.move == "ask" and turn.choices:
            print("  ", *turn.to_match, *(f"({letter(index)}) {text}" for index, text in enumerate(turn.choices)))
        if turn.is_last:
            print(*(f"   {reading.label}: {reading.why}" for reading in turn.reread), sep="\n")
            return
        reply = learner.reply(turn)
        if turn.expects != "nothing":
            print(f"L: {reply}")
        tutor.reply(reply)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    modes = parser.add_subparsers(dest="mode", required=True)
    judge, dialogues = modes.add_parser("judge"), modes.add_parser("dialogues")
    judge.add_argument("answers", nargs="+", type=Path)
    judge.add_argument("--map", action="append", default=[], metavar="NAME=PATH")
    judge.add_argument("--errors", action="store_true", help="List each answer that is judged wrongly.")
    dialogues.add_argument("map")
    dialogues.add_argument("--count", type=int, default=5)
    dialogues.add_argument("-n", type=int, default=3)
    dialogues.add_argument("--seed", type=int, default=0)
    dialogues.add_argument("--answers", action="append", default=[], type=Path, help="Replies for the learner to use.")
    given, models = parser.parse_args(), Models()
    answers = read_answers(given.answers)
    if given.mode == "judge":
        report(judged(answers, dict(pair.split("=", 1) for pair in given.map), models), errors=given.errors)
        return
    concept_map, answered = api.load(given.map), {answer["id"] for answer in answers}
    questions = list(filter(can_be_practised, concept_map.questions.values()))
    questions = [question for question in questions if question.id in answered] or questions
    for seed in range(given.seed, given.seed + given.count):
        print(f"\n--- Dialogue {seed}")
        chosen = random.Random(seed).sample(questions, min(given.n, len(questions)))
        print_dialogue(Tutor(concept_map, models, chosen, given.n), Learner(concept_map, answers, seed))


if __name__ == "__main__":
    main()
