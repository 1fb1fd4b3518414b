"""Take the pictures and the recording again, by playing the real game: python screenshots/make.py [NAME…]

With names, only those pictures are made whose names hold one of them.
"""

import asyncio
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from recording import SECONDS_A_MOVE, decide, record
from svg import Frame, capture, film, still

from dungeon_tui.play.compare.comparison import Comparison, read_comparison
from dungeon_tui.play.crawl import records, start
from dungeon_tui.play.crawl.clock import Clock
from dungeon_tui.play.crawl.crawl_setup import USUAL, Setup
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.table import Table
from dungeon_tui.play.watching.follower import Follower
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import ChoiceOption
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.rules.registry import RULESETS, RulesetInfo, find_ruleset
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED, ContentSet
from dungeon_tui.storage.user.save_files import SaveFile
from dungeon_tui.ui.app import DungeonApp
from dungeon_tui.ui.base_app import BaseApp
from dungeon_tui.ui.watch.app import WatchApp

FOLDER = Path(__file__).parent
SMALL, LARGE, WIDE = (80, 24), (140, 40), (150, 40)
RECORDING = "play"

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

Condition = Callable[[Session], object]
Opening = Callable[[], Session | Table | Comparison | Follower | None]
Shot = tuple[Opening, dict[str, tuple[int, int]], tuple[str, ...]]  # a game, its pictures' sizes by name, and keys


def reach(
    ruleset_info: RulesetInfo, condition: Condition, setup: Setup = USUAL, content_set: ContentSet = SHIPPED
) -> Session:
    """The first seed whose sensible moves lead to `moment`."""
    for seed in range(1, 2000):
        session = start.unsaved_crawl(
            ruleset_info,
            f"ember-{seed + 2000 * setup.trial}",
            content_set,
            ruleset_info.ruleset().house_type(),
            quick=False,
            setup=setup,
        )
        while not condition(session) and not session.over:
            session.choose(session.pending.default if session.in_builder else decide(session))
        if condition(session):
            session.seconds = session.decisions * SECONDS_A_MOVE
            session.clock = Clock(session.seconds, now=lambda: 0)
            return session
    raise LookupError("no seed gets there")


def explore(name: str, rooms: int) -> Session:
    """The first seed in which sensible play comes to a choice of doors with this many rooms behind it, unscouted."""

    def is_far_enough(session: Session) -> bool:
        progress = session.game.progress
        has_doors = session.at_fork and not session.over and sum(map(is_open_door, session.pending.options)) > 1
        return has_doors and len(progress.route) > rooms and not progress.scouted

    return reach(RULESETS[0], is_far_enough, content_set=with_adventure(SHIPPED, name))


def is_open_door(option: ChoiceOption) -> bool:
    return isinstance(option.action, Door) and not option.barred


def boss_fight(session: Session) -> bool:
    standing = sum(not hero.down for hero in session.board.heroes)
    return session.room.role is Role.BOSS and session.board.round == 2 and standing >= 3 and not session.over


def deep_fork(session: Session) -> bool:
    is_there = session.stage is Stage.FORK and session.room.depth == 3 and not session.over
    return is_there and any(room.relic and room.depth == 4 for room in session.map_rooms)


def second_pick(session: Session) -> bool:
    return session.picking_relic and len(session.board.relics) == 1


def in_story(session: Session) -> bool:
    return session.in_story and bool(session.board.relics)


def well_equipped(session: Session) -> bool:
    return len(session.board.relics) >= 3 and bool(session.game.state.carried.tokens) and not session.over


def in_formation(session: Session) -> bool:
    return session.stage is Stage.FORMATION


def won(session: Session) -> bool:
    return session.over and session.pending.won


def title() -> None:
    return None


def title_after_wins() -> None:
    """The title of a player who has won three crawls, each at the trial that the one before earned."""
    ruleset_info = RULESETS[0]
    for trial in range(3):
        put_on_record(reach(ruleset_info, won, Setup(trial=trial)))


def first_win() -> Session:
    return put_on_record(reach(RULESETS[0], won))


def put_on_record(finished: Session) -> Session:
    finished.file = SaveFile.new(finished.ruleset_info.id)
    finished.save()
    records.record_crawl(finished)
    return finished


def evening(ruleset_info: RulesetInfo) -> Table:
    table = new_table(ruleset_info, "Friday")
    table.seed = "ember"
    for line in ("ready", "room", *EVENINGS[ruleset_info.id]):
        assert run_line(table, line).ok, line
    return table


def dungeon_evening(*lines: str) -> Table:
    table = new_table(find_ruleset("crawler"), "Friday", content_set=with_adventure(SHIPPED, "nothing-to-declare"))
    table.seed = "ember"
    for line in ("ready", "go lodge", "give party a forged receipt", *lines):
        assert run_line(table, line).ok, line
    return table


def watched_evening() -> Follower:
    table = dungeon_evening("fight", "Bram attack searcher1: 5 4 3", "hurt Oda 4")
    path = Path(os.environ["DUNGEON_TUI_HOME"]) / "friday.json"
    path.write_text(table.text(), encoding="utf-8")
    return Follower(str(path))


def shots() -> Iterator[Shot]:
    """The slowest come first."""
    views = {
        "numbers": ("tab", "tab"),
        "house": ("shift+tab", "right", *["down"] * 10, "right"),
        "crawl": ("space", "2", *["enter"] * 3),
        "moments": ("tab", "enter"),
    }
    for view, keys in views.items():
        yield partial(read_comparison, "ember-3"), {f"compare-{view}": SMALL, f"compare-{view}-large": WIDE}, keys
    first = partial(reach, RULESETS[0])
    yield first_win, {"report": SMALL, "report-large": LARGE}, ()
    yield partial(first, boss_fight), {"hints": SMALL}, ("h",)
    yield partial(first, boss_fight), {"help": SMALL}, ("question_mark",)
    yield partial(first, deep_fork), {"exploration-large": LARGE}, ("down",)
    yield partial(explore, "nothing-to-declare", 7), {"plan": SMALL, "plan-large": LARGE}, ()
    yield partial(explore, "nothing-to-declare", 7), {"whole-map": LARGE}, ("m",)
    yield partial(explore, "the-late-lord-ambry", 5), {"whole-map-graph": LARGE}, ("m",)
    yield partial(first, second_pick), {"relic-pick": SMALL, "relic-pick-large": LARGE}, ()
    yield partial(first, in_story), {"story": SMALL, "story-large": LARGE}, ()
    yield partial(first, well_equipped), {"carried": SMALL}, ("i",)
    yield dungeon_evening, {"table-dungeon": SMALL, "table-dungeon-large": LARGE}, ()
    yield watched_evening, {"watch": LARGE}, ()
    yield title, {"title": SMALL, "title-large": LARGE}, ()
    yield title_after_wins, {"trials": SMALL}, (*["down"] * 5, "right", "up", *["right"] * 4)
    yield title_after_wins, {"records": SMALL}, ("r",)
    yield title_after_wins, {"codex": SMALL, "codex-large": LARGE}, ("o", "right")
    yield title, {"lesson": SMALL}, ("l", "enter")
    yield title, {"settings": SMALL}, ("s",)
    yield partial(first, deep_fork), {"light-theme": LARGE}, ("escape", "s", "right", "escape")
    for ruleset_info in (info for info in RULESETS if info.id in EVENINGS):
        reach_here, name, snapshot = partial(reach, ruleset_info), ruleset_info.id, evening(ruleset_info).snapshot
        yield partial(reach_here, bool), {f"{name}-party": SMALL}, ("down", "down")
        yield partial(reach_here, in_formation), {f"{name}-formation": SMALL}, ("down",)
        yield partial(reach_here, deep_fork), {f"{name}-exploration": SMALL}, ()
        yield partial(reach_here, boss_fight), {f"{name}-combat": SMALL, f"{name}-combat-large": LARGE}, ()
        typed = f"{snapshot.board.heroes[-2].name} attack {[*snapshot.everyone][-1]}"
        yield partial(evening, ruleset_info), {f"{name}-table": SMALL}, tuple(typed)


def new_app(opening: Opening, homes: str, *, motion: bool) -> DungeonApp | WatchApp:
    """Each has a home of its own, so that no picture shows another's saves."""
    os.environ["DUNGEON_TUI_HOME"] = tempfile.mkdtemp(dir=homes)
    game = opening()
    preferences = Preferences()
    preferences.set(motion=motion, tips=False, glyphs="unicode")
    if isinstance(game, Follower):
        return WatchApp(game)
    return DungeonApp(None, game, preferences) if isinstance(game, Comparison) else DungeonApp(game, None, preferences)


def write_svg(name: str, picture: str) -> None:
    (FOLDER / f"{name}.svg").write_text(picture, encoding="utf-8", newline="\n")
    print(f"{name}.svg, {len(picture.encode()) // 1000} kB", flush=True)


def shoot(homes: str, shot: Shot) -> None:
    opening, sizes, keys = shot

    async def play(app: BaseApp) -> None:
        async with app.run_test(size=next(iter(sizes.values()))) as pilot:
            await pilot.pause()
            for key in keys:
                app.simulate_key(key)
                await pilot.pause()
            await app.workers.wait_for_complete()
            for name, size in sizes.items():  # one game and one simulation serve every size
                await pilot.resize_terminal(*size)
                await pilot.pause(0.3)
                write_svg(name, still(await at_rest(app), f"dungeon-tui: {name.replace('-', ' ')}"))

    asyncio.run(play(new_app(opening, homes, motion=False)))


async def at_rest(app: BaseApp) -> Frame:
    before = None
    while (screen := capture(app)) != before:
        before = screen
        await asyncio.sleep(0.1)
    return screen


def main(wanted: list[str]) -> None:
    def asked_for(*names: str) -> bool:
        return not wanted or any(word in name for word in wanted for name in names)

    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as homes:
        os.environ["DUNGEON_TUI_HOME"] = homes
        all_shots = list(shots())
        if asked_for(RECORDING):  # first and alone, as it is filmed in real time
            app = new_app(title, homes, motion=True)
            assert isinstance(app, DungeonApp)
            frames, poster = asyncio.run(record(app))
            write_svg(RECORDING, film(frames, "dungeon-tui: a crawl, from the title screen to the report", poster))
        with ProcessPoolExecutor(min(os.cpu_count() or 1, 4), get_context("spawn")) as pool:
            list(pool.map(partial(shoot, homes), (shot for shot in all_shots if asked_for(*shot[1]))))
    names = {RECORDING, *(name for _, sizes, _ in all_shots for name in sizes)}
    for old in FOLDER.glob("*.svg"):
        if old.stem not in names:
            old.unlink()


if __name__ == "__main__":
    main(sys.argv[1:])
