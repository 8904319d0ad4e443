"""Train the LoRA adapter of the writer or of the guide, on a GPU if there is one.

    uv run --group training python training/train_writer.py examples.jsonl -o askmap/models/writer-adapter.safetensors

`writer_examples.py` and `guide_examples.py` make the examples. This script needs torch, transformers and peft, but
not askmap, so that it runs on a rented machine.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

import torch
from adapters import DEVICE, in_batches, load_adapter, save_adapter, train
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

RANK, BATCH, LEARNING_RATE, MAX_TOKENS = 8, 12, 7e-4, 256
AS_BATCH = {"padding": True, "truncation": True, "max_length": MAX_TOKENS, "return_tensors": "pt"}
# The lower half of the encoder is left as it is, which saves a fifth of the time.
ADAPTED = r"(decoder\.block\.\d+|encoder\.block\.([6-9]|1[01]))\..*\.(q|k|v|o|wi_0|wi_1|wo)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("examples", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--sets", nargs="+", default=[], metavar="SET=N", help="learn only from so many of these")
    parser.add_argument("--start", type=Path, help="an adapter to go on from")
    parser.add_argument("--fill", type=int, default=1, help="fill inputs to a multiple of this: 16 for the guide")
    parser.add_argument("--passes", type=int, default=1)
    parser.add_argument("--base", default="google/flan-t5-base")
    options = parser.parse_args()

    rng = random.Random(0)
    torch.manual_seed(0)
    examples, held_out = [], defaultdict(list)
    room = {name: int(most) for name, most in (item.split("=") for item in options.sets)}
    lines = options.examples.read_text().splitlines()
    for example in map(json.loads, rng.sample(lines, len(lines))):
        if room and not room.get(example["set"]):
            continue
        if room:
            room[example["set"]] -= 1
        (held_out[example["task"]] if example["held_out"] else examples).append(example)
    tokenizer = AutoTokenizer.from_pretrained(options.base)
    config = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=ADAPTED)
    model = get_peft_model(AutoModelForSeq2SeqLM.from_pretrained(options.base), config).to(DEVICE)
    if options.start:
        load_adapter(model, options.start)

    def read(batch: list[dict]) -> tuple[torch.Tensor, torch.Tensor]:
        inputs, targets = (
            tokenizer([item[side] for item in batch], pad_to_multiple_of=multiple, **AS_BATCH).to(DEVICE)
            for side, multiple in (("input", options.fill), ("target", 1))
        )
        lengths = inputs.attention_mask.sum(1, keepdim=True)
        places = torch.arange(inputs.input_ids.shape[1], device=DEVICE)
        inputs["attention_mask"] = (places < lengths + -lengths % options.fill).long()
        labels = targets.input_ids.masked_fill(targets.attention_mask == 0, -100)
        return model(**inputs, labels=labels, use_cache=False).logits.float(), labels

    def loss_on(batch: list[dict]) -> torch.Tensor:
        """The mean over examples, so that a verdict of one word counts as much as a question."""
        logits, labels = read(batch)
        losses = torch.nn.functional.cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none")
        return (losses.view_as(labels).sum(1) / (labels != -100).sum(1)).mean()

    def report() -> dict[str, float]:
        return {task: round(loss_on(items[:24]).item(), 3) for task, items in sorted(held_out.items())}

    def length(example: dict) -> int:
        return len(tokenizer.tokenize(example["input"]))

    # A batch of one task wastes less on padding its targets.
    tasks = [
        [item for item in examples if item["task"] == task] for task in sorted({item["task"] for item in examples})
    ]
    batches = []
    for _ in range(options.passes):
        found = [batch for items in tasks for batch in in_batches(items, BATCH, length, rng)]
        batches += rng.sample(found, len(found))
    train(model, batches, loss_on, report, LEARNING_RATE, Path("writer.checkpoint"))
    save_adapter(model, options.output)


if __name__ == "__main__":
    main()
