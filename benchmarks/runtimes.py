"""Time askmap's writer and answerer against the best that transformers does on this CPU, in one run.

    uv run python benchmarks/runtimes.py

Both sides get the same weights, prompts, questions and paragraphs, and all of the cores. transformers runs greedily,
in batches sorted by length. It first tries fp32 and bf16 with several batch sizes, and is timed with the fastest.
Loading is not timed.
"""

import argparse
import copy
import time
from functools import partial
from importlib.metadata import version
from typing import Any

import torch
import transformers
from workload import items, no_tick, timed

from askmap.models import weights
from askmap.models.answerer import Answerer
from askmap.models.cores import workers
from askmap.models.fetch import DEFAULTS
from askmap.models.loader import Loader
from askmap.models.writer import MAX_QUESTION_TOKENS, Writer

# A CPU without bf16 instructions is many times slower in it, and the trials alone would take minutes.
_HOPELESS = 2


def write(model: Any, tokenizer: Any, prompts: list[str]) -> list[str]:
    inputs = tokenizer(prompts, padding=True, truncation=True, max_length=256, return_tensors="pt")
    written = model.generate(**inputs, max_new_tokens=MAX_QUESTION_TOKENS)
    return tokenizer.batch_decode(written, skip_special_tokens=True)


def answer(model: Any, tokenizer: Any, pairs: list[tuple[str, str]]) -> list[str]:
    inputs = tokenizer(pairs, padding=True, truncation=True, max_length=384, return_tensors="pt")
    logits = model(**inputs)
    spans = zip(inputs.input_ids, logits.start_logits.argmax(1), logits.end_logits.argmax(1), strict=True)
    return [tokenizer.decode(ids[first : last + 1]).strip() for ids, first, last in spans]


@torch.inference_mode()
def in_batches(task: Any, model: Any, tokenizer: Any, size: int, inputs: list[Any]) -> list[str]:
    lengths = [len(ids) for ids in tokenizer(inputs).input_ids]
    order, outputs = sorted(range(len(inputs)), key=lengths.__getitem__), {}
    for batch in (order[start : start + size] for start in range(0, len(order), size)):
        outputs.update(zip(batch, task(model, tokenizer, [inputs[index] for index in batch]), strict=True))
    return [outputs[index] for index in range(len(inputs))]


def product_seconds(dtype: Any) -> float:
    matrix = torch.randn(768, 768).to(dtype)
    return min(timed(torch.nn.functional.linear, matrix, matrix)[1] for _ in range(5))


def fastest(task: Any, model: Any, tokenizer: Any, inputs: list[Any], sizes: list[int]) -> tuple[str, Any]:
    """The best setting's name, and a function that runs it. Trials take inputs of middling length, as sorting would."""
    models, trials = {"fp32": model}, []
    if (slowness := product_seconds(torch.bfloat16) / product_seconds(torch.float32)) < _HOPELESS:
        models["bf16"] = copy.deepcopy(model).to(torch.bfloat16)
    else:
        print(f"  bf16: not tried, as a matrix product takes {slowness:.0f} times as long in it")
    ordered = sorted(inputs, key=lambda item: len(tokenizer([item]).input_ids[0]))
    sample = ordered[max(len(inputs) - max(sizes), 0) // 2 :][: max(sizes)]
    for name, candidate in models.items():
        in_batches(task, candidate, tokenizer, 2, sample[:2])
        for size in sizes:
            label, run = f"{name}, batches of {size}", partial(in_batches, task, candidate, tokenizer, size)
            trials.append((timed(run, sample)[1], label, run))
            print(f"  {label}: {len(sample) / trials[-1][0]:.1f} a second", flush=True)
    return min(trials, key=lambda trial: trial[0])[1:]


def compare(job: str, ours: Any, label: str, theirs: Any, inputs: list[Any]) -> None:
    ours(inputs[: 4 * workers()], no_tick)
    (found, own), (expected, other) = timed(ours, inputs, no_tick), timed(theirs, inputs)
    same = sum(text == rival for (text, _), rival in zip(found, expected, strict=True))
    print(
        f"{job}: askmap {len(inputs) / own:.1f} a second, transformers ({label}) {len(inputs) / other:.1f}, "
        f"ratio {other / own:.2f}; {same} of {len(inputs)} outputs the same",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--prompts", type=int, default=128, help="questions to write")
    parser.add_argument("--answers", type=int, default=64, help="questions to answer")
    options, started = parser.parse_args(), time.perf_counter()
    transformers.logging.disable_progress_bar()
    libraries = ", ".join(f"{name} {version(name)}" for name in ("ctranslate2", "torch", "transformers"))
    print(f"{libraries}; {workers()} workers against {torch.get_num_threads()} threads")
    work, loader = items(), Loader("cpu", {})

    source, prompts = DEFAULTS["writer"].original(), [item.prompt for item in work[: options.prompts]]
    model = weights.read_model("writer", source, DEFAULTS["writer"].adapter)
    best = fastest(write, model, transformers.AutoTokenizer.from_pretrained(source), prompts, [16, 32, 64])
    compare("writing", loader.load("writer", Writer).write, *best, prompts)

    source, pairs = (
        DEFAULTS["answerer"].original(),
        [(item.question, item.paragraph) for item in work][: options.answers],
    )
    model = transformers.AutoModelForQuestionAnswering.from_pretrained(source)
    best = fastest(answer, model, transformers.AutoTokenizer.from_pretrained(source), pairs, [1, 4, 16])
    compare("answering", loader.load("answerer", Answerer).answer, *best, pairs)
    print(f"in all: {time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main()
