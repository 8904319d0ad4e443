"""Train a LoRA adapter, and save it in the form that `askmap.models.weights` merges."""

import random
import time
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from transformers import get_linear_schedule_with_warmup

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_REPORTS = 8


def in_batches(examples: list, size: int, length: Callable[..., int], rng: random.Random) -> list[list]:
    """Batches of like length, in random order."""
    ordered = sorted(examples, key=lambda example: length(example) * rng.uniform(0.95, 1.05))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def train(
    model: torch.nn.Module, batches: list[list], loss_on: Callable, report: Callable, rate: float, checkpoint: Path
) -> None:
    """Prints `report()` now and then. An interrupted run resumes from its checkpoint."""
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    optimiser = torch.optim.AdamW(trained.values(), lr=rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 25, len(batches))
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["weights"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        schedule.load_state_dict(state["schedule"])
    started = time.monotonic()
    for batch in batches[schedule.last_epoch :]:
        # Dropout is too slow on a CPU to earn its time.
        model.train(DEVICE == "cuda")
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            loss = loss_on(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        if (len(batches) - schedule.last_epoch) % max(1, len(batches) // _REPORTS) == 0:
            state = {"weights": trained, "optimiser": optimiser.state_dict(), "schedule": schedule.state_dict()}
            torch.save(state, checkpoint)
            model.eval()
            with torch.no_grad():
                progress = f"step {schedule.last_epoch}/{len(batches)}, {time.monotonic() - started:.0f} s"
                print(f"{progress}, held out: {report()}", flush=True)
    checkpoint.unlink()


def area_under_curve(scores: torch.Tensor, truth: torch.Tensor) -> float:
    return round((scores[truth][:, None] > scores[~truth]).float().mean().item(), 3)


def save_adapter(model, path: Path, head=None) -> None:
    """In int8, which the merged weights are rounded to anyway. `steps` has the size of a step of A and of B."""
    weights = {f"head.{name}": weight.detach().cpu() for name, weight in head.named_parameters()} if head else {}
    for name, module in model.base_model.model.named_modules():
        if hasattr(module, "lora_A"):
            factors = module.lora_A["default"].weight, module.lora_B["default"].weight * module.scaling["default"]
            steps = torch.stack([factor.detach().abs().max().clamp(min=1e-9) / 127 for factor in factors])
            for part, factor, step in zip("AB", factors, steps, strict=True):
                weights[f"{name}.{part}"] = (factor.detach() / step).round().to("cpu", torch.int8)
            weights[f"{name}.steps"] = steps.cpu()
    path.write_bytes(save(weights))


def load_adapter(model, path: Path, head=None) -> None:
    weights = load_file(path)
    if head:
        head.load_state_dict({name: weights[f"head.{name}"] for name in head.state_dict()})
    for name, module in model.base_model.model.named_modules():
        if f"{name}.A" in weights:
            a, b = weights.get(f"{name}.steps", (1, 1))
            module.lora_A["default"].weight.data.copy_(weights[f"{name}.A"].float() * a)
            module.lora_B["default"].weight.data.copy_(weights[f"{name}.B"].float() * b / module.scaling["default"])
