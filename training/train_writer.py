"""Train the writer's LoRA adapter, on a GPU if there is one.

    uv run --group training python training/train_writer.py examples.jsonl -o askmap/models/writer-adapter.safetensors

`writer_examples.py` makes the examples. This script needs torch, transformers and peft, but not askmap, so that it
runs on a rented machine. An interrupted run resumes from its checkpoint.
"""

import argparse
import json
import random
import time
from collections import defaultdict
from itertools import chain, count, islice
from pathlib import Path

import torch
from adapters import DEVICE, save_adapter
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, get_linear_schedule_with_warmup

RANK, ALPHA, BATCH, LEARNING_RATE = 8, 16, 12, 1.2e-3
# The lower half of the encoder is left as it is, which saves a fifth of the time.
ADAPTED = r"(decoder\.block\.\d+|encoder\.block\.([6-9]|1[01]))\..*\.(q|k|v|o|wi_0|wi_1|wo)"
HELD_OUT = 150


def in_batches(examples: list[dict], rng: random.Random) -> list[list[dict]]:
    """Batches of like length, in random order."""
    ordered = sorted(examples, key=lambda example: len(example["input"]) + rng.uniform(0, 20))
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    rng.shuffle(batches)
    return batches


def loss_on(batch: list[dict], model, tokenizer) -> torch.Tensor:
    """The mean over examples, so that a verdict of one word counts as much as a question."""
    inputs = tokenizer([example["input"] for example in batch], padding=True, return_tensors="pt").to(DEVICE)
    labels = tokenizer([example["target"] for example in batch], padding=True, return_tensors="pt").input_ids.to(DEVICE)
    labels[labels == tokenizer.pad_token_id] = -100
    with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        logits = model(**inputs, labels=labels).logits
    losses = torch.nn.functional.cross_entropy(logits.float().transpose(1, 2), labels, reduction="none")
    return (losses.sum(1) / (labels != -100).sum(1)).mean()


@torch.no_grad()
def report(held_out: list[dict], model, tokenizer) -> dict[str, float]:
    tasks = defaultdict(list)
    for example in held_out:
        tasks[example["task"]].append(example)
    return {task: round(loss_on(examples, model, tokenizer).item(), 3) for task, examples in sorted(tasks.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("examples", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=570)
    parser.add_argument("--base", default="google/flan-t5-base")
    parser.add_argument("--checkpoint", type=Path, default=Path("writer.checkpoint"))
    options = parser.parse_args()

    rng = random.Random(0)
    torch.manual_seed(0)
    examples = [json.loads(line) for line in options.examples.read_text().splitlines()]
    own, public = ([item for item in examples if (item["set"] == "own") == ours] for ours in (True, False))
    rng.shuffle(own)
    held_out, own = own[: len(own) // HELD_OUT], own[len(own) // HELD_OUT :]
    passes = (in_batches(own + public, rng) for _ in count())
    batches = list(islice(chain.from_iterable(passes), options.steps))

    tokenizer = AutoTokenizer.from_pretrained(options.base)
    config = LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=ADAPTED)
    # Evaluation mode turns dropout off: one pass needs none, and it is slow on a CPU.
    model = get_peft_model(AutoModelForSeq2SeqLM.from_pretrained(options.base), config).to(DEVICE).eval()
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimiser = torch.optim.AdamW(trained.values(), lr=LEARNING_RATE)
    schedule = get_linear_schedule_with_warmup(optimiser, 30, len(batches))
    if options.checkpoint.exists():
        state = torch.load(options.checkpoint)
        model.load_state_dict(state["weights"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        schedule.load_state_dict(state["schedule"])

    started = time.monotonic()
    for batch in batches[schedule.last_epoch :]:
        loss_on(batch, model, tokenizer).backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if schedule.last_epoch % 100 == 0 or schedule.last_epoch == len(batches):
            state = {"weights": trained, "optimiser": optimiser.state_dict(), "schedule": schedule.state_dict()}
            torch.save(state, options.checkpoint)
            losses, seconds = report(held_out, model, tokenizer), time.monotonic() - started
            print(f"step {schedule.last_epoch}/{len(batches)}, {seconds:.0f} s, held-out loss {losses}", flush=True)
    save_adapter(model.cpu(), options.output)
    options.checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
