"""Share work out over the CPU's cores."""

import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from threadpoolctl import ThreadpoolController

_MOST_WORKERS = 8


def workers() -> int:
    # Ray, like other schedulers, says in this variable how many cores a process may use.
    allowed = os.environ.get("OMP_NUM_THREADS", "")
    return min((int(allowed) if allowed.isdecimal() else 0) or os.process_cpu_count() or 1, _MOST_WORKERS)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def on_each_core[Item, Output](work: Callable[[Item], Output], items: Iterable[Item]) -> Generator[Output]:
    """In the order given. numpy is held to one thread meanwhile, as its others would spin on the workers' cores."""
    pool = ThreadPoolExecutor(workers())
    with _thread_pools().limit(limits=1, user_api="blas"):
        try:
            yield from pool.map(work, items, buffersize=4 * workers())
        finally:
            pool.shutdown(cancel_futures=True)
