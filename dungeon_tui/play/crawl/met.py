"""What a crawl met, for the codex. Each thing is marked by its kind and its id, as in `foe:rat`."""

import re
from collections.abc import Iterable

from dungeon_tui.play.crawl.replay import finished_decisions
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.core.relics import TakeRelic
from dungeon_tui.rules.core.steps import Choice

FOE_CUE = "foe-appeared"  # Its entries begin with the foe's name, any number that it has, and a full stop.


def mark(kind: str, thing: str) -> str:
    return f"{kind}:{thing}"


def met_in(session: Session) -> set[str]:
    """A relic has been met once it has been offered."""
    crawl, progress = session.crawl, session.game.progress
    games = [*(decision.game for decision in finished_decisions(session)), session.game]
    names = [foe.name for game in games for foe in game.state.foes]
    relics = set(session.game.state.carried.relics)
    for game in games:
        if game.progress.stage is Stage.RELIC and isinstance(offer := crawl.pending(game), Choice):
            relics |= {action.relic for action in offer.actions if isinstance(action, TakeRelic)}
    rooms = [crawl.dungeon.rooms[room] for room in (*progress.route, *progress.fled, progress.room)]
    return {
        *foes_named(crawl.book, [*names, *(entry.text for entry in session.journal if entry.cue == FOE_CUE)]),
        *(mark("relic", relic) for relic in relics),
        *(mark("story", room.story) for room in rooms if room.story),
    }


def foes_named(book: BookLike, texts: Iterable[str]) -> set[str]:
    """The marks of the foes whose names begin these texts."""
    different = set(texts)
    found = set()
    for foe_id, foe in book.foes.items():
        start = re.compile(rf"{re.escape(foe.name)}( [0-9]+)?(\.|$)")
        if any(map(start.match, different)):
            found.add(mark("foe", foe_id))
    return found
