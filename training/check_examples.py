"""Check the form of training examples, as data/writer/README.md gives it.

python training/check_examples.py FILE...
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path


def faults(record: dict) -> Iterator[str]:
    if record["origin"] != "model-written":
        yield "it is not marked model-written"
    asked = [record] if "template" in record else []
    if "for_meaning" in record:
        asked = [{"question": text} for text in (record["for_meaning"], record["for_term"]) if text]
    if "sentence" in record:
        asked = record["questions"]
        yield from (f"{item['question']!r} has no key" for item in asked if item["key"][0] >= item["key"][1])
    if "sentences" in record:
        sentences = record["sentences"]
        asked = record["questions"]
        for item in record["questions"]:
            if item["answer"] not in sentences[item["sentence"]]:
                yield f"{item['answer']!r} is not in sentence {item['sentence']}"
    yield from (f"{item['question']!r} is no question" for item in asked if not item["question"].endswith("?"))
    for claim in record.get("claims", ()):
        if claim["verdict"] not in ("true", "false", "unsaid") or not claim["statement"]:
            yield f"{claim} has no verdict or no statement"


def check(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [
        f"{path.name}:{number}: {fault}" for number, line in enumerate(lines, 1) for fault in faults(json.loads(line))
    ]


if __name__ == "__main__":
    sys.exit("\n".join(fault for name in sys.argv[1:] for fault in check(Path(name))) or 0)
