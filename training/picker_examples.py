"""Make the examples for `train_picker.py`.

    uv run python training/picker_examples.py MAP... -o examples.json

The maps are those of data/chapters, of Concepts of Biology (the Markdown edition) and of `squad_book.py`'s book.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

import sources

Example = tuple[str, str, list[list[int] | None]]
"""A title, a sentence, and the spans of its typed key and of its open one. Empty is no key, and None not known."""
_ASKS_FOR_A_NAME = re.compile(r"\b(which|who|whom|term|called|how many)\b", re.I)


def of_passages() -> Iterator[Example]:
    """A passage asks one question of a sentence, so it says nothing of that sentence's other key."""
    for passage in sources.passages():
        asked = {item["sentence"]: item for item in passage["questions"]}
        for number, sentence in enumerate(passage["sentences"] if passage.get("complete") else ()):
            if not (item := asked.get(number)):
                yield passage["title"], sentence, [[], []]
                continue
            start = sentence.find(item["answer"])
            span = [start, start + len(item["answer"])]
            is_typed = len(item["answer"].split()) <= 5 and _ASKS_FOR_A_NAME.search(item["question"])
            yield passage["title"], sentence, [span, None] if is_typed else [None, span]


def of_books(maps: list[Path]) -> Iterator[Example]:
    for sentence in sources.asked_of(maps):
        keys = {item["typed"]: item["key"] for item in sentence.questions}
        yield sentence.title, sentence.claim, [keys.get(True, []), keys.get(False, [])]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("maps", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args()
    options.output.write_text(json.dumps({"passages": list(of_passages()), "books": list(of_books(options.maps))}))
