"""Time askmap on a whole book and the usual transformers recipe on a sample of it, in one run.

    uv run python benchmarks/speed.py BOOK -o FOLDER

askmap's rate is the checked questions of `askmap run` over its whole wall time, with an empty map. The recipe
writes one question at a time with flan-t5-base (fp32, 4 beams), and answers it on its paragraph with
roberta-base-squad2 (fp32). Every question of the recipe counts, good or bad, and its loading time does not.
"""

import argparse
import os
import random
from pathlib import Path

import torch
from books import measure, restates_a_definition
from recipe import Recipe

from askmap import api
from askmap.core.records import DEEP_KINDS
from askmap.models.fetch import DEFAULTS


def recipe_rate(built: api.ConceptMap, size: int) -> float:
    sentences = random.Random(0).sample([item for item in built.sentences if item.phrases], size + 1)
    requests = [(item.plain, item.phrases[0].text, built.book.blocks[item.block].text) for item in sentences]
    return Recipe(DEFAULTS["writer"].original(), DEFAULTS["answerer"].original()).rate(requests)


def at_the_mix(questions: list[api.Question]) -> int:
    """The most that could be picked with a fifth deep, at most 15% cloze and at most 40% restating a definition."""
    deep = sum(question.kind in DEEP_KINDS for question in questions)
    others = sum(not restates_a_definition(question) for question in questions)
    not_cloze = sum(question.kind != "cloze" for question in questions)
    return int(min(len(questions), deep / 0.2, others / 0.6, not_cloze / 0.85))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--sample", type=int, default=40, help="questions for the recipe")
    options = parser.parse_args()
    # Both sides run on the CPU. `gpu.py` compares them on a GPU.
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    for job in DEFAULTS.keys() - {"inferrer"}:
        DEFAULTS[job].converted()
    built, seconds = measure(options.book, options.output)
    questions, recipe = list(built.questions.values()), recipe_rate(built, options.sample)
    print(f"recipe: {options.sample} questions on {torch.get_num_threads()} threads, {recipe:.2f} a second")
    neural = sum(question.source == "neural" for question in questions)
    counts = {"all": len(questions), "neural": neural, "template": len(questions) - neural}
    for name, count in (counts | {"at the mix": at_the_mix(questions)}).items():
        print(f"{name}: {count:,} questions, {count / seconds:.2f} a second, {count / seconds / recipe:.1f} times that")


if __name__ == "__main__":
    main()
