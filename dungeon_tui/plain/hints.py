"""The coach in line mode. A printed figure cannot be improved, so rough ones get a line ahead of the final ones."""

from collections.abc import Iterator
from contextlib import closing
from time import monotonic

from dungeon_tui.analysis.coach import FIRST_OPTIONS, Estimate
from dungeon_tui.analysis.workers import GRACE, WorkerError, only_while, until_ctrl_c
from dungeon_tui.play.crawl.hints import ask_coach
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.views import Caption

LONGEST_WAIT = 10  # After this many seconds, the figures so far will do.
FIRST_WAIT = 0.4  # And after this many, any rough ones are shown.


def hint_lines(session: Session, menu: Menu) -> Iterator[str]:
    found: dict[str, Estimate] = {}
    began = monotonic()
    deadline = began + LONGEST_WAIT - GRACE
    is_first = True
    try:
        with until_ctrl_c(), only_while(lambda: monotonic() < deadline), closing(ask_coach(session, menu)) as results:
            for improved in results:
                found = improved
                now = monotonic()
                if now > deadline:
                    break
                is_due = now > began + FIRST_WAIT or len(found) >= min(FIRST_OPTIONS, len(menu.legal_options))
                if is_first and is_due and any(estimate.samples for estimate in found.values()):
                    is_first = False
                    yield _first_figures(menu, found)
    except WorkerError as error:
        yield f"No hints this time: {error}. Ask again to start another."
        return
    for option in menu.legal_options:
        estimate = found.get(option.action.key)
        name = _name(option.caption)
        if estimate is None:
            yield f"{name}: not weighed in time"
        elif option.caption.escapes:  # Without the reason, a sure escape that "wins 0%" would look like death.
            yield f"{name}: wins {estimate}, as an escape is no win"
        else:
            yield f"{name}: wins {estimate}"


def _first_figures(menu: Menu, found: dict[str, Estimate]) -> str:
    rated = [option for option in menu.legal_options if option.action.key in found]
    figures = ", ".join(f"{_name(option.caption)} wins {found[option.action.key]}" for option in rated)
    return f"First figures, with better to come: {figures}."


def _name(caption: Caption) -> str:
    return f"{caption.label} {caption.variant}".strip()
