"""What the runtime benchmarks ask: keys in the passages of `data/writer`, and the questions written for them."""

import json
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from askmap.models.prompts import leading_up, prompt

PASSAGES = Path(__file__).parent.parent / "data" / "writer" / "passages"


class Item(NamedTuple):
    sentence: str
    answer: str
    paragraph: str
    prompt: str
    question: str


def items() -> list[Item]:
    """All of them, shuffled."""
    found = []
    for file in sorted(PASSAGES.glob("*.jsonl")):
        for passage in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            for asked in passage["questions"]:
                *before, text = passage["sentences"][: asked["sentence"] + 1]
                context = " ".join([f"{passage['title']}.", *(leading_up(before) if "leaning" in asked else [])])
                request = prompt("ask", answer=asked["answer"], text=text, context=context)
                found.append(Item(text, asked["answer"], " ".join(passage["sentences"]), request, asked["question"]))
    random.Random(0).shuffle(found)
    return found


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """What `work` gives, and its seconds."""
    started = time.perf_counter()
    return work(*arguments), time.perf_counter() - started


def no_tick(done: int, total: int) -> None:
    """Show no progress."""
