"""How many of the sentences behind the authors' own multiple-choice questions each strategy ranks near the top.

    uv run python benchmarks/sentences.py MAP...

A question's sentence is the one of its section that is nearest to its stem and key by TF-IDF cosine, if that is at
least 0.35. The figure is the share of those that are in the top 15% of their section. It is given twice: for all the
sentences that `query sentences` lists, and with the sections' summaries left out.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from pathlib import Path

from askmap import api
from askmap.planner.strategies import STRATEGIES, rescored
from askmap.planner.tfidf import TfIdf

TOP, NEAR_ENOUGH = 0.15, 0.35


def own_questions(built: api.ConceptMap) -> Iterator[tuple[str, str]]:
    """The section, and the stem with its key: a paragraph, its items, and a paragraph that is one letter."""
    stem, choices = "", []
    for block in (block for block in built.book.blocks if block.role == "exercise"):
        letter = block.text.strip(". ").lower()
        if block.form == "item":
            choices.append(block.text)
            continue
        if letter in list("abcde"[: len(choices)]):
            yield built.book.home(block.section), f"{stem} {choices['abcde'.index(letter)]}"
        stem, choices = block.text, []


def by_section(built: api.ConceptMap, roles: tuple[str, ...]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for index, sentence in enumerate(built.sentences):
        if sentence.role in roles:
            found[sentence.section].append(index)
    return found


def behind(built: api.ConceptMap, sections: dict[str, list[int]]) -> set[int]:
    space, found = TfIdf([sentence.plain for sentence in built.sentences]), set()
    for section, text in own_questions(built):
        near = space.likeness([text], sections[section])
        if len(near) and near.max() >= NEAR_ENOUGH:
            found.add(sections[section][near.argmax()])
    return found


def found_share(scores: list[float], sections: dict[str, list[int]], wanted: set[int]) -> float:
    ranked = (sorted(indices, key=lambda index: -scores[index]) for indices in sections.values())
    return len(wanted & {index for indices in ranked for index in indices[: ceil(TOP * len(indices))]}) / len(wanted)


def main(paths: list[Path]) -> None:
    for built in map(api.load, paths):
        scores = {name: [sentence.score for sentence in rescored(built, name).sentences] for name in STRATEGIES}
        for roles in (("body", "summary"), ("body",)):
            sections = by_section(built, roles)
            wanted = behind(built, sections)
            shares = ", ".join(f"{name} {found_share(found, sections, wanted):.0%}" for name, found in scores.items())
            print(f"{built.book.title}, {' and '.join(roles)}, {len(wanted)} sentences: {shares}")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
