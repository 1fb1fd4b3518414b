"""A line of advice on each new thing, given once, when it first matters."""

from collections.abc import Iterator

from dungeon_tui.play.crawl.menu import Menu, MenuOption
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.searching import SEARCH
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.storage.shipped import content


def next_tip(session: Session, menu: Menu, seen: set[str], *, full_screen: bool = False) -> str:
    """The most pressing tip that is not yet `seen`, if there is one. Its name is added to `seen`."""
    if session.roll or session.in_builder:
        return ""
    for name, tip in _relevant_tips(session, menu, full_screen):
        if name not in seen:
            seen.add(name)
            return tip
    return ""


def _relevant_tips(session: Session, menu: Menu, full_screen: bool) -> Iterator[tuple[str, str]]:
    """Each tip with the name that the settings remember it by, the most pressing first."""
    ruleset = session.ruleset_info.id
    own, shared = content.tips(ruleset), content.tips(content.SHARED)
    cues = {entry.cue for entry in session.latest}
    options = menu.legal_options
    kinds = {option.action.counted_as for option in options}
    if full_screen and session.picking_relic:
        yield "relic-pick", shared.screen["relic-pick"]
    if full_screen and session.in_story:
        yield "story", shared.screen["story"]
    yield from ((f"{ruleset}/on/{cue}", tip) for cue, tip in own.events.items() if cue in cues)
    yield from ((f"on/{cue}", tip) for cue, tip in shared.events.items() if cue in cues)
    if full_screen:
        features = set(_screen_features(session, menu, options))
        yield from ((feature, tip) for feature, tip in shared.screen.items() if feature in features)
    yield from ((f"{ruleset}/{kind}", tip) for kind, tip in own.options.items() if kind in kinds)


def _screen_features(session: Session, menu: Menu, options: list[MenuOption]) -> Iterator[str]:
    """What the screen has to show just now, by the keys of the shared tips' `screen` table."""
    if any(option.is_door for option in options):
        yield "doors"
    if any(option.is_door for option in options) and any(room.relic for room in session.map_rooms):
        yield "relic-door"
    if session.crawl.dungeon.plot and session.at_fork and session.set_out:
        yield from _adventure_features(menu)
    if session.board.relics and not session.picking_relic:
        yield "relic-bar"
    if any(option.caption.stakes for option in options):
        yield "odds"
    if menu.line and len(menu.line.variants) > 1:
        yield "variants"
    if len(menu.pages) > 1:
        yield "heroes"
    if any(option.caption.warning for option in options):
        yield "warning"
    if session.board.round > 1:
        yield "why"
    if session.board.round and session.room.depth > 2 and session.file and not session.is_practice:
        yield "coach"


def _adventure_features(menu: Menu) -> Iterator[str]:
    yield "map"
    for option in (line.selected for line in menu.lines):
        if isinstance(option.action, Door) and option.action.rooms_back:
            yield "far-door"
        if option.is_door and option.barred:
            yield "locked-door"
        if option.caption.label == SEARCH:
            yield "search"
