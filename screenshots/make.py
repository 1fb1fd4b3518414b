"""Take every screenshot again, by playing the real game: python screenshots/make.py"""

import asyncio
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from dungeon_tui.play import start
from dungeon_tui.play.clock import Clock
from dungeon_tui.play.compare.terms import Terms, read_terms
from dungeon_tui.play.session import Session
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.queries import obey
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage.packs import SHIPPED
from dungeon_tui.ui.app import DungeonApp

FOLDER = Path(__file__).parent
SMALL, LARGE, WIDE = (80, 24), (140, 40), (150, 40)
SECONDS_A_MOVE = 5  # a person's pace, and the same clock in every run

EVENINGS = {
    "five-minute": ("set party potions=2", "foe squad goblin-squad", "Mira cast weakness: 5", "Bram attack: 6"),
    "might-mind-music": ("foe kahreyn", "foe chihuaman x2", "Sefa cast hex kahreyn: tth", "Barrius attack kah: h t"),
    "crawler": (
        "foe Grok hp=24 dex=7 hit=2 damage=d10+3 armour=2",
        "foe goblin x2",
        "Oda cast fog-cloud",
        "Bram attack Grok: 4 5 9",
        "condition Grok dazed for 2 rounds",
    ),
}

Moment = Callable[[Session], object]


def reach(listing: Listing, moment: Moment) -> Session:
    """The first seed whose plain moves lead to `moment`."""
    for seed in range(1, 2000):
        session = start.from_stock(listing, f"ember-{seed}", SHIPPED, listing.ruleset().house_type(), quick=False)
        while not moment(session) and not session.over:
            session.choose(session.pending.default)
        if moment(session):
            session.seconds = session.decisions * SECONDS_A_MOVE
            session.clock = Clock(session.seconds, now=lambda: 0)
            return session
    raise LookupError("no seed gets there")


def boss_fight(session: Session) -> bool:
    standing = sum(not hero.down for hero in session.board.heroes)
    return session.room.role is Role.BOSS and session.board.round == 2 and standing >= 3 and not session.over


def deep_fork(session: Session) -> bool:
    return session.stage is Stage.FORK and session.room.depth == 3 and not session.over


def evening(listing: Listing) -> Table:
    table = new_table(listing, "Friday")
    table.seed = "ember"
    for line in ("ready", "room", *EVENINGS[listing.id]):
        assert obey(table, line).ok, line
    return table


async def shoot(name: str, game: Session | Table | Terms | None, size: tuple[int, int], *keys: str) -> None:
    app = DungeonApp(None, game) if isinstance(game, Terms) else DungeonApp(game)
    app.animation_level = "none"
    async with app.run_test(size=size) as pilot:
        await pilot.press(*keys)
        await app.workers.wait_for_complete()
        await pilot.pause(0.3)
        (FOLDER / f"{name}.svg").write_text(app.export_screenshot(simplify=True), encoding="utf-8")


async def main() -> None:
    for old in FOLDER.glob("*.svg"):
        old.unlink()
    first = RULESETS[0]
    await shoot("title", None, SMALL)
    await shoot("help", reach(first, boss_fight), SMALL, "question_mark")
    await shoot("report", reach(first, lambda session: session.over and session.pending.won), SMALL)
    await shoot("exploration-large", reach(first, deep_fork), LARGE, "down")
    await shoot("hints", reach(first, boss_fight), SMALL, "h")
    views = {
        "crawl": ("space", "2", *["enter"] * 3),
        "moments": ("tab", "enter"),
        "numbers": ("tab", "tab"),
        "house": ("shift+tab", "right", *["down"] * 10, "right"),
    }
    for view, keys in views.items():
        await shoot(f"compare-{view}", read_terms("ember-3"), SMALL, *keys)
        await shoot(f"compare-{view}-large", read_terms("ember-3"), WIDE, *keys)
    for listing in RULESETS:
        await shoot(f"{listing.id}-party", reach(listing, bool), SMALL, "down", "down")
        await shoot(
            f"{listing.id}-formation", reach(listing, lambda game: game.stage is Stage.FORMATION), SMALL, "down"
        )
        await shoot(f"{listing.id}-exploration", reach(listing, deep_fork), SMALL)
        await shoot(f"{listing.id}-combat", reach(listing, boss_fight), SMALL)
        await shoot(f"{listing.id}-combat-large", reach(listing, boss_fight), LARGE)
        table = evening(listing)
        *_, hero, _ = table.seating.board.heroes
        await shoot(f"{listing.id}-table", table, SMALL, *f"{hero.name} attack {[*table.seating.everyone][-1]}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DUNGEON_TUI_HOME"] = home
        asyncio.run(main())
