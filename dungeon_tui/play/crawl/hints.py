"""Asking the coach about the pending choice."""

from collections.abc import Generator

from dungeon_tui.analysis.coach import Estimate, Position, hints
from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.steps import Choice


def ask_coach(session: Session, menu: Menu) -> Generator[dict[str, Estimate], None, None]:
    """The crawl counts as practice from here on. The options in view are rated first."""
    if not session.can_hint:
        raise RefusedError(session.why_no_hints)
    assert isinstance(session.pending, Choice)
    if not session.practice:
        session.practice = True
        session.save()
    in_view = {line.selected.action.key for line in menu.lines}
    actions = sorted(session.pending.legal, key=lambda action: action.key not in in_view)
    return hints(Position(session.ruleset_info, session.crawl, session.game), actions)
