"""Running many small jobs on all cores."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import redirect_stderr, suppress
from functools import cache
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import TypeVar

T = TypeVar("T")

MOST_WORKERS = 61  # as many as Windows allows
YOUNG_OBJECTS = 200_000  # frozen states hold no cycles, so looking for them often is wasted
NICENESS = 12  # enough that a key comes first, and not so much that a busy machine starves them


def _die_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    gc.set_threshold(YOUNG_OBJECTS)
    with suppress(AttributeError):  # Windows
        os.nice(NICENESS)
    Thread(target=_die_with_the_parent, daemon=True).start()


@cache
def _pool(workers: int, purpose: str = "") -> ProcessPoolExecutor:
    """Kept until exit, as starting a worker costs more than a hint does."""
    # Spawned, as forking is unsafe beside a screen's threads. That needs the real stderr, which Textual replaces.
    with redirect_stderr(sys.__stderr__):
        return ProcessPoolExecutor(workers, get_context("spawn"), _begin_work)


def on_one_worker(job: Callable[[], T]) -> Future[T]:
    """Always the same one, so that it can remember what it has worked out."""
    return _pool(1, "remembering").submit(job)


def dismiss_workers() -> None:
    """At once, or a long job would hold up the exit."""
    _pool.cache_clear()
    for worker in active_children():
        worker.terminate()


def in_parallel(jobs: Iterable[Callable[[], T]], workers: int | None = None) -> Generator[T, None, None]:
    """The jobs' results, in order. Only a few are ever in flight, so memory stays flat and closing is prompt."""
    workers = min(workers or os.cpu_count() or 1, MOST_WORKERS)
    in_flight: deque[Future[T]] = deque()
    try:
        for job in jobs:
            in_flight.append(_pool(workers).submit(job))
            if len(in_flight) > 2 * workers:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        for future in in_flight:
            future.cancel()
