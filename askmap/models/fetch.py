"""Fetch a transformers model and have it converted to CTranslate2, once."""

import hashlib
import logging
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from askmap.core.errors import ModelError
from askmap.core.ids import digest
from askmap.models.folders import ensure_folder
from askmap.models.inferrer import FILES as INFERRER_FILES

log = logging.getLogger(__name__)

Job = Literal["writer", "answerer", "embedder", "labeller", "picker", "judge", "guide", "confirmer", "inferrer"]
_A_DAY = 86_400
ADAPTER = Path(__file__).with_name("writer-adapter.safetensors")


@dataclass(frozen=True)
class Checkpoint:
    """A model by its Hugging Face name or its folder."""

    job: Job
    name: str
    commit: str | None = None
    adapter: Path | None = None

    @cached_property
    def revision(self) -> str:
        """Changes whenever the weights do."""
        parts: list[object] = [self.name, self.commit]
        if self.adapter:
            parts.append(hashlib.sha256(self.adapter.read_bytes()).hexdigest())
        if Path(self.name).is_dir():
            parts += [(file.resolve(), file.stat().st_mtime_ns) for file in sorted(Path(self.name).iterdir())]
        label = re.sub(r"\W+", "-", Path(self.name).name)
        return f"{self.job}-{label}-{digest(*parts)}"

    def download(self) -> Path:
        """The folder with the model's original files."""
        from huggingface_hub import constants, snapshot_download
        from huggingface_hub.utils.tqdm import disable_progress_bars

        if Path(self.name).is_dir():
            return Path(self.name)
        # A timeout of years, set to mean "never", overflows the HTTP client's wait for a connection.
        constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _A_DAY)
        try:
            with disable_progress_bars():
                files = snapshot_download(self.name, revision=self.commit, dry_run=True, allow_patterns=_FILES)
            wanted = [file for file in files if "/" not in file.filename]
            if any(file.filename.endswith(".safetensors") for file in wanted):
                wanted = [file for file in wanted if not file.filename.endswith(".bin")]
            if size := sum(file.file_size or 0 for file in wanted if file.will_download):
                log.warning("Downloading the %s, %s (%d MB). This happens once.", self.job, self.name, size / 1e6)
            names = [file.filename for file in wanted]
            return Path(snapshot_download(self.name, revision=self.commit, allow_patterns=names))
        except Exception as error:  # The hub, its HTTP client and its storage client share no base class.
            raise ModelError(
                f"Cannot download the {self.job} {self.name!r}: {str(error).strip().partition(chr(10))[0]} "
                "Check the name, the free disk space and the connection to huggingface.co, and run again."
            ) from error

    def converted(self) -> Path:
        """The folder with the int8 model."""
        return ensure_folder(self.revision, self._convert)

    def copied(self) -> Path:
        """The folder with the inferrer, which runs from its original files."""
        return ensure_folder(self.revision, self._copy)

    def _copy(self, target: Path) -> None:
        source = self.download()
        for name in INFERRER_FILES:
            shutil.copyfile(source / name, target / name)

    def _convert(self, target: Path) -> None:
        source = self.download()
        log.warning("Converting the %s for this machine. This happens once.", self.job)
        # In a process of its own, so that the full-precision weights leave memory afterwards.
        command = [sys.executable, "-P", "-m", "askmap.models.convert", self.job, str(source), str(target)]
        result = subprocess.run(
            [*command, *([str(self.adapter)] if self.adapter else [])], capture_output=True, text=True, check=False
        )
        if result.returncode:
            cause = result.stderr.strip().rpartition("\n")[2] if result.returncode > 0 else "it was killed"
            raise ModelError(
                f"Cannot convert the {self.job} {self.name!r}: {cause}. Check that it is a transformers model "
                "for this job and that 3 GB of memory and 1 GB of disk are free, and run again."
            )


_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors", "pytorch_model*.bin"]

_FLAN = "google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
_ROBERTA = "deepset/roberta-base-squad2", "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4"
_MINILM = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_DEBERTA = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli", "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7"
DEFAULTS: dict[Job, Checkpoint] = {
    "writer": Checkpoint("writer", *_FLAN, ADAPTER),
    "guide": Checkpoint("guide", *_FLAN, ADAPTER.with_name("guide-adapter.safetensors")),
    "answerer": Checkpoint("answerer", *_ROBERTA),
    "judge": Checkpoint("judge", *_ROBERTA, ADAPTER.with_name("judge-adapter.safetensors")),
    "confirmer": Checkpoint("confirmer", *_ROBERTA, ADAPTER.with_name("confirmer-adapter.safetensors")),
    "embedder": Checkpoint("embedder", *_MINILM),
    "labeller": Checkpoint("labeller", *_MINILM, ADAPTER.with_name("labeller-adapter.safetensors")),
    "picker": Checkpoint("picker", *_MINILM, ADAPTER.with_name("picker-adapter.safetensors")),
    "inferrer": Checkpoint("inferrer", *_DEBERTA),
}


def checkpoint(job: Job, name: str | None) -> Checkpoint:
    return DEFAULTS[job] if name in (None, DEFAULTS[job].name) else Checkpoint(job, str(name))
