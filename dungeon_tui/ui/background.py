"""Waiting for the workers' results without holding up the screen."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

from textual.widget import Widget
from textual.worker import get_current_worker

from dungeon_tui.rules.core.errors import RefusedError

T = TypeVar("T")

GROUP = "background"


def in_background(
    owner: Widget, results: Callable[[], Generator[T, None, None]], take: Callable[[T | str], None]
) -> None:
    """Give `take` each result as it comes, or the reason that there will be no more. It replaces the owner's last."""
    from dungeon_tui.analysis.workers import WorkerError, only_while  # a crawl starts faster without multiprocessing

    def work() -> None:
        worker = get_current_worker()

        def deliver(result: T | str) -> None:
            if not worker.is_cancelled:
                take(result)

        try:
            with only_while(lambda: not worker.is_cancelled), closing(results()) as coming:
                for result in coming:
                    if worker.is_cancelled:
                        return
                    owner.call_later(deliver, result)
        except RefusedError as refusal:
            owner.call_later(deliver, str(refusal))
        except WorkerError as error:
            if not worker.is_cancelled:
                owner.call_later(deliver, str(error))
                owner.notify(f"The figures are unfinished: {error}.", severity="warning", markup=False)

    owner.run_worker(work, group=GROUP, thread=True, exclusive=True)


def stop_background(owner: Widget) -> None:
    owner.workers.cancel_group(owner, GROUP)
