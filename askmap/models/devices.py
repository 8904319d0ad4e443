"""Find the GPU, and the precision and batch size that suit it."""

import ctypes
import logging
import re
import sys
import warnings
from dataclasses import dataclass
from functools import cache
from typing import Literal

from askmap.core.errors import ModelError

log = logging.getLogger(__name__)

Device = Literal["auto", "cpu", "cuda"]
_LARGEST_SCALE = 32


class GpuError(ModelError):
    """The GPU cannot do what the CPU could."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Use --device cpu.")
        self.cause = cause

    def __reduce__(self) -> tuple[type[ModelError], tuple[str]]:
        # A Ray worker sends it back, and the remedy must not be added twice.
        return type(self), (self.cause,)


@dataclass(frozen=True)
class Placement:
    """Where and how torch runs a model. A batch is `scale` times as large as one for a core of a CPU."""

    device: str
    dtype: str
    scale: float = 1


def choose(device: Device) -> Placement | None:
    """None means the CPU."""
    if device == "cpu" or (device == "auto" and not has_gpu()):
        return None
    try:
        return find_gpu()
    except GpuError as error:
        give_up(device, error)
        return None


def give_up(device: Device, error: GpuError) -> None:
    """Only `auto` goes on without the GPU."""
    if device != "auto":
        raise error
    log.warning("%s Using the CPU.", error.cause)


@cache
def has_gpu() -> bool:
    """Asks NVIDIA's driver, since torch takes seconds to import."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    count = ctypes.c_int()
    return not driver.cuInit(0) and not driver.cuDeviceGetCount(ctypes.byref(count)) and count.value > 0


def find_gpu() -> Placement:
    if not has_gpu():
        raise GpuError("There is no CUDA device: no NVIDIA GPU and driver were found.")
    import torch

    if not torch.backends.cuda.is_built():
        raise GpuError("There is a GPU, but this torch was built without CUDA (pytorch.org has one with it).")
    try:
        # Only running a kernel shows that the driver is new enough, and that torch supports this GPU.
        with warnings.catch_warnings(action="ignore"):
            torch.ones(1, device="cuda").add(1).item()
    except RuntimeError as error:
        raise GpuError(f"torch cannot use the GPU: {first_line(error)}.") from error
    # Never fp16, in which T5 overflows.
    dtype = "bfloat16" if torch.cuda.is_bf16_supported(including_emulation=False) else "float32"
    # By all of its memory, not by what is free, so that the same command makes the same batches.
    gigabytes = torch.cuda.get_device_properties("cuda").total_memory / 2**30
    return Placement("cuda", dtype, min(2 * round(gigabytes), _LARGEST_SCALE))


def is_out_of_memory(error: RuntimeError) -> bool:
    """torch's allocator has an error class for it, but the driver and cuBLAS have only their words."""
    return bool(re.search("out of memory|_ALLOC_FAILED", str(error)))


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")
