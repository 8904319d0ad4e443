"""Build books here, or on a Ray cluster. A worker gets the text and gives back the map: it needs no file or login."""

import logging
import os
import re
import socket
import warnings
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

from askmap.api.building import Source, derive
from askmap.core.cache import Cache
from askmap.core.errors import BookError, RequestError, ServerError
from askmap.kg import ConceptMap
from askmap.models import ModelNames, Models

log = logging.getLogger(__name__)

_RETRIES = 3
_BYTES_A_WORKER = 2 * 2**30
_GPUS_A_WORKER = 0.25
_SECONDS_TO_CONNECT = 5
_ADDRESS = re.compile(r"auto|local|(?:ray://)?(?P<host>[\w.-]+):(?P<port>\d{1,5})")

Built = tuple[ConceptMap, Cache]
Finished = Generator[tuple[Path, Built | Exception]]


@dataclass(frozen=True)
class Job:
    """`outputs` are those that the models have already given for the book's map."""

    book: Path
    source: Source
    outputs: dict[str, bytes]


def _build(job: Job, models: Models) -> Built | Exception:
    """An error is returned, as Ray would wrap one that is raised in its own text."""
    models.cache = Cache(lambda keys: {key: job.outputs[key] for key in keys if key in job.outputs})
    try:
        return derive(job.source, models), Cache(fresh=models.cache.fresh)
    except Exception as error:
        return error


def run_here(jobs: Iterator[Job], models: Models) -> Finished:
    return ((job.book, _build(job, models)) for job in jobs)


@cache
def _workers_models(names: ModelNames) -> Models:
    """Ray gives one process book after book, so this loads the models once a worker."""
    return Models(names)


def _build_on_worker(job: Job, names: ModelNames, release: str) -> Built | Exception:
    if version("askmap") != release:
        return ServerError(f"A Ray worker has askmap {version('askmap')}. Install {release} on every node.")
    return _build(job, _workers_models(names))


def run_on_ray(jobs: Iterator[Job], address: str, names: ModelNames | None) -> Finished:
    """A book whose worker dies goes to another. Only a few more are read than the cluster has cores."""
    names = names or ModelNames()
    # A build is mostly parsing, so `auto` would gain less from a GPU than it lost by the nodes that have none.
    names, gpus = (names, _GPUS_A_WORKER) if names.device == "cuda" else (replace(names, device="cpu"), 0)
    with _cluster(address) as ray:
        if gpus and not ray.cluster_resources().get("GPU"):
            raise RequestError("The Ray cluster has no GPU. Leave out --device cuda.")
        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU", 0) >= 1]
        if not nodes:
            log.warning("The Ray cluster has no node with a core. Waiting for one to join; Ctrl-C stops.")
        # Ray would wait for ever for more memory than any node has.
        memory = int(min(_BYTES_A_WORKER, max((node.get("memory", 0) for node in nodes), default=_BYTES_A_WORKER)))
        # Without `max_calls`, Ray would end a worker that has a GPU after each book.
        task = ray.remote(num_cpus=1, num_gpus=gpus, memory=memory, max_retries=_RETRIES, max_calls=0)(_build_on_worker)
        running: dict[Any, Path] = {}
        while True:
            room = int(ray.cluster_resources().get("CPU", 0)) + 1 - len(running)
            for job in islice(jobs, max(room, 0)):
                running[task.remote(job, names, version("askmap"))] = job.book
            if not running:
                return
            [done], _ = ray.wait(list(running))
            try:
                built = ray.get(done)
            except ray.exceptions.WorkerCrashedError, ray.exceptions.NodeDiedError, ray.exceptions.OutOfMemoryError:
                built = BookError(f"Its worker died {_RETRIES + 1} times. Check that the cluster has memory to spare.")
            except ray.exceptions.RayError as error:
                cause = str(error).strip().splitlines()[-1]
                raise ServerError(f"Ray cannot run askmap: {cause}. Check that every node has it installed.") from error
            yield running.pop(done), built


@contextmanager
def _cluster(address: str) -> Iterator[Any]:
    """A connection that the caller has already made is used, and left open."""
    match = _ADDRESS.fullmatch(address.strip())
    if not match:
        raise RequestError("That is not a Ray address. Give HOST:PORT, ray://HOST:PORT, auto or local.")
    if not find_spec("ray"):
        raise RequestError("Ray is not installed. Install askmap[ray] under Python 3.14, or leave out --ray.")
    # By default Ray reports its use to its makers, and under `uv run` uploads the whole working folder.
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
    import ray

    if ray.is_initialized():
        yield ray
        return
    try:
        if match["host"]:
            # Ray itself goes on trying for minutes.
            socket.create_connection((match["host"], int(match["port"])), _SECONDS_TO_CONNECT).close()
        local = {"include_dashboard": False} if match[0] == "local" else {}
        with warnings.catch_warnings(action="ignore"):
            ray.init(match[0], logging_level=logging.ERROR, log_to_driver=False, **local)
    except (OSError, OverflowError, RuntimeError, ValueError, ImportError) as error:
        raise ServerError(
            f"Cannot join the Ray cluster at {match[0]}: {str(error).rstrip('.')}. Check the address with `ray status`."
        ) from error
    try:
        yield ray
    except ConnectionError as error:
        raise ServerError(
            f"The connection to Ray at {match[0]} was lost. Run again: finished books are skipped."
        ) from error
    finally:
        ray.shutdown()
