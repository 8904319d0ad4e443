"""Make the examples for `train_picker.py`.

    uv run python training/picker_examples.py SQUAD.jsonl.gz BIOLOGY.askmap examples.json

They are the passages in data/writer, and data/keys.jsonl, whose labels name by digest some sentences of SQuAD's
paragraphs and of the map of Concepts of Biology (the Markdown edition).
"""

import json
import sys
from pathlib import Path

import sources

from askmap import api
from askmap.core.ids import digest

Example = tuple[str, str, tuple[int, int] | None]
"""A title, a sentence, and where its key starts and ends."""


def written() -> list[Example]:
    examples = []
    for passage in sources.passages():
        keys = {item["sentence"]: item["answer"] for item in passage["questions"]}
        for number, sentence in enumerate(passage["sentences"] if passage.get("complete") else ()):
            start = sentence.find(keys.get(number, ""))
            examples.append(
                (passage["title"], sentence, (start, start + len(keys[number])) if number in keys else None)
            )
    return examples


def labelled(squad: Path, biology: Path) -> list[Example]:
    built = api.load(biology)
    sentences = [(built.book.section[sentence.subsection].title, sentence.plain) for sentence in built.sentences]
    for paragraph in sources.records(squad):
        sentences += [(paragraph["title"].replace("_", " "), text) for text in sources.split(paragraph["context"])]
    labels = {label["sentence"]: label["key"] for label in sources.records(sources.DATA / "keys.jsonl")}
    return [(title, text, labels[digest(text)]) for title, text in sentences if digest(text) in labels]


if __name__ == "__main__":
    squad, biology, output = map(Path, sys.argv[1:])
    output.write_text(json.dumps({"written": written(), "labelled": labelled(squad, biology)}))
