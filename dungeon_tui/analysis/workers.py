"""Running many small jobs on all cores.

Each worker process has a pipe of its own, and one thread in this process that looks after it. Workers share nothing,
so any of them can be killed at any moment, and the next job starts another. A `ProcessPoolExecutor` will not do: it
cannot stop a running job, and the death of one worker breaks the whole pool.
"""

import gc
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from multiprocessing import active_children, get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Event, Lock, Thread, current_thread, local, main_thread
from traceback import format_exc
from typing import Generic, TypeVar, cast

T = TypeVar("T")

# The seconds that an unwanted job is given to finish. That is cheaper than killing its worker and starting another.
GRACE = 1
# Frozen states hold no reference cycles, so a worker seldom needs the garbage collector.
GC_THRESHOLD = 200_000
# This lowers a worker's priority enough for keys to come first, but not so far that a busy machine starves it.
NICENESS = 12

# Says whether the jobs that are submitted from this context are still wanted. `only_while` sets it.
_wanted: ContextVar[Callable[[], bool]] = ContextVar("wanted", default=lambda: True)
# Starting a worker swaps `sys.stderr`, which all threads share.
_start_lock = Lock()


class WorkerError(Exception):
    """A worker was killed, or could not start. It is not the player's mistake, and the next job starts another."""


class Parcel(Generic[T]):
    """A large value that many jobs need. It is packed once, and each worker unpacks it once.

    The jobs of one worker thus get the very same object, which is what the rules' caches go by.
    """

    def __init__(self, value: T) -> None:
        self._packed = pickle.dumps(value)

    def open(self) -> T:
        return cast(T, _unpack(self._packed))


_unpack = lru_cache(maxsize=8)(pickle.loads)


def _die_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _result_or_error(job: Callable[[], T]) -> tuple[T | None, Exception | None]:
    try:
        return job(), None
    except Exception as error:
        error.add_note(format_exc())  # A traceback does not survive the pipe.
        return None, error


def _serve_jobs(pipe: Connection, background: bool) -> None:
    """A worker process's whole life: it answers each job with its result or its error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl+C.
    gc.set_threshold(GC_THRESHOLD)
    if sys.platform != "win32" and background:
        with suppress(OSError):
            os.nice(NICENESS)
            if sys.platform == "linux":
                # A batch process that wakes for a job does not take the core from the screen.
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    Thread(target=_die_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # These mean that the parent has gone.
        while True:
            pipe.send(_result_or_error(pipe.recv()))


class _Worker(local):
    """The current thread's worker process. It is kept between jobs, as starting one costs more than a hint does."""

    _process: BaseProcess | None = None

    def run(self, job: Callable[[], T], wanted: Callable[[], bool], background: bool) -> T:
        # Behind a screen, a job whose worker dies is given to a new one, once.
        attempts = 2 if background else 1
        for _ in range(attempts):
            if not wanted():
                raise CancelledError
            try:
                result, error = self._send_and_wait(job, wanted, background)
            except (EOFError, OSError):
                self._stop()
                continue
            if error:
                raise error
            return cast(T, result)
        raise WorkerError("a worker process was stopped, or could not start")

    def _send_and_wait(
        self, job: Callable[[], T], wanted: Callable[[], bool], background: bool
    ) -> tuple[T | None, Exception | None]:
        if not (self._process and self._process.is_alive()):
            self._start(background)
        self._pipe.send(job)
        while not self._pipe.poll(GRACE):
            if not wanted():
                self._stop()
                raise CancelledError
        reply: tuple[T | None, Exception | None] = self._pipe.recv()
        return reply

    def _start(self, background: bool) -> None:
        context = get_context("spawn")  # Forking is unsafe while a screen's threads run.
        self._pipe, worker_end = context.Pipe()
        process = context.Process(target=_serve_jobs, args=(worker_end, background), daemon=True)
        # Spawning needs the real stderr, which Textual replaces.
        with worker_end, _start_lock, redirect_stderr(sys.__stderr__):
            if sys.platform != "win32":
                # The worker inherits this thread's signal mask, so Ctrl+C cannot reach it while it starts. The
                # resource tracker is started first, because starting it clears the mask.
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
def _thread_pool(workers: int, purpose: str, background: bool) -> ThreadPoolExecutor:
    """`background` is only part of the cache key. Such work has its own pool, as its workers have a low priority."""
    return ThreadPoolExecutor(workers, purpose)


def _submit(job: Callable[[], T], workers: int, purpose: str) -> Future[T]:
    """A job from any thread but the main one is for a screen, and runs at a low priority so that keys come first."""
    background = current_thread() is not main_thread()
    return _thread_pool(workers, purpose, background).submit(_worker.run, job, _wanted.get(), background)


def _usable_cores() -> int:
    """Work behind a screen leaves one core for the screen, if there is more than one."""
    cores = os.cpu_count() or 1
    if current_thread() is main_thread():
        return cores
    return max(cores - 1, 1)


def on_one_worker(job: Callable[[], T]) -> Future[T]:
    """Run a job on the same worker each time, so that it can reuse what earlier jobs have worked out."""
    return _submit(job, 1, "remembering")


def in_parallel(jobs: Iterable[Callable[[], T]], workers: int | None = None) -> Generator[T, None, None]:
    """Yield the jobs' results in order. Few are submitted at a time, so memory stays flat and closing is prompt."""
    workers = workers or _usable_cores()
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
    """Cancel the block's jobs once `wanted()` is false, or the block has ended.

    If the block is waiting for a job that is cancelled, it ends without an error, within `GRACE` seconds.
    """
    outer_wanted = _wanted.get()
    ended = Event()
    token = _wanted.set(lambda: not ended.is_set() and wanted() and outer_wanted())
    try:
        with suppress(CancelledError):
            yield
    finally:
        ended.set()
        _wanted.reset(token)


@contextmanager
def until_ctrl_c() -> Iterator[None]:
    """Let Ctrl+C cancel the block's jobs.

    `KeyboardInterrupt` is raised only as the block ends. Raised at once, it could leave a thread pool's lock held.
    """
    pressed = False

    def on_ctrl_c(number: int, frame: object) -> None:
        nonlocal pressed
        pressed = True

    old_handler = signal.getsignal(signal.SIGINT)
    if old_handler is not signal.SIG_IGN:  # A shell's background job ignores Ctrl+C, and must go on doing so.
        signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        with only_while(lambda: not pressed):
            yield
    finally:
        if not pressed:
            signal.signal(signal.SIGINT, old_handler)
        # This is no `else`, because Ctrl+C may have come just before the old handler was put back.
        if pressed:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Another Ctrl+C would spoil the program's tidy exit.
            stop_workers()
            raise KeyboardInterrupt


def stop_workers() -> None:
    """Kill every worker, so that a long job cannot hold up the exit."""
    for worker in active_children():
        worker.kill()
        worker.join()
