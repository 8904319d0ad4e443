"""The parser, the T5 writer, the BERT answerer and the embedder. Each library loads only when needed."""

from askmap.models.suite import ModelNames, Models

__all__ = ["ModelNames", "Models"]
