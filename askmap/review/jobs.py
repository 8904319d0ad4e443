"""Long work, such as a build, done one piece at a time while the pages go on answering."""

import logging
import queue
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from askmap.core.errors import AskmapError

log = logging.getLogger(__name__)


class _CancelledError(Exception):
    pass


@dataclass
class Job:
    """`result` is the address of what it has made so far, and `back` that of the page which started it."""

    title: str
    work: Callable[[Job], None]
    back: str
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    stage: str = "Waiting for other work to end"
    done: int = 0
    total: int = 0
    notes: list[str] = field(default_factory=list)
    error: str = ""
    result: str = ""
    is_cancelled: bool = False

    @property
    def is_over(self) -> bool:
        return self.state not in ("waiting", "running")

    def progress(self, stage: str, done: int, total: int) -> None:
        if self.is_cancelled:
            raise _CancelledError
        self.stage, self.done, self.total = stage, done, total


class _Collector(logging.Handler):
    def __init__(self, notes: list[str]) -> None:
        super().__init__(logging.WARNING)
        self._notes, self._thread = notes, threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self._notes.append(record.getMessage())


@contextmanager
def noting(notes: list[str]) -> Iterator[None]:
    """Collect this thread's warnings, for a teacher who sees no terminal."""
    logger, collector = logging.getLogger("askmap"), _Collector(notes)
    logger.addHandler(collector)
    try:
        yield
    finally:
        logger.removeHandler(collector)


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._queue: queue.SimpleQueue[Job] = queue.SimpleQueue()
        # A map is written in one transaction, so the app may stop in the middle of a job.
        threading.Thread(target=self._work, daemon=True).start()

    def start(self, job: Job) -> Job:
        self._jobs[job.id] = job
        self._queue.put(job)
        return job

    def get(self, id: str) -> Job | None:
        return self._jobs.get(id)

    def under_way(self) -> list[Job]:
        return [job for job in list(self._jobs.values()) if not job.is_over]

    def _work(self) -> None:
        while job := self._queue.get():
            job.state, job.stage = "running", "Starting"
            try:
                with noting(job.notes):
                    job.work(job)
                job.state = "done"
            except _CancelledError:
                job.state = "cancelled"
            except (AskmapError, OSError) as error:
                job.error, job.state = str(error), "failed"
            except Exception as error:
                log.exception("%s failed.", job.title)
                job.error, job.state = f"askmap broke on this: {error!r}. Nothing was lost.", "failed"
