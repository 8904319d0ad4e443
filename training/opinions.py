"""Train a LoRA adapter and a head on the answerer's encoder, to say yes or no about a pair of texts."""

import argparse
import random
from pathlib import Path
from typing import NamedTuple

import torch
from adapters import DEVICE, area_under_curve, in_batches, load_adapter, save_adapter, train
from peft import LoraConfig, get_peft_model
from transformers import AutoModel, AutoTokenizer

from askmap.models.fetch import DEFAULTS
from askmap.models.judge import MAX_TOKENS

RANK, BATCH, LEARNING_RATE, HELD_OUT = 8, 16, 5e-4, 16
ADAPTED = r"encoder\.layer\.([4-9]|1[01])\..*(query|key|value|dense)"


class Example(NamedTuple):
    """A target is None where it is not known. The examples of a `group`, a digest, are held out together."""

    pair: tuple[str, str]
    targets: list[bool | None]
    group: str

    @property
    def is_held_out(self) -> bool:
        return int(self.group, 16) % HELD_OUT == 0


def parse_options(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("maps", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--start", type=Path, help="an adapter to go on from")
    parser.add_argument("--passes", type=int, default=2)
    return parser.parse_args()


def learn(given: list[Example], options: argparse.Namespace) -> None:
    rng = random.Random(0)
    torch.manual_seed(0)
    examples, held_out = ([item for item in given if item.is_held_out == side] for side in (False, True))
    print(f"{len(examples)} examples, and {len(held_out)} held out", flush=True)
    base = DEFAULTS["judge"].original()
    tokenizer, encoder = AutoTokenizer.from_pretrained(base), AutoModel.from_pretrained(base, add_pooling_layer=False)
    model = get_peft_model(encoder, LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=ADAPTED))
    head = torch.nn.Linear(model.config.hidden_size, len(given[0].targets))
    if options.start:
        load_adapter(model, options.start, head)

    def read(batch: list[Example]) -> tuple[torch.Tensor, torch.Tensor]:
        pairs = [example.pair for example in batch]
        inputs = tokenizer(pairs, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt").to(DEVICE)
        mask = inputs.attention_mask[..., None]
        logits = head((model(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1))
        targets = [[-1 if target is None else int(target) for target in example.targets] for example in batch]
        return logits, torch.tensor(targets, device=DEVICE)

    def loss_on(batch: list[Example]) -> torch.Tensor:
        logits, targets = read(batch)
        return torch.nn.functional.binary_cross_entropy_with_logits(logits[targets >= 0], targets[targets >= 0].float())

    def batched(items: list[Example]) -> list[list[Example]]:
        return in_batches(items, BATCH, lambda item: len(tokenizer(*item.pair).input_ids), rng)

    def report() -> str:
        logits, targets = (torch.cat(part).T for part in zip(*map(read, batched(held_out)), strict=True))
        areas = [area_under_curve(one[two >= 0], two[two >= 0] == 1) for one, two in zip(logits, targets, strict=True)]
        return f"AUC of each output: {areas}"

    batches = [batch for _ in range(options.passes) for batch in batched(examples)]
    both = torch.nn.ModuleList([model, head]).to(DEVICE)
    train(both, batches, loss_on, report, LEARNING_RATE, Path(f"{options.output.stem}.checkpoint"))
    save_adapter(model, options.output, head)
