"""Save a LoRA adapter in the form that `askmap.models.convert` merges."""

from pathlib import Path

from safetensors.torch import save


def save_adapter(model, path: Path) -> None:
    weights = {}
    for name, module in model.base_model.model.named_modules():
        if hasattr(module, "lora_A"):
            weights[f"{name}.A"] = module.lora_A["default"].weight.detach().half()
            weights[f"{name}.B"] = (module.lora_B["default"].weight.detach() * module.scaling["default"]).half()
    path.write_bytes(save(weights))
