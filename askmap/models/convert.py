"""Convert a transformers model to CTranslate2 int8. Run as `python -m ... JOB SOURCE TARGET [ADAPTER]`."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from ctranslate2.converters import TransformersConverter
from safetensors.numpy import load_file
from transformers import AutoModelForQuestionAnswering, AutoTokenizer


def merge_adapter(model: Any, adapter: Path) -> None:
    """Add each low-rank update to its weight. The LoRA scale is folded into B, and int8 factors have `steps`."""
    weights = load_file(adapter)
    for name in {key.rpartition(".")[0] for key in weights if key.endswith(".A")}:
        update = weights[f"{name}.B"].astype(np.float32) @ weights[f"{name}.A"].astype(np.float32)
        update *= np.prod(weights.get(f"{name}.steps", 1), dtype=np.float32)
        model.get_submodule(name).weight.data += torch.from_numpy(update)


def convert(job: str, source: str, target: Path, adapter: Path | None) -> None:
    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, model_class: Any, path: str, **options: Any) -> Any:
            model = super().load_model(model_class, path, **options)
            if adapter:
                merge_adapter(model, adapter)
            return model

    Converter(source).convert(str(target), quantization="int8", force=True)
    AutoTokenizer.from_pretrained(source).backend_tokenizer.save(str(target / "tokenizer.json"))
    if job == "answerer":
        # CTranslate2 keeps the encoder alone, so the span head is applied afterwards.
        model, report = AutoModelForQuestionAnswering.from_pretrained(source, output_loading_info=True)
        if any("qa_outputs" in key for key in report["missing_keys"]):
            sys.exit("it was not trained to answer questions")
        head = model.qa_outputs
        np.savez(target / "span-head.npz", weight=head.weight.detach().numpy(), bias=head.bias.detach().numpy())
    if job in ("picker", "judge", "confirmer") and adapter:
        weights = load_file(adapter)
        np.savez(target / "span-head.npz", weight=weights["head.weight"], bias=weights["head.bias"])


if __name__ == "__main__":
    convert(sys.argv[1], sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]) if sys.argv[4:] else None)
