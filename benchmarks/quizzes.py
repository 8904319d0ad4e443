"""Ask each numbered teaching section for an auto-graded quiz of ten, and draw quizzes and ladders for a blind rater.

    uv run python benchmarks/quizzes.py count FOLDER BOOK... -o SHEET [--seed 0] [--every 1] [--chapters]
    uv run python benchmarks/quizzes.py ladders FOLDER BOOK... -o SHEET [--seed 0]

FOLDER is the output of `books.py`; its maps are copied, not changed. The rubrics are `quizzes.md` and `ladders.md`.
`rating.py keep` joins the verdicts to the key.
"""

import argparse
import random
import shutil
import tempfile
from pathlib import Path

from rating import as_asked, load_maps, write_sheet

from askmap import api

QUIZZES, LADDERS = 20, 100


def teaching_sections(built: api.ConceptMap, *, chapters: bool) -> list[api.Section]:
    taught = {sentence.section for sentence in built.sentences if sentence.role == "body"}
    found = [section for section in built.book.sections if "." in (section.number or "") and section.id in taught]
    return list(dict.fromkeys(built.book.section[built.book.chapter(s.id)] for s in found)) if chapters else found


def page(section: api.Section, quiz: list[api.Question], built: api.ConceptMap) -> str:
    blocks = (block for block in built.book.blocks if section in built.book.lineage(block.section))
    objectives = "".join(f"- {block.text}\n" for block in blocks if block.role == "objective")
    questions = (
        f"({number}) {as_asked(question)}" + "".join(f"> {item.text}\n" for item in question.evidence)
        for number, question in enumerate(quiz, 1)
    )
    return f"“{built.book.title}”, section “{section.title}”\n{objectives}\n" + "\n".join(questions)


def count(options: argparse.Namespace) -> None:
    items = []
    print("| Book | Sections | With ten questions | And five of them multiple choice |")
    for name, built in load_maps(options).items():
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copy(options.folder / name / "map.askmap", folder)
            quizzes = {
                section: api.ask(copy, n=10, auto_graded=True, filters=api.Filters(section=section.id)).questions
                for section in teaching_sections(built, chapters=options.chapters)[:: options.every]
            }
        ten = {section: quiz for section, quiz in quizzes.items() if len(quiz) == 10}
        full = {key: quiz for key, quiz in ten.items() if sum(item.kind == "multiple-choice" for item in quiz) >= 5}
        shares = (f"{len(part) / max(1, len(quizzes)):.0%}" for part in (ten, full))
        print(f"| {name} | {len(quizzes)} | {' | '.join(shares)} |", flush=True)
        items += [(page(key, quiz, built), {"book": name, "section": key.number}) for key, quiz in ten.items()]
    write_sheet(options.output, random.Random(options.seed).sample(items, min(QUIZZES, len(items))))


def ladders(options: argparse.Namespace) -> None:
    items = [
        (
            as_asked(question)
            + "".join(f"Step {number}: {hint}\n" for number, hint in enumerate(question.hints, 1))
            + f"> {question.explanation}",
            {"id": question.id, "book": name, "kind": question.kind},
        )
        for name, built in load_maps(options).items()
        for question in built.questions.values()
    ]
    write_sheet(options.output, random.Random(options.seed).sample(items, LADDERS))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=["count", "ladders"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("books", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, help="ask only every so many sections")
    parser.add_argument("--chapters", action="store_true", help="ask whole chapters, not sections")
    arguments = parser.parse_args()
    {"count": count, "ladders": ladders}[arguments.command](arguments)
