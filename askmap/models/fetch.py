"""Fetch a transformers model and have it converted to CTranslate2, once."""

import hashlib
import logging
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from askmap.core.errors import ModelError
from askmap.core.ids import digest
from askmap.models import hub
from askmap.models.folders import cache_folder, ensure_folder
from askmap.models.hub import DEBERTA, FLAN, MINILM, ROBERTA, Job, adapter_of

log = logging.getLogger(__name__)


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

    def original(self) -> Path:
        """The folder with the model's original files. Once they are all there, this needs no network."""
        if Path(self.name).is_dir():
            return Path(self.name)
        # Hugging Face's cache does not tell a whole download from an interrupted one, so the files are listed.
        listing = ensure_folder(f"original-{digest(self.name, self.commit)}", self._list_files) / "files.txt"
        files = listing.read_text(encoding="utf-8").splitlines()
        return hub.cached(self.name, self.commit, files) or hub.download(self.job, self.name, self.commit)

    def _list_files(self, target: Path) -> None:
        files = [file.name for file in hub.download(self.job, self.name, self.commit).iterdir() if hub.is_needed(file)]
        (target / "files.txt").write_text("\n".join(files), encoding="utf-8")

    def converted(self) -> Path:
        """The folder with the int8 model."""
        return ensure_folder(self.revision, self._convert)

    @property
    def is_converted(self) -> bool:
        return (cache_folder() / self.revision).is_dir()

    def _convert(self, target: Path) -> None:
        source = self.original()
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


DEFAULTS: dict[Job, Checkpoint] = {
    "writer": Checkpoint("writer", *FLAN, adapter_of("writer")),
    "guide": Checkpoint("guide", *FLAN, adapter_of("guide")),
    "answerer": Checkpoint("answerer", *ROBERTA),
    "judge": Checkpoint("judge", *ROBERTA, adapter_of("judge")),
    "confirmer": Checkpoint("confirmer", *ROBERTA, adapter_of("confirmer")),
    "embedder": Checkpoint("embedder", *MINILM),
    "labeller": Checkpoint("labeller", *MINILM, adapter_of("labeller")),
    "picker": Checkpoint("picker", *MINILM, adapter_of("picker")),
    "inferrer": Checkpoint("inferrer", *DEBERTA),
}


def checkpoint(job: Job, name: str | None) -> Checkpoint:
    return DEFAULTS[job] if name in (None, DEFAULTS[job].name) else Checkpoint(job, str(name))
