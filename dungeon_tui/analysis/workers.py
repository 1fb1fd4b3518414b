"""Running many small jobs on all cores."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from functools import cache
from multiprocessing import active_children, get_context, parent_process
from threading import Thread, current_thread, main_thread
from typing import TypeVar

T = TypeVar("T")

MOST_WORKERS = 61  # as many as Windows allows
YOUNG_OBJECTS = 200_000  # frozen states hold no cycles, so looking for them often is wasted
NICENESS = 12  # enough that a key comes first, and not so much that a busy machine starves them


def _die_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _begin_work(giving_way: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    gc.set_threshold(YOUNG_OBJECTS)
    if sys.platform != "win32" and giving_way:
        with suppress(OSError):
            os.nice(NICENESS)
            if sys.platform == "linux":
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # a new job never interrupts the screen
    Thread(target=_die_with_the_parent, daemon=True).start()


@cache
def _pool(workers: int, purpose: str, giving_way: bool) -> ProcessPoolExecutor:
    """Kept until exit, as starting a worker costs more than a hint does."""
    # Spawned, as forking is unsafe beside a screen's threads. That needs the real stderr, which Textual replaces.
    with redirect_stderr(sys.__stderr__):
        return ProcessPoolExecutor(workers, get_context("spawn"), _begin_work, (giving_way,))


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """Until the block ends, or a worker that was half started would find its parent gone."""
    caught: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if caught:
            signal.raise_signal(signal.SIGINT)


def _submit(job: Callable[[], T], workers: int, purpose: str = "") -> Future[T]:
    """Work for a thread in the background gives way to keys. Work that the program itself waits for does not."""
    background = current_thread() is not main_thread()
    with ExitStack() as stack:
        if not background:
            stack.enter_context(_holding_ctrl_c())
        pool = _pool(workers, purpose, background)
        if sys.platform != "win32":
            # This may start a worker, which inherits the mask, and so is deaf before it can say that it wants to be.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        return pool.submit(job)


def on_one_worker(job: Callable[[], T]) -> Future[T]:
    """Always the same one, so that it can remember what it has worked out."""
    return _submit(job, 1, "remembering")


def dismiss_workers() -> None:
    """At once, or a long job would hold up the exit."""
    _pool.cache_clear()
    for worker in active_children():
        worker.terminate()


def in_parallel(jobs: Iterable[Callable[[], T]], workers: int | None = None) -> Generator[T, None, None]:
    """The jobs' results, in order. Only a few are ever in flight, so memory stays flat and closing is prompt."""
    spare = current_thread() is not main_thread()  # work behind a screen leaves it a core
    workers = min(workers or max((os.cpu_count() or 1) - spare, 1), MOST_WORKERS)
    in_flight: deque[Future[T]] = deque()
    try:
        for job in jobs:
            in_flight.append(_submit(job, workers))
            if len(in_flight) > 2 * workers:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        for future in in_flight:
            future.cancel()
