"""Run a model through torch and transformers, in batches that shrink when the device's memory runs out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.attention import SDPBackend, sdpa_kernel

from askmap.core.errors import ModelError
from askmap.models import torch_search, torch_thrift, weights
from askmap.models.batches import group
from askmap.models.devices import GpuError, Placement, first_line, is_out_of_memory
from askmap.models.hub import Job
from askmap.models.network import Finished, Hypothesis, Network, Work

# cuDNN's attention is left out: it plans anew for every shape, and no two batches or steps have the same.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
# A batch that is not mixed is filled up, so a large one would be mostly filling.
_FILLED_SCALE = 1 / 4


class TorchNetwork(Network):
    def __init__(self, job: Job, source: Path, adapter: Path | None, placement: Placement) -> None:
        self._job, self._scale = job, placement.scale
        try:
            model = weights.read_model(job, source, adapter)
            self.tokenizer, self.head = weights.read_tokenizer(source), weights.read_head(job, source, adapter)
        except Exception as error:  # transformers and the libraries that read its files share no base class.
            raise ModelError(
                f"Cannot load the {job} from {source}: {first_line(error)}. "
                "Check that it is a transformers model for this job."
            ) from error
        try:
            cast = torch_thrift.cast_inferrer if job == "inferrer" else torch.nn.Module.to
            self.model = cast(model, getattr(torch, placement.dtype)).to(placement.device)
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
            raise GpuError(f"The GPU has too little free memory to load the {job}.") from error

    def _batches[Output](
        self, encodings: Sequence[Any], work: Work[Output], batch_tokens: int, mixed: bool
    ) -> Finished[Output]:
        left = set(range(len(encodings)))
        while left:
            full = batch_tokens * (1 if mixed else _FILLED_SCALE)
            size = int(full * self._scale)
            # The longest first, so that a size which does not fit shows at once.
            for batch in reversed(group(encodings, sorted(left), size, mixed=mixed)):
                inputs = [encodings[index] for index in batch]
                if not mixed:
                    # Kernels are chosen by shape and round differently, so each length always has the same shape.
                    inputs += inputs[-1:] * (size // len(inputs[-1]) - len(inputs))
                if (results := _attempt(work, inputs)) is None:
                    if len(inputs) == 1:
                        raise GpuError(f"The GPU has too little free memory to run the {self._job}.")
                    self._scale = len(inputs) * len(inputs[-1]) / 2 / full
                    torch.cuda.empty_cache()
                    break
                left.difference_update(batch)
                yield batch, results[: len(batch)]

    def states(self, encodings: list[Any]) -> NDArray[np.float32]:
        with self._reading(encodings) as inputs:
            return np.asarray(self.model(**inputs).last_hidden_state.cpu().float())

    def classify(self, encodings: list[Any]) -> list[dict[str, float]]:
        """Of a classifier: for each input, the logit of each label."""
        with self._reading(encodings) as inputs:
            rows = self.model(**inputs).logits.tolist()
        return [{label: row[column] for label, column in self.model.config.label2id.items()} for row in rows]

    def search(self, encodings: list[Any], *, beams: int, max_tokens: int) -> list[list[Hypothesis]]:
        with self._reading(encodings) as inputs:
            return torch_search.search(self.model, inputs, beams=beams, max_tokens=max_tokens)

    @contextmanager
    def _reading(self, encodings: list[Any]) -> Iterator[dict[str, Any]]:
        """The model's inputs. The mask goes by length, since the guide must attend to its own filling."""
        config, lengths = self.model.config, np.array([len(encoding) for encoding in encodings])
        mask = np.arange(lengths.max()) < lengths[:, None]
        arrays = {"attention_mask": mask.astype(np.int64)}
        arrays["input_ids"] = np.full(mask.shape, config.pad_token_id or 0, np.int64)
        arrays["input_ids"][mask] = np.concatenate([encoding.ids for encoding in encodings])
        if getattr(config, "type_vocab_size", 0) > 1:
            arrays["token_type_ids"] = np.zeros(mask.shape, np.int64)
            arrays["token_type_ids"][mask] = np.concatenate([encoding.type_ids for encoding in encodings])
        with torch.inference_mode(), sdpa_kernel(_ATTENTION):
            yield {name: torch.from_numpy(array).to(self.model.device) for name, array in arrays.items()}


def _attempt[Output](work: Work[Output], inputs: list[Any]) -> list[Output] | None:
    """None if memory runs out. The error must be gone before the next try, as its traceback holds the tensors."""
    try:
        return work(inputs)
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        return None
