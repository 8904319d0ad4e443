"""Train the writer's LoRA adapter.

    uv run --group training python training/train_writer.py SQUAD.jsonl.gz

SQUAD is SQuAD 1.1 with one paragraph a line: {"context", "qas": [{"question", "answers": [text]}]}.
An interrupted run resumes from its checkpoint.
"""

import argparse
import gzip
import json
import random
import re
import time
from pathlib import Path

import torch
from adapters import save_adapter
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, get_linear_schedule_with_warmup

from askmap.core.text import share, stems
from askmap.models.fetch import ADAPTER, DEFAULTS
from askmap.models.writer import writer_prompt

EXAMPLES = Path(__file__).parent.parent / "data" / "writer" / "passages"
RANK, ALPHA, BATCH, LEARNING_RATE = 8, 16, 8, 1.5e-3
Example = tuple[str, str]


def own_examples() -> list[Example]:
    passages = [json.loads(line) for path in sorted(EXAMPLES.glob("*.jsonl")) for line in path.read_text().splitlines()]
    return [
        (writer_prompt(passage["sentences"][item["sentence"]], item["answer"]), item["question"])
        for passage in passages
        for item in passage["questions"]
    ]


def squad_examples(path: Path) -> list[Example]:
    """Only the pairs whose question assumes nothing beyond its sentence, and keeps most of it."""
    examples = []
    with gzip.open(path, "rt") as lines:
        for paragraph in map(json.loads, lines):
            sentences = re.split(r"(?<=[a-z)][.]) (?=[A-Z])", paragraph["context"])
            for item in paragraph["qas"]:
                question, answer = item["question"].strip(), item["answers"][0]
                holders = [sentence for sentence in sentences if answer in sentence]
                if len(holders) != 1 or len(holders[0].split()) > 40:
                    continue
                rest = stems(holders[0]) - stems(answer)
                if (
                    re.fullmatch(r"(Wh|How)[^?]{30,}\w\?", question)
                    and not re.search(r"\b(this|these|he|she|they|it)\b|  ", question)
                    and stems(question) <= rest
                    and share(rest, stems(question)) >= 0.45
                ):
                    examples.append((writer_prompt(holders[0], answer), question))
    return examples


def in_batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Batches of like length, in random order."""
    ordered = sorted(examples, key=lambda example: len(example[0]) + rng.uniform(0, 25))
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    rng.shuffle(batches)
    return batches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("squad", type=Path)
    parser.add_argument("--output", type=Path, default=ADAPTER)
    parser.add_argument("--checkpoint", type=Path, default=Path("writer.checkpoint"))
    options = parser.parse_args()

    rng = random.Random(0)
    torch.manual_seed(0)
    own, squad = own_examples(), squad_examples(options.squad)
    print(f"{len(own)} model-written examples, {len(squad)} from SQuAD", flush=True)
    # The last pass has the project's examples alone, so that their style wins.
    batches = in_batches(own + squad, rng) + in_batches(own, rng)

    base = DEFAULTS["writer"].download()
    tokenizer = AutoTokenizer.from_pretrained(base)
    config = LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=["q", "v", "o", "wo"])
    # Evaluation mode turns dropout off: two passes need none, and it is slow on a CPU.
    model = get_peft_model(AutoModelForSeq2SeqLM.from_pretrained(base), config).eval()
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimiser = torch.optim.AdamW(trained.values(), lr=LEARNING_RATE)
    schedule = get_linear_schedule_with_warmup(optimiser, 15, len(batches))
    if options.checkpoint.exists():
        state = torch.load(options.checkpoint)
        model.load_state_dict(state["weights"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        schedule.load_state_dict(state["schedule"])

    started, losses = time.monotonic(), []
    for batch in batches[schedule.last_epoch :]:
        prompts, questions = map(list, zip(*batch, strict=True))
        labels = tokenizer(questions, padding=True, return_tensors="pt").input_ids
        labels[labels == tokenizer.pad_token_id] = -100
        loss = model(**tokenizer(prompts, padding=True, return_tensors="pt"), labels=labels).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if schedule.last_epoch % 25 == 0:
            state = {"weights": trained, "optimiser": optimiser.state_dict(), "schedule": schedule.state_dict()}
            torch.save(state, options.checkpoint)
            print(
                f"step {schedule.last_epoch}/{len(batches)} loss {sum(losses) / len(losses):.3f} "
                f"{time.monotonic() - started:.0f} s",
                flush=True,
            )
            losses.clear()
    save_adapter(model, options.output)
    options.checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
