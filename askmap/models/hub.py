"""The default models on Hugging Face, and downloading a model from there."""

import logging
from pathlib import Path
from typing import Literal

from askmap.core.errors import ModelError

log = logging.getLogger(__name__)

Job = Literal["writer", "answerer", "embedder", "labeller", "picker", "judge", "guide", "confirmer", "inferrer"]
WRITING: tuple[Job, ...] = ("writer", "guide")

FLAN = "google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
ROBERTA = "deepset/roberta-base-squad2", "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4"
MINILM = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
DEBERTA = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"

_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors", "pytorch_model*.bin"]
_A_DAY = 86_400


def adapter_of(job: Job) -> Path:
    return Path(__file__).with_name(f"{job}-adapter.safetensors")


def download(job: Job, name: str, commit: str | None) -> Path:
    """The folder in Hugging Face's cache with the model's original files."""
    from huggingface_hub import constants, snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    # A timeout of years, set to mean "never", overflows the HTTP client's wait for a connection.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _A_DAY)
    try:
        with disable_progress_bars():
            files = snapshot_download(name, revision=commit, dry_run=True, allow_patterns=_FILES)
        wanted = [file for file in files if "/" not in file.filename]
        if any(file.filename.endswith(".safetensors") for file in wanted):
            wanted = [file for file in wanted if not file.filename.endswith(".bin")]
        if size := sum(file.file_size or 0 for file in wanted if file.will_download):
            log.warning("Downloading the %s, %s (%d MB). This happens once.", job, name, size / 1e6)
        return Path(snapshot_download(name, revision=commit, allow_patterns=[file.filename for file in wanted]))
    except Exception as error:  # The hub, its HTTP client and its storage client share no base class.
        raise ModelError(
            f"Cannot download the {job} {name!r}: {str(error).strip().partition(chr(10))[0]} "
            "Check the name, the free disk space and the connection to huggingface.co, and run again."
        ) from error


def is_needed(file: Path) -> bool:
    return any(map(file.match, _FILES))


def cached(name: str, commit: str | None, files: list[str]) -> Path | None:
    """That folder, if it has all of these files. This needs no network."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(name, file, revision=commit) for file in files]
    return Path(str(found[0])).parent if found and all(isinstance(path, str) for path in found) else None
