"""Asking the coach for each option's chance of winning the fight, in the background."""

from collections.abc import Callable

from textual.widget import Widget
from textual.worker import Worker

from dungeon_tui.analysis.coach import Estimate
from dungeon_tui.play.crawl.hints import ask_coach
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.ui.background import run_in_background


def start_hints(owner: Widget, session: Session, menu: Menu, show: Callable[[dict[str, str]], None]) -> Worker[None]:
    """`show` is given the chances as text, by action key, each time that the estimates improve."""

    def show_as_text(estimates: dict[str, Estimate]) -> None:
        show({action_key: str(estimate) for action_key, estimate in estimates.items()})

    results = ask_coach(session, menu)
    return run_in_background(owner, lambda: results, show_as_text)
