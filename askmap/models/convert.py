"""Convert a transformers model to CTranslate2 int8. Run as `python -m ... JOB SOURCE TARGET [ADAPTER]`."""

import sys
from pathlib import Path
from typing import Any, cast

import numpy as np
from ctranslate2.converters import TransformersConverter

from askmap.core.errors import ModelError
from askmap.models.hub import Job
from askmap.models.int8_network import HEAD_FILE
from askmap.models.weights import merge_adapter, read_head, read_tokenizer


def convert(job: Job, source: Path, target: Path, adapter: Path | None) -> None:
    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, model_class: Any, path: str, **options: Any) -> Any:
            model = super().load_model(model_class, path, **options)
            if adapter:
                merge_adapter(model, adapter)
            return model

    Converter(str(source)).convert(str(target), quantization="int8", force=True)
    read_tokenizer(source).save(str(target / "tokenizer.json"))
    if head := read_head(job, source, adapter):
        np.savez(target / HEAD_FILE, weight=head[0], bias=head[1])


if __name__ == "__main__":
    job, source, target, *adapter = sys.argv[1:]
    try:
        convert(cast(Job, job), Path(source), Path(target), Path(*adapter) if adapter else None)
    except ModelError as error:
        sys.exit(str(error))
