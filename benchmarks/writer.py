"""Draw blind comparisons for the T5 adapter: rewrites against their templates, and tuned against untuned.

    uv run python benchmarks/writer.py rewrites FOLDER BOOK... -o SHEET
    uv run python benchmarks/writer.py untuned FOLDER BOOK... -o SHEET

FOLDER is the output of `books.py`. The first sheet is for `rubrics/wordings.md`. The second, for
`rubrics/questions.md`, has what each writer makes of the same sentences and keys, before any check.
"""

import argparse
import random
from pathlib import Path

from rating import as_asked, context, load_maps, write_sheet

from askmap.generation.pipeline import Generator
from askmap.kg import MapFile
from askmap.models import ModelNames, Models
from askmap.models.fetch import DEFAULTS
from askmap.models.prompts import prompt
from askmap.planner import Siblings, make_plans

A_BOOK = 40


def each_book(options: argparse.Namespace):
    for name, built in load_maps(options).items():
        models = Models(None, MapFile(options.folder / name / "map.askmap").cache())
        siblings = Siblings(built, models)
        yield name, built, make_plans(built, siblings, models), Generator(built, siblings, models)


def rewrites(options: argparse.Namespace, rng: random.Random):
    for name, built, plans, generator in each_book(options):
        ids = {question.id for question in built.questions.values() if question.source == "rewritten"}
        templates = generator.write([plan for plan in plans if plan.id in ids])
        for draft in rng.sample(templates, min(A_BOOK, len(templates))):
            question, rewrite = draft.question, rng.choice("AB")
            a, b = (built.questions[question.id].question, question.question)[:: 1 if rewrite == "A" else -1]
            yield f"A: {a}\nB: {b}\nKey: {question.answer}", {"id": question.id, "book": name, "rewrite": rewrite}


def untuned(options: argparse.Namespace, rng: random.Random):
    plain = Models(ModelNames(writer=str(DEFAULTS["writer"].original())))
    for name, built, plans, generator in each_book(options):
        written = [plan for plan in plans if plan.kind in ("short-answer", "explanation")]
        tuned = generator.write(rng.sample(written, A_BOOK))
        prompts = [prompt("ask", answer=draft.plan.key, text=draft.source, context=draft.context) for draft in tuned]
        for draft, (text, _) in zip(tuned, plain.write(prompts, stage=""), strict=True):
            for writer, question in (("tuned", draft.question), ("untuned", draft.changed(question=text).question)):
                key = {"id": question.id, "book": name, "kind": question.kind, "sample": writer}
                yield as_asked(question) + context(draft.question, built, related=0), key


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=["rewrites", "untuned"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("books", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    arguments, random_numbers = parser.parse_args(), random.Random(0)
    items = list({"rewrites": rewrites, "untuned": untuned}[arguments.command](arguments, random_numbers))
    write_sheet(arguments.output, random_numbers.sample(items, len(items)))
