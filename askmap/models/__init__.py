"""The parser, the T5 writer, the BERT answerer and the embedder. Each library loads only when needed."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["ModelNames", "Models"]

if TYPE_CHECKING:
    from askmap.models.suite import ModelNames, Models
else:

    def __getattr__(name):
        # Late, so that the GPU benchmark can import the torch runtime where the suite's libraries are missing.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("askmap.models.suite"), name)
