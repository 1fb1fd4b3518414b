"""The coach in line mode. A printed figure cannot be improved later, so the player waits for the final ones."""

from collections.abc import Iterator
from contextlib import closing
from time import monotonic

from dungeon_tui.analysis.coach import Estimate
from dungeon_tui.analysis.workers import GRACE, WorkerError, only_while, until_ctrl_c
from dungeon_tui.play.crawl.hints import ask_coach
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session

LONGEST_WAIT = 10  # After this many seconds, the figures so far will do.


def hint_lines(session: Session, menu: Menu) -> Iterator[str]:
    found: dict[str, Estimate] = {}
    deadline = monotonic() + LONGEST_WAIT - GRACE
    try:
        with until_ctrl_c(), only_while(lambda: monotonic() < deadline), closing(ask_coach(session, menu)) as results:
            for improved in results:
                found = improved
                if monotonic() > deadline:
                    break
    except WorkerError as error:
        yield f"No hints this time: {error}. Ask again to start another."
        return
    for option in menu.legal_options:
        estimate = found.get(option.action.key)
        name = f"{option.caption.label} {option.caption.variant}".strip()
        if estimate is None:
            yield f"{name}: not weighed in time"
        elif option.caption.escapes:  # Without the reason, a sure escape that "wins 0%" would look like death.
            yield f"{name}: wins {estimate}, as an escape is no win"
        else:
            yield f"{name}: wins {estimate}"
