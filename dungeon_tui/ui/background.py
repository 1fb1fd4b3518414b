"""Waiting for the worker processes' results without holding up the screen."""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from typing import TypeVar

from textual.widget import Widget
from textual.worker import Worker, get_current_worker

from dungeon_tui.analysis.workers import WorkerError, only_while
from dungeon_tui.rules.core.errors import RefusedError

T = TypeVar("T")

GROUP = "background"


def run_in_background(
    owner: Widget,
    make_results: Callable[[], Generator[T, None, None]],
    on_result: Callable[[T], None],
    on_error: Callable[[str], None] = lambda reason: None,
) -> Worker[None]:
    """Hand over each result as it comes, or the reason that there will be no more.

    This cancels the owner's earlier background work. The callbacks run in the owner's message queue.
    """

    def work() -> None:
        worker = get_current_worker()

        def unless_cancelled(callback: Callable[[], None]) -> None:
            if not worker.is_cancelled:
                callback()

        try:
            with only_while(lambda: not worker.is_cancelled), closing(make_results()) as results:
                for result in results:
                    if worker.is_cancelled:
                        return
                    owner.call_later(unless_cancelled, partial(on_result, result))
        except RefusedError as refusal:
            owner.call_later(unless_cancelled, partial(on_error, str(refusal)))
        except WorkerError as error:
            if not worker.is_cancelled:
                owner.call_later(unless_cancelled, partial(on_error, str(error)))
                owner.notify(f"The figures are unfinished: {error}.", severity="warning", markup=False)

    return owner.run_worker(work, group=GROUP, thread=True, exclusive=True)


def stop_background(owner: Widget) -> None:
    owner.workers.cancel_group(owner, GROUP)
