"""Running many small jobs on all cores.

Each worker process has a pipe of its own, and one thread here that looks after it. Workers share nothing, so any of
them can be killed at any moment, and the next job starts another. A `ProcessPoolExecutor` survives neither.
"""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr, suppress
from contextvars import ContextVar
from functools import cache
from multiprocessing import active_children, get_context, parent_process, resource_tracker
from multiprocessing.process import BaseProcess
from threading import Event, Lock, Thread, current_thread, local, main_thread
from traceback import format_exc
from typing import Any, TypeVar, cast

T = TypeVar("T")

GRACE = 1  # seconds that an unwanted job has to finish in, which is cheaper than starting another worker
YOUNG_OBJECTS = 200_000  # frozen states hold no cycles, so looking for them often is wasted
NICENESS = 12  # enough that a key comes first, and not so much that a busy machine starves them

_wanted: ContextVar[Callable[[], bool]] = ContextVar("wanted", default=lambda: True)
_starting = Lock()


class WorkerError(Exception):
    """A worker was killed, or could not start. It is not the player's mistake, and the next job starts another."""


def _die_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _answer(job: Callable[[], T]) -> tuple[T | None, Exception | None]:
    try:
        return job(), None
    except Exception as error:
        error.add_note(format_exc())  # a traceback does not survive the pipe
        return None, error


def _work(pipe: Any, background: bool) -> None:
    """A worker process's whole life: it answers each job with its result or its error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    gc.set_threshold(YOUNG_OBJECTS)
    if sys.platform != "win32" and background:
        with suppress(OSError):
            os.nice(NICENESS)
            if sys.platform == "linux":
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # a new job never interrupts the screen
    Thread(target=_die_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            pipe.send(_answer(pipe.recv()))


class _Worker(local):
    """The current thread's worker process. It is kept between jobs, as starting one costs more than a hint does."""

    _process: BaseProcess | None = None

    def run(self, job: Callable[[], T], wanted: Callable[[], bool], background: bool) -> T:
        # Behind a screen, a job whose worker dies is given to a new one, once.
        for _ in range(2 if background else 1):
            if not wanted():
                raise CancelledError
            try:
                result, error = self._ask(job, wanted, background)
            except (EOFError, OSError):
                self._stop()
                continue
            if error:
                raise error
            return cast(T, result)
        raise WorkerError("a worker process was stopped, or could not start")

    def _ask(self, job: Callable[[], T], wanted: Callable[[], bool], background: bool) -> Any:
        if not (self._process and self._process.is_alive()):
            self._start(background)
        self._pipe.send(job)
        while not self._pipe.poll(GRACE):
            if not wanted():
                self._stop()
                raise CancelledError
        return self._pipe.recv()

    def _start(self, background: bool) -> None:
        context = get_context("spawn")  # forking is unsafe beside a screen's threads
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, background), daemon=True)
        # Spawning needs the real stderr, which Textual replaces.
        with theirs, _starting, redirect_stderr(sys.__stderr__):
            if sys.platform != "win32":
                # The worker inherits this thread's mask, so Ctrl+C cannot reach it while it starts. The tracker is
                # started first, because starting it clears the mask.
                resource_tracker.ensure_running()
                signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            process.start()
        self._process = process

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._process = None


_worker = _Worker()


@cache
def _threads(workers: int, purpose: str, background: bool) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(workers, purpose)


def _submit(job: Callable[[], T], workers: int, purpose: str) -> Future[T]:
    """Work for a thread in the background gives way to keys. Work that the program itself waits for does not."""
    background = current_thread() is not main_thread()
    return _threads(workers, purpose, background).submit(_worker.run, job, _wanted.get(), background)


def on_one_worker(job: Callable[[], T]) -> Future[T]:
    """Always the same one, so that it can remember what it has worked out."""
    return _submit(job, 1, "remembering")


def in_parallel(jobs: Iterable[Callable[[], T]], workers: int | None = None) -> Generator[T, None, None]:
    """The jobs' results, in order. Only a few are ever in flight, so memory stays flat and closing is prompt."""
    spare = 0 if current_thread() is main_thread() else 1  # work behind a screen leaves it a core
    workers = workers or max((os.cpu_count() or 1) - spare, 1)
    in_flight: deque[Future[T]] = deque()
    try:
        for job in jobs:
            in_flight.append(_submit(job, workers, "parallel"))
            if len(in_flight) > 2 * workers:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        for future in in_flight:
            future.cancel()


@contextmanager
def only_while(wanted: Callable[[], bool]) -> Iterator[None]:
    """End the block quietly, within `GRACE`, if it waits for a job once `wanted()` is false. No job outlives it."""
    outer, ended = _wanted.get(), Event()
    token = _wanted.set(lambda: not ended.is_set() and wanted() and outer())
    try:
        with suppress(CancelledError):
            yield
    finally:
        ended.set()
        _wanted.reset(token)


@contextmanager
def until_ctrl_c() -> Iterator[None]:
    """Ctrl+C ends the block's jobs, and is raised only then, so that it never lands in the middle of a lock."""
    pressed: list[int] = []
    before = signal.getsignal(signal.SIGINT)
    if before is not signal.SIG_IGN:  # as it is for a shell's background job
        signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        with only_while(lambda: not pressed):
            yield
    finally:
        if not pressed:
            signal.signal(signal.SIGINT, before)
        if pressed:  # asked again, as it may have come just before the handler was put back
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # the program is leaving, and another would spoil that
            stop_workers()
            raise KeyboardInterrupt


def stop_workers() -> None:
    """At once, or a long job would hold up the exit."""
    for worker in active_children():
        worker.kill()
        worker.join()
