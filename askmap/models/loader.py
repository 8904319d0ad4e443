"""Load each model on first use, on the device that was asked for, and keep each runtime's outputs apart."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, cast

from askmap.core.cache import Cache
from askmap.core.errors import ModelError
from askmap.models import devices
from askmap.models.devices import Device, GpuError, Placement
from askmap.models.fetch import DEFAULTS, Checkpoint
from askmap.models.hub import Job
from askmap.models.int8_network import Int8Network
from askmap.models.network import Network

# For the inferrer, since CTranslate2 lacks DeBERTa's attention.
_TORCH_ON_CPU = Placement("cpu", "float32")


class Loader:
    def __init__(self, device: Device, chosen: Mapping[Job, Checkpoint]) -> None:
        self._device, self._chosen = device, chosen
        self._loaded: dict[Job, object] = {}
        self._loading = threading.Lock()

    @cached_property
    def gpu(self) -> Placement | None:
        return devices.choose(self._device)

    def checkpoint(self, job: Job) -> Checkpoint:
        return self._chosen.get(job) or DEFAULTS[job]

    def load[Model](self, job: Job, kind: Callable[[Any], Model]) -> Model:
        with self._loading:
            if job not in self._loaded:
                self._loaded[job] = kind(self._network(self.checkpoint(job)))
            return cast(Model, self._loaded[job])

    def through[Item: (str, tuple[str, str])](
        self, cache: Cache, revision: str, items: Sequence[Item], compute: Callable[[list[Item]], Sequence[Any]]
    ) -> list[Any]:
        """`Cache.through`. If the GPU fails under `auto`, the CPU does this work and all that follows."""
        if gpu := self.gpu:
            try:
                return cache.through(f"{revision} torch {gpu.dtype}", items, compute)
            except GpuError as error:
                devices.give_up(self._device, error)
            with self._loading:
                self.gpu, self._loaded = None, {}
        return cache.through(revision, items, compute)

    def _network(self, checkpoint: Checkpoint) -> Network:
        if not self.gpu and checkpoint.job != "inferrer":
            return Int8Network(checkpoint.job, checkpoint.converted())
        try:
            source = checkpoint.original()
        except ModelError as error:
            if not checkpoint.is_converted:
                raise
            raise GpuError(f"The GPU needs the {checkpoint.job}'s original files, and cannot fetch them.") from error
        from askmap.models.torch_network import TorchNetwork

        return TorchNetwork(checkpoint.job, source, checkpoint.adapter, self.gpu or _TORCH_ON_CPU)
