"""Train the judge: a LoRA adapter and a head on the answerer's encoder.

    uv run --group training python training/train_judge.py MAP... -o askmap/models/judge-adapter.safetensors

`labelled.py` says which maps. The head's outputs are whether the question is usable, and its key right.
"""

import argparse
import random
from pathlib import Path

import torch
from adapters import DEVICE, area_under_curve, in_batches, load_adapter, save_adapter, train
from labelled import Labelled, labelled
from peft import LoraConfig, get_peft_model
from transformers import AutoModel, AutoTokenizer

from askmap.core.ids import digest
from askmap.models.fetch import DEFAULTS
from askmap.models.judge import MAX_TOKENS

RANK, BATCH, LEARNING_RATE, HELD_OUT = 8, 16, 5e-4, 16
ADAPTED = r"encoder\.layer\.([4-9]|1[01])\..*(query|key|value|dense)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("maps", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--start", type=Path, help="an adapter to go on from")
    parser.add_argument("--passes", type=int, default=2)
    options = parser.parse_args()

    rng = random.Random(0)
    torch.manual_seed(0)
    examples, held_out = [], []
    for item in (item for item in labelled(options.maps) if item.draft.is_judged and not item.draft.question.choices):
        (examples if int(digest(item.draft.plan.topics), 16) % HELD_OUT else held_out).append(item)
    print(f"{len(examples)} examples, and {len(held_out)} held out", flush=True)
    base = DEFAULTS["judge"].download()
    tokenizer, encoder = AutoTokenizer.from_pretrained(base), AutoModel.from_pretrained(base, add_pooling_layer=False)
    model = get_peft_model(encoder, LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=ADAPTED))
    head = torch.nn.Linear(model.config.hidden_size, 2)
    if options.start:
        load_adapter(model, options.start, head)

    def read(batch: list[Labelled]) -> tuple[torch.Tensor, torch.Tensor]:
        pairs = [example.judged for example in batch]
        inputs = tokenizer(pairs, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt").to(DEVICE)
        mask = inputs.attention_mask[..., None]
        logits = head((model(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1))
        return logits, torch.tensor([[example.usable, not example.wrong_key] for example in batch], device=DEVICE)

    def loss_on(batch: list[Labelled]) -> torch.Tensor:
        logits, targets = read(batch)
        return torch.nn.functional.binary_cross_entropy_with_logits(logits, targets.float())

    def batched(items: list[Labelled]) -> list[list[Labelled]]:
        return in_batches(items, BATCH, lambda item: len(tokenizer(*item.judged).input_ids), rng)

    def report() -> str:
        logits, targets = (torch.cat(part) for part in zip(*map(read, batched(held_out)), strict=True))
        return f"AUC of usable, of right: {list(map(area_under_curve, logits.T, targets.T, strict=True))}"

    batches = [batch for _ in range(options.passes) for batch in batched(examples)]
    both = torch.nn.ModuleList([model, head]).to(DEVICE)
    train(both, batches, loss_on, report, LEARNING_RATE, Path("judge.checkpoint"))
    save_adapter(model, options.output, head)


if __name__ == "__main__":
    main()
