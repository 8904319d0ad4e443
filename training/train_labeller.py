"""Train the role labeller: a LoRA adapter for the MiniLM encoder, and the head above it.

    uv run --group training python training/train_labeller.py TRAIN.jsonl.gz ROLESETS.jsonl.gz

TRAIN is the English Web Treebank with PropBank roles, one sentence a line: {"tokens", "props": [{"predicate",
"roleset", "args": [{"role", "head"}]}]}. ROLESETS is the PropBank 3.1 lexicon, one role set a line: {"id",
"aliases": [[word, class]], "roles": [{"n", "f"}]}. An interrupted run resumes from its checkpoint.
"""

import argparse
import gzip
import json
import random
import time
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import torch
from adapters import save_adapter
from peft import LoraConfig, get_peft_model
from safetensors.torch import save
from torch import nn
from torch.nn import functional
from transformers import AutoModel, get_linear_schedule_with_warmup

from askmap.core.parse import Parse
from askmap.models.batches import limit, read_tokenizer
from askmap.models.fetch import DEFAULTS
from askmap.models.labeller import HEAD, MAX_PIECES
from askmap.models.parser import DEFAULT_PARSER, Parser, locate_parser
from askmap.models.role_features import Vocabulary, first_pieces, lexical_key, pair_features, word_features
from askmap.models.role_head import RoleHead

RANK, WORD_SIZE, PAIR_SIZE, BATCH_PIECES, EPOCHS, LEARNING_RATE = 32, 320, 160, 448, 6, 2e-3


def read(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def make_lexicon(sentences: list[dict], parses: list[Parse], rolesets: list[dict]) -> dict[str, tuple[str, list[str]]]:
    """For each word: the roles of its first sense, and the senses that training saw, or else PropBank's first."""
    roles = {item["id"]: " ".join(role["n"] + role["f"] for role in item["roles"][:3]) for item in rolesets}
    senses: dict[str, list[str]] = {}
    for item in sorted(rolesets, key=lambda item: item["id"].rpartition(".")[2]):
        for word, word_class in item["aliases"]:
            senses.setdefault(f"{word}.{word_class}", [item["id"]])
    # The roles come from the lexicon alone, so that they say the same of seen and unseen words.
    lexicon = {key: (roles[first], [first]) for key, (first,) in senses.items()}
    seen = defaultdict(Counter)
    for sentence, parse in zip(sentences, parses, strict=True):
        for frame in sentence["props"]:
            seen[lexical_key(parse.words[frame["predicate"]])][frame["roleset"]] += 1
    return lexicon | {key: (lexicon.get(key, [None])[0], sorted(counts)) for key, counts in seen.items()}


def describe(sentence: dict, parse: Parse, lexicon: dict) -> dict:
    pairs = [
        (frame["predicate"], word.index, features, gold.get(word.index, "none"))
        for frame in sentence["props"]
        for gold in [{argument["head"]: argument["role"] for argument in frame["args"]}]
        for word, features in pair_features(parse.words[frame["predicate"]])
    ]
    return {"words": [word_features(word, lexicon) for word in parse.words], "pairs": pairs}


def common(names, least: int) -> list[str]:
    return [name for name, count in Counter(names).most_common() if count >= least and name]


def prepare(sentences: list[dict], rolesets: list[dict], tokenizer) -> tuple[list[dict], dict]:
    """The examples as tensors, and the tables that ship with the head."""
    parses = Parser(locate_parser(DEFAULT_PARSER)).parse_words([sentence["tokens"] for sentence in sentences])
    lexicon = make_lexicon(sentences, parses, rolesets)
    described = [describe(sentence, parse, lexicon) for sentence, parse in zip(sentences, parses, strict=True)]
    tables = {
        "word": common((name for item in described for row in item["words"] for name in row), 8),
        "pair": common((name for item in described for pair in item["pairs"] for name in pair[2]), 10),
        "roles": common((pair[3] for item in described for pair in item["pairs"]), 10),
        "senses": sorted({sense for _, senses in lexicon.values() if len(senses) > 1 for sense in senses}),
        "lexicon": lexicon,
    }
    word_numbers, pair_numbers = Vocabulary(tables["word"]), Vocabulary(tables["pair"])
    roles, senses = ({name: number for number, name in enumerate(tables[key])} for key in ("roles", "senses"))
    examples = []
    for sentence, parse, item in zip(sentences, parses, described, strict=True):
        if not item["pairs"]:
            continue
        encoding = tokenizer.encode(sentence["tokens"], is_pretokenized=True)
        frames = {frame["predicate"]: frame["roleset"] for frame in sentence["props"]}
        choices = {index: lexicon[lexical_key(parse.words[index])][1] for index in frames}
        examples.append(
            {
                "ids": torch.tensor(encoding.ids),
                "pieces": torch.tensor(first_pieces(encoding, parse)),
                "word_features": torch.from_numpy(word_numbers(item["words"])),
                "is_predicate": torch.tensor([float(word.index in frames) for word in parse.words]),
                "pairs": torch.tensor([pair[:2] for pair in item["pairs"]]),
                "pair_features": torch.from_numpy(pair_numbers([pair[2] for pair in item["pairs"]])),
                "roles": torch.tensor([roles.get(pair[3], 0) for pair in item["pairs"]]),
                "senses": [
                    (index, senses[sense], [senses[other] for other in choices[index]])
                    for index, sense in frames.items()
                    if len(choices[index]) > 1
                ],
            }
        )
    return examples, tables


def make_layers(tables: dict, state_size: int) -> nn.ModuleDict:
    layers = nn.ModuleDict(
        {
            "word": nn.Linear(state_size, WORD_SIZE),
            "word_features": nn.Embedding(len(tables["word"]) + 1, WORD_SIZE),
            "is_predicate": nn.Linear(WORD_SIZE, 1),
            "meaning": nn.Linear(WORD_SIZE, 64),
            "sense": nn.Linear(64, len(tables["senses"])),
            **{name: nn.Linear(WORD_SIZE, PAIR_SIZE) for name in ("predicate", "argument", "query", "key")},
            "pair_features": nn.Embedding(len(tables["pair"]) + 1, PAIR_SIZE),
            "hidden": nn.Linear(PAIR_SIZE, PAIR_SIZE),
            "role": nn.Linear(PAIR_SIZE, len(tables["roles"])),
        }
    )
    for name in ("word_features", "pair_features"):
        nn.init.normal_(layers[name].weight, std=0.05)
    return layers


def in_batches(examples: list[dict], rng: random.Random) -> list[list[dict]]:
    batches: list[list[dict]] = [[]]
    for example in sorted(examples, key=lambda example: len(example["ids"]) + rng.uniform(0, 2)):
        if (len(batches[-1]) + 1) * len(example["ids"]) > BATCH_PIECES:
            batches.append([])
        batches[-1].append(example)
    rng.shuffle(batches)
    return batches


def loss_of(batch: list[dict], encoder, head: RoleHead) -> torch.Tensor:
    def joined(name: str) -> torch.Tensor:
        return torch.cat([example[name] for example in batch])

    def thinned(features: torch.Tensor) -> torch.Tensor:
        # Hiding features now and then makes the model ready for unseen words and wrong parses.
        return features * (torch.rand(features.shape) > 0.12)

    ids = nn.utils.rnn.pad_sequence([example["ids"] for example in batch], batch_first=True)
    with torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        states = encoder(input_ids=ids, attention_mask=ids > 0).last_hidden_state.float()
    counts = torch.tensor([len(example["pieces"]) for example in batch])
    starts = (counts.cumsum(0) - counts).tolist()
    rows = torch.arange(len(batch)).repeat_interleave(counts)
    words = head.words(states[rows, joined("pieces")], thinned(joined("word_features")))
    pairs = torch.cat([example["pairs"] + start for example, start in zip(batch, starts, strict=True)])
    scores = head.roles(words, pairs[:, 0], pairs[:, 1], thinned(joined("pair_features")))
    loss = functional.cross_entropy(scores, joined("roles"), reduction="sum")
    loss += 0.5 * functional.binary_cross_entropy_with_logits(
        head.is_predicate(words), joined("is_predicate"), reduction="sum"
    )
    senses = [
        (start + index, *rest) for item, start in zip(batch, starts, strict=True) for index, *rest in item["senses"]
    ]
    if senses:
        scores = head.senses(words[[index for index, _, _ in senses]])
        allowed = torch.full(scores.shape, -torch.inf)
        for row, (_, _, choices) in enumerate(senses):
            allowed[row, choices] = 0
        gold = torch.tensor([sense for _, sense, _ in senses])
        loss += 0.5 * functional.cross_entropy(scores + allowed, gold, reduction="sum")
    return loss / BATCH_PIECES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("train", type=Path)
    parser.add_argument("rolesets", type=Path)
    parser.add_argument("--checkpoint", type=Path, default=Path("labeller.checkpoint"))
    options = parser.parse_args()

    rng = random.Random(0)
    torch.manual_seed(0)
    base = DEFAULTS["labeller"].original()
    examples, tables = prepare(read(options.train), read(options.rolesets), limit(read_tokenizer(base), MAX_PIECES))
    batches = [batch for _ in range(EPOCHS) for batch in in_batches(examples, rng)]
    config = LoraConfig(r=RANK, lora_alpha=RANK, target_modules=["query", "key", "value", "dense"])
    # Evaluation mode turns the encoder's dropout off, which is slow on a CPU.
    encoder = get_peft_model(AutoModel.from_pretrained(base, add_pooling_layer=False), config).eval()
    layers = make_layers(tables, encoder.config.hidden_size)
    head = RoleHead(dict(layers.named_parameters()), nn.Dropout(0.2))
    trained = nn.ParameterList(
        weight for weight in (*encoder.parameters(), *layers.parameters()) if weight.requires_grad
    )
    optimiser = torch.optim.AdamW(trained, lr=LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, 150, len(batches))
    parts = {"weights": trained, "optimiser": optimiser, "schedule": schedule}
    if options.checkpoint.exists():
        for name, state in torch.load(options.checkpoint).items():
            parts[name].load_state_dict(state)

    started, losses = time.monotonic(), []
    for batch in batches[schedule.last_epoch :]:
        loss = loss_of(batch, encoder, head)
        loss.backward()
        nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if schedule.last_epoch % 200 == 0:
            torch.save({name: part.state_dict() for name, part in parts.items()}, options.checkpoint)
            seconds, mean = time.monotonic() - started, sum(losses) / len(losses)
            print(f"step {schedule.last_epoch}/{len(batches)} loss {mean:.4f} {seconds:.0f} s", flush=True)
            losses.clear()
    save_adapter(encoder, DEFAULTS["labeller"].adapter)
    weights = {name: weight.detach().half() for name, weight in head.weights.items()}
    packed = torch.frombuffer(bytearray(zlib.compress(json.dumps(tables).encode(), 9)), dtype=torch.uint8)
    HEAD.write_bytes(save(weights | {"tables": packed}))
    options.checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
