"""The coach in line mode, where figures cannot sharpen in place, and the player waits for them."""

from collections.abc import Iterator
from contextlib import closing
from time import monotonic

from dungeon_tui.analysis.coach import Estimate
from dungeon_tui.analysis.workers import GRACE, WorkerError, only_while, until_ctrl_c
from dungeon_tui.play.crawl.hints import ask_coach
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session

LONGEST_WAIT = 10  # seconds, after which the figures so far will do


def hint_lines(session: Session, menu: Menu) -> Iterator[str]:
    found: dict[str, Estimate] = {}
    deadline = monotonic() + LONGEST_WAIT - GRACE
    try:
        with until_ctrl_c(), only_while(lambda: monotonic() < deadline), closing(ask_coach(session, menu)) as coming:
            for sharper in coming:
                found = sharper
                if monotonic() > deadline:
                    break
    except WorkerError as error:
        yield f"No hints this time: {error}. Ask again to start another."
        return
    for pick in (pick for line in menu.lines for pick in line.picks if not pick.barred):
        estimate = found.get(pick.action.key)
        name = f"{pick.caption.label} {pick.caption.variant}".strip()
        yield f"{name}: wins {estimate}" if estimate else f"{name}: not weighed in time"
