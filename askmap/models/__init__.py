"""The parser, the T5 writer, the BERT answerer and the embedder. Each library loads only when needed."""

from typing import TYPE_CHECKING

from askmap.core.lazy import on_first_use

if TYPE_CHECKING:
    from askmap.models.suite import ModelNames, Models
else:
    __getattr__ = on_first_use(__name__)

__all__ = ["ModelNames", "Models"]
