"""Train the key picker: which phrase of a sentence a teacher would ask for, if any.

    uv run --group training python training/train_picker.py examples.json -o askmap/models/picker-adapter.safetensors

`picker_examples.py` makes the examples. Like `train_writer.py`, this uses a GPU if there is one, and needs no askmap.
"""

import argparse
import json
import random
from pathlib import Path

import torch
from adapters import DEVICE, save_adapter
from peft import LoraConfig, get_peft_model
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

RANK, BATCH, LEARNING_RATE, PASSES = 16, 32, 2e-3, 2
Example = tuple[str, str, tuple[int, int] | None]


def in_batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    ordered = sorted(examples, key=lambda example: len(example[0] + example[1]) + rng.uniform(0, 30))
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    rng.shuffle(batches)
    return batches


def logits_and_targets(batch: list[Example], model, head, tokenizer) -> tuple[torch.Tensor, torch.Tensor]:
    """As in SQuAD 2, the first token stands for "no key"."""
    titles, sentences, spans = zip(*batch, strict=True)
    inputs = tokenizer(list(titles), list(sentences), padding=True, return_tensors="pt").to(DEVICE)
    targets = [
        [inputs.char_to_token(row, place, sequence_index=1) for place in (span[0], span[1] - 1)] if span else [0, 0]
        for row, span in enumerate(spans)
    ]
    logits = head(model(**inputs).last_hidden_state).masked_fill(inputs.attention_mask[..., None] == 0, -1e4)
    return logits, torch.tensor(targets, device=DEVICE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("examples", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--base", default="sentence-transformers/all-MiniLM-L6-v2")
    options = parser.parse_args()

    rng = random.Random(0)
    torch.manual_seed(0)
    given = json.loads(options.examples.read_text())
    real = given["labelled"]
    rng.shuffle(real)
    held_out, examples = real[:300], given["written"] + real[300:]
    batches = [batch for _ in range(PASSES) for batch in in_batches(examples, rng)]
    tokenizer = AutoTokenizer.from_pretrained(options.base)
    config = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=r"encoder.*(query|key|value|dense)")
    # Evaluation mode turns dropout off, which is slow on a CPU.
    model = get_peft_model(AutoModel.from_pretrained(options.base, dtype=torch.float32), config).to(DEVICE).eval()
    head = torch.nn.Linear(model.config.hidden_size, 2).to(DEVICE)
    weights = [weight for weight in (*model.parameters(), *head.parameters()) if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=LEARNING_RATE)
    schedule = get_linear_schedule_with_warmup(optimiser, 50, len(batches))
    for step, batch in enumerate(batches, 1):
        torch.nn.functional.cross_entropy(*logits_and_targets(batch, model, head, tokenizer)).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if step % (len(batches) // PASSES) == 0:
            with torch.no_grad():
                logits, targets = logits_and_targets(held_out, model, head, tokenizer)
            worth, has_key = -logits.log_softmax(1)[:, 0].sum(1), targets[:, 0] > 0
            area = (worth[has_key][:, None] > worth[~has_key]).float().mean()
            exact = (logits[:, 1:].argmax(1) + 1 == targets).all(1)[has_key].float().mean()
            print(f"step {step}/{len(batches)}: held-out AUC {area:.2f}, exact keys {exact:.2f}", flush=True)
    save_adapter(model.cpu(), options.output, head.cpu())


if __name__ == "__main__":
    main()
