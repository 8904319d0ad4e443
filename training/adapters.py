"""Save a LoRA adapter in the form that `askmap.models.convert` merges."""

from pathlib import Path

import torch
from safetensors.torch import save

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def save_adapter(model, path: Path, head=None) -> None:
    weights = {f"head.{name}": weight.detach() for name, weight in head.named_parameters()} if head else {}
    for name, module in model.base_model.model.named_modules():
        if hasattr(module, "lora_A"):
            weights[f"{name}.A"] = module.lora_A["default"].weight.detach().half()
            weights[f"{name}.B"] = (module.lora_B["default"].weight.detach() * module.scaling["default"]).half()
    path.write_bytes(save(weights))
