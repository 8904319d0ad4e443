"""Read a model's original files with its adapter and head, for conversion and for torch alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors.numpy import load_file
from transformers.utils import logging

from askmap.core.errors import ModelError
from askmap.models.hub import WRITING, Job
from askmap.models.network import Head


def merge_adapter(model: Any, adapter: Path) -> None:
    """Add each low-rank update to its weight. The LoRA scale is folded into B, and int8 factors have `steps`."""
    weights = load_file(adapter)
    for name in {key.rpartition(".")[0] for key in weights if key.endswith(".A")}:
        update = weights[f"{name}.B"].astype(np.float32) @ weights[f"{name}.A"].astype(np.float32)
        update *= np.prod(weights.get(f"{name}.steps", 1), dtype=np.float32)
        model.get_submodule(name).weight.data += torch.from_numpy(update)


def read_model(job: Job, source: Path, adapter: Path | None) -> Any:
    """In the precision of its files, so that the adapter is merged before anything is rounded."""
    kind = "ForSeq2SeqLM" if job in WRITING else "ForSequenceClassification" if job == "inferrer" else ""
    with _quiet():
        model = getattr(transformers, f"AutoModel{kind}").from_pretrained(source, dtype="auto")
    if adapter:
        merge_adapter(model, adapter)
    if job in WRITING:
        # A model may bring penalties or sampling of its own, which CTranslate2 ignores.
        tokens = ("decoder_start_token_id", "eos_token_id", "pad_token_id")
        own = model.generation_config
        model.generation_config = transformers.GenerationConfig(**{name: getattr(own, name) for name in tokens})
    return model


def read_tokenizer(source: Path) -> Any:
    with _quiet():
        return transformers.AutoTokenizer.from_pretrained(source).backend_tokenizer


def read_head(job: Job, source: Path, adapter: Path | None) -> Head | None:
    """CTranslate2 keeps the encoder alone, so on every device a head is applied afterwards."""
    if job == "answerer":
        with _quiet():
            model, report = transformers.AutoModelForQuestionAnswering.from_pretrained(source, output_loading_info=True)
        if any("qa_outputs" in key for key in report["missing_keys"]):
            raise ModelError("it was not trained to answer questions")
        head = model.qa_outputs.float()
        return head.weight.detach().numpy().copy(), head.bias.detach().numpy().copy()
    if job in ("picker", "judge", "confirmer") and adapter:
        weights = load_file(adapter)
        return weights["head.weight"], weights["head.bias"]
    return None


@contextmanager
def _quiet() -> Iterator[None]:
    """transformers draws a bar, and lists the layers that a job leaves out. A caller's own settings are put back."""
    verbosity, hook = logging.get_verbosity(), logging.set_tqdm_hook(_no_bar)
    logging.set_verbosity_error()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        logging.set_tqdm_hook(hook)


def _no_bar(bar: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
    return bar(*arguments, **options | {"disable": True})
