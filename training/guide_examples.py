"""Turn data/guide into inputs and targets for `train_writer.py`, which makes the guide's adapter of them.

    uv run python training/guide_examples.py MAP... -o examples.jsonl
    uv run --group training python training/train_writer.py examples.jsonl --fill 16 \\
        --start askmap/models/writer-adapter.safetensors -o askmap/models/guide-adapter.safetensors

`labelled.py` says which maps.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import sources

from askmap import api
from askmap.core.ids import digest
from askmap.core.text import stems
from askmap.models.prompts import prompt, wondering
from askmap.planner.keywords import Keywords

HELD_OUT = 60


def potential(built: api.ConceptMap) -> Iterator[tuple[str, str]]:
    examples = {item["sentence"]: item for item in sources.records(sources.DATA / "guide" / "potential.jsonl")}
    for last, sentence in zip((None, *built.sentences), built.sentences, strict=False):
        if item := examples.pop(digest(sentence.plain), None):
            before = last.plain if last and last.subsection == sentence.subsection else ""
            text = wondering(built.book.section[sentence.subsection].title, before, sentence.plain)
            target = " ".join(item["questions"])
            # From words that it is not shown, the guide would learn to make words up.
            if len((stems(target) & stems(before)) - stems(text)) <= 1:
                yield text, target


def guiding(built: api.ConceptMap) -> Iterator[tuple[str, str]]:
    keywords, topics = Keywords(built), sources.topics(built)
    threads = sources.records(sources.DATA / "guide" / "guiding.jsonl")
    # Each question knows the one before it.
    items = [
        item | {"earlier": last["question"]}
        for thread in threads
        for last, item in pairwise([{"question": ""}, *thread["questions"]])
    ]
    for item, passage in sources.with_passages(items, built):
        title, topic = built.book.section[passage[0].section].title, topics[item["topic"]]
        fields = {"role": item["role"], "title": title, "topic": topic, "earlier": item["earlier"]}
        fields["keywords"] = ", ".join(keywords.of(passage, f"{title} {topic}"))
        yield prompt("guiding", text=" ".join(sentence.plain for sentence in passage), **fields), item["question"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("maps", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args()
    lines = [
        {"set": task, "task": task, "input": text, "target": target, "held_out": int(digest(text), 16) % HELD_OUT == 0}
        for built in map(api.load, options.maps)
        for task, examples in (("potential", potential), ("guiding", guiding))
        for text, target in examples(built)
    ]
    options.output.write_text("".join(json.dumps(line) + "\n" for line in lines))
    print(Counter(line["set"] for line in lines))


if __name__ == "__main__":
    main()
