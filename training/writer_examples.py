"""Turn the project's examples and the public sets into inputs and targets for `train_writer.py`.

uv run python training/writer_examples.py SQUAD.jsonl.gz FAIRYTALEQA.jsonl.gz -o examples.jsonl
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import sources

from askmap.core.text import share, stems
from askmap.models.prompts import SENTENCES_BEFORE, VERDICT_WORDS, prompt

Example = tuple[str, str, str]
"""A task, its input and its target."""


def example(task, target: str, **fields: str) -> Example:
    return task, prompt(task, **fields), target


def from_passage(passage: dict) -> Iterator[Example]:
    sentences, title = passage["sentences"], passage["title"]

    def before(end: int) -> str:
        return " ".join(sentences[max(0, end - SENTENCES_BEFORE) : end])

    for number, item in enumerate(passage["questions"]):
        draft = item.get("leaning", item["question"])
        yield example("ask", draft, answer=item["answer"], text=sentences[item["sentence"]])
        # Some questions that stand alone already, so that the writer learns to leave those as they are.
        if "leaning" in item or (passage.get("complete") and item["sentence"] and number % 5 == 1):
            yield example("stand-alone", item["question"], question=draft, title=title, before=before(item["sentence"]))


def own() -> Iterator[Example]:
    for passage in sources.passages():
        yield from from_passage(passage)
    for item in sources.records(sources.DATA / "writer" / "rewrites.jsonl"):
        yield example("rewrite", item["question"], answer=item["answer"], question=item["template"])
    for item in sources.records(sources.DATA / "writer" / "claims.jsonl"):
        for claim in item["claims"]:
            yield example("verify", VERDICT_WORDS[claim["verdict"]], text=item["text"], claim=claim["statement"])


def faithful(public: Iterable[tuple[str, str, str]], *, least: float) -> Iterator[Example]:
    """Only the questions that assume nothing beyond their sentence, and keep this much of it."""
    for sentence, answer, question in public:
        rest = stems(sentence) - stems(answer)
        if (
            re.fullmatch(r"(Wh|How)[^?]{30,}\w\?", question)
            and not re.search(r"\b(this|these|he|she|they|it)\b|  ", question)
            and stems(question) <= rest
            and share(rest, stems(question)) >= least
        ):
            yield example("ask", question, answer=answer, text=sentence)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("squad", type=Path)
    parser.add_argument("fairytaleqa", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args()
    sets = {
        "own": list(own()),
        "squad": list(faithful(sources.squad(options.squad), least=0.45)),
        "fairytaleqa": list(faithful(sources.fairytale_reasons(options.fairytaleqa), least=0.2)),
    }
    lines = [
        {"set": name, "task": task, "input": text, "target": target}
        for name, examples in sets.items()
        for task, text, target in examples
    ]
    options.output.write_text("".join(json.dumps(line) + "\n" for line in lines))
    print(Counter((line["set"], line["task"]) for line in lines))


if __name__ == "__main__":
    main()
