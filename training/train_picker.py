"""Train the key picker: which name and which explanation in a sentence a teacher would ask for, if any.

    uv run --group training python training/train_picker.py examples.json -o askmap/models/picker-adapter.safetensors

`picker_examples.py` makes the examples. Like `train_writer.py`, this uses a GPU if there is one, and needs no askmap.
"""

import argparse
import json
import random
from pathlib import Path

import torch
from adapters import DEVICE, area_under_curve, in_batches, save_adapter, train
from peft import LoraConfig, get_peft_model
from transformers import AutoModel, AutoTokenizer

RANK, BATCH, LEARNING_RATE, PASSES, HELD_OUT = 20, 32, 2e-3, 2, 600
KEYS, UNKNOWN = 2, -100


def target(inputs, row: int, span: list[int] | None) -> list[int]:
    """As in SQuAD 2, the first token stands for "no key", which is an empty span. None is not labelled."""
    if not span:
        return [UNKNOWN if span is None else 0] * 2
    return [inputs.char_to_token(row, place, sequence_index=1) for place in (span[0], span[1] - 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("examples", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--base", default="sentence-transformers/all-MiniLM-L6-v2")
    options = parser.parse_args()

    rng = random.Random(0)
    torch.manual_seed(0)
    given = json.loads(options.examples.read_text())
    rng.shuffle(given["books"])
    held_out, examples = given["books"][:HELD_OUT], given["passages"] + given["books"][HELD_OUT:]
    batches = [batch for _ in range(PASSES) for batch in in_batches(examples, BATCH, lambda item: len(item[1]), rng)]
    tokenizer = AutoTokenizer.from_pretrained(options.base)
    config = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=r"encoder.*(query|key|value|dense)")
    model = get_peft_model(AutoModel.from_pretrained(options.base, dtype=torch.float32), config)
    head = torch.nn.Linear(model.config.hidden_size, 2 * KEYS)

    def read(batch: list) -> tuple[torch.Tensor, torch.Tensor]:
        titles, sentences, keys = zip(*batch, strict=True)
        inputs = tokenizer(list(titles), list(sentences), padding=True, return_tensors="pt").to(DEVICE)
        targets = [[place for span in spans for place in target(inputs, row, span)] for row, spans in enumerate(keys)]
        logits = head(model(**inputs).last_hidden_state).masked_fill(inputs.attention_mask[..., None] == 0, -1e4)
        return logits, torch.tensor(targets, device=DEVICE)

    def report() -> list[str]:
        found = []
        for logits, targets in zip(*(part.split(2, dim=-1) for part in read(held_out)), strict=True):
            worth, has_key = -logits.log_softmax(1)[:, 0].sum(1), targets[:, 0] > 0
            exact = (logits[:, 1:].argmax(1) + 1 == targets).all(1)[has_key].float().mean()
            found.append(f"AUC {area_under_curve(worth, has_key)}, exact keys {exact:.2f}")
        return found

    def loss_on(batch: list) -> torch.Tensor:
        return torch.nn.functional.cross_entropy(*read(batch), ignore_index=UNKNOWN)

    both = torch.nn.ModuleList([model, head]).to(DEVICE)
    train(both, batches, loss_on, report, LEARNING_RATE, Path("picker.checkpoint"))
    save_adapter(model, options.output, head)


if __name__ == "__main__":
    main()
