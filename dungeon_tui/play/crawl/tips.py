"""A line on each new thing, once, when it first matters."""

from collections.abc import Iterable, Iterator

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.storage.shipped import content


class Tips:
    def __init__(self, seen: Iterable[str]) -> None:
        self.seen = set(seen)

    def about(self, session: Session, menu: Menu, *, full_screen: bool = False) -> str:
        """The most pressing one that has not been given. It counts as given from now on."""
        if session.roll or session.stage in (Stage.PARTY, Stage.FORMATION):
            return ""
        for name, tip in self._fitting(session, menu, full_screen):
            if name not in self.seen:
                self.seen.add(name)
                return tip
        return ""

    def _fitting(self, session: Session, menu: Menu, full_screen: bool) -> Iterator[tuple[str, str]]:
        ruleset, picks = (
            session.ruleset_info.id,
            [pick for line in menu.lines for pick in line.picks if not pick.barred],
        )
        own, shared = content.tips(ruleset), content.tips(content.SHARED)
        cues, options = {entry.cue for entry in session.latest}, {pick.action.counted_as for pick in picks}
        on_screen = {
            "doors": any(isinstance(pick.action, Door) for pick in picks),
            "odds": any(pick.caption.stakes for pick in picks),
            "variants": menu.line and len(menu.line.picks) > 1,
            "heroes": len(menu.pages) > 1,
            "warning": any(pick.caption.warning for pick in picks),
            "why": session.board.round > 1,
            "coach": session.board.round and session.room.depth > 2 and session.file and not session.is_practice,
        }
        yield from ((f"{ruleset}/on/{cue}", tip) for cue, tip in own.events.items() if cue in cues)
        yield from ((f"on/{cue}", tip) for cue, tip in shared.events.items() if cue in cues)
        yield from ((thing, tip) for thing, tip in shared.screen.items() if full_screen and on_screen[thing])
        yield from ((f"{ruleset}/{option}", tip) for option, tip in own.options.items() if option in options)
