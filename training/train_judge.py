"""Train the judge: a LoRA adapter and a head on the answerer's encoder.

    uv run --group training python training/train_judge.py MAP... -o askmap/models/judge-adapter.safetensors

`labelled.py` says which maps. The head's second output, whether the key is right, only helps it to learn.
"""

import argparse
import random
from pathlib import Path

import torch
from adapters import save_adapter
from labelled import Labelled, labelled
from peft import LoraConfig, get_peft_model
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from askmap.models.fetch import DEFAULTS
from askmap.models.judge import MAX_TOKENS

RANK, BATCH, LEARNING_RATE, PASSES = 8, 16, 7e-4, 3
ADAPTED = r"encoder\.layer\.([4-9]|1[01])\..*(query|key|value|dense)"


def in_batches(examples: list[Labelled], rng: random.Random) -> list[list[Labelled]]:
    ordered = sorted(examples, key=lambda example: len("".join(example.judged)) + rng.uniform(0, 25))
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    rng.shuffle(batches)
    return batches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("maps", type=Path, nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True)
    options = parser.parse_args()

    rng = random.Random(0)
    torch.manual_seed(0)
    examples = [item for item in labelled(options.maps) if item.draft.is_judged or item.draft.question.kind == "prompt"]
    batches = [batch for _ in range(PASSES) for batch in in_batches(examples, rng)]
    base = DEFAULTS["judge"].download()
    tokenizer, encoder = AutoTokenizer.from_pretrained(base), AutoModel.from_pretrained(base, add_pooling_layer=False)
    model = get_peft_model(encoder, LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=ADAPTED)).eval()
    head = torch.nn.Linear(model.config.hidden_size, 2)
    weights = [weight for weight in (*model.parameters(), *head.parameters()) if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=LEARNING_RATE)
    schedule = get_linear_schedule_with_warmup(optimiser, 20, len(batches))
    for step, batch in enumerate(batches, 1):
        pairs = [example.judged for example in batch]
        inputs = tokenizer(pairs, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        mask = inputs.attention_mask[..., None]
        logits = head((model(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1))
        targets = torch.tensor([[example.usable, not example.wrong_key] for example in batch]).float()
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, targets, torch.tensor([1, 0.5]))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        print(f"step {step}/{len(batches)}, loss {loss:.2f}", end="\r", flush=True)
    save_adapter(model, options.output, head)


if __name__ == "__main__":
    main()
