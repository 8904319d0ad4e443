"""Time askmap's torch runtime and the usual recipe on one GPU, in one run. Each writes questions and answers them.

    python benchmarks/gpu.py [--weights auto|real|random]

It needs only torch and transformers, on Python 3.12 or later, and askmap need not be installed. Where the real
weights cannot be had, it times random ones of the same shape, and forces outputs to be as long as real questions.
Loading is not timed, and every question counts, good or bad.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

import torch
import transformers

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import random_models
from recipe import Recipe
from workload import Item, items, no_tick, timed

from askmap.core.errors import ModelError
from askmap.models import hub
from askmap.models.answerer import Answerer
from askmap.models.devices import Placement, find_gpu
from askmap.models.torch_network import TorchNetwork
from askmap.models.writer import Writer


def real_weights(*, required: bool) -> tuple[Path, Path] | None:
    try:
        return hub.download("writer", *hub.FLAN), hub.download("answerer", *hub.ROBERTA)
    except ModelError as error:
        if required:
            raise
        print(f"{error} Timing random weights.", file=sys.stderr)
        return None


def random_weights(scratch: Path, work: list[Item]) -> tuple[Path, Path]:
    torch.manual_seed(0)
    texts = sorted({item.paragraph for item in work}) + [item.prompt for item in work[:100]]
    return random_models.save_writer(scratch / "writer", texts), random_models.save_answerer(scratch / "reader", texts)


def askmap_rate(writer: Writer, answerer: Answerer, work: list[Item]) -> float:
    written, writing = timed(writer.write, [item.prompt for item in work], no_tick)
    requests = [(question, item.paragraph) for (question, _), item in zip(written, work, strict=True)]
    _, answering = timed(answerer.answer, requests, no_tick)
    words = statistics.mean(len(question.split()) for question, _ in written)
    print(f"  {len(work)} questions of {words:.1f} words: written in {writing:.2f} s, answered in {answering:.2f} s")
    return len(work) / (writing + answering)


def compare(options: argparse.Namespace, scratch: Path) -> None:
    placement = find_gpu() if options.device == "cuda" else Placement("cpu", "float32")
    work = items()
    real = None if options.weights == "random" else real_weights(required=options.weights == "real")
    folders = real or random_weights(scratch, work)
    writing = TorchNetwork("writer", folders[0], hub.adapter_of("writer") if real else None, placement)
    writer, answerer = Writer(writing), Answerer(TorchNetwork("answerer", folders[1], None, placement))
    recipe = Recipe(*folders, placement.device)
    if not real:
        for model in (writing.model, recipe.writer):
            random_models.force_lengths(model, writing.tokenizer, [item.question for item in work])
    name = torch.cuda.get_device_name() if options.device == "cuda" else "the CPU"
    print(f"{name}, torch {torch.__version__}, transformers {transformers.__version__}")
    print(f"weights: {'real' if real else 'random, of the same shape'}; askmap in {placement.dtype}")
    print("warming up")
    askmap_rate(writer, answerer, work[-2:])
    print("timing")
    requests = [(item.sentence, item.answer, item.paragraph) for item in work[: options.sample + 1]]
    rounds = [
        (askmap_rate(writer, answerer, work[: options.questions]), recipe.rate(requests)) for _ in range(options.rounds)
    ]
    ours, usual = zip(*rounds, strict=True)
    for label, rates in (("askmap", ours), ("recipe", usual)):
        print(f"{label}: {statistics.median(rates):.2f} questions a second ({min(rates):.2f} to {max(rates):.2f})")
    print(f"ratio: {statistics.median(ours) / statistics.median(usual):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--weights", choices=["auto", "real", "random"], default="auto")
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda", help="cpu only tries the script out")
    parser.add_argument("--questions", type=int, default=4000, help="for askmap: about a textbook's")
    parser.add_argument("--sample", type=int, default=60, help="questions for the recipe")
    parser.add_argument("--rounds", type=int, default=3)
    transformers.logging.disable_progress_bar()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            compare(parser.parse_args(), Path(scratch))
        except ModelError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
