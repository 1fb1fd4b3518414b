"""A short film of a real crawl: the ruleset's bot decides, and each decision is keyed in as a player would."""

import asyncio
import random
from collections.abc import Iterator
from itertools import count
from time import monotonic

from svg import Frame, capture
from textual.pilot import Pilot

from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.clock import Clock
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.steps import Action
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.ui.app import DungeonApp

SIZE = 140, 40
SECONDS_A_MOVE = 5  # a person's pace, and the same clock in every run
TITLE, DOOR, ARROW, ROOM, BLOW, REPORT = 2.2, 1.0, 0.4, 2.0, 1.7, 4.5  # the seconds for which each is shown
FIRST_FIGHT, LAST_BLOWS = range(3, 5), 3  # in decisions; the rooms between are played but not shown
AT_REST = 0.3  # seconds without a change
RULESET_INFO = RULESETS[0]


def decide(session: Session) -> Action:
    return session.ruleset_info.bot().choose(session.crawl, session.game, session.pending)


def good_crawl() -> tuple[int, int]:
    """A seed for `random` whose quick crawl opens with a lively fight and is won, and how many decisions it takes."""
    for random_seed in range(5000):
        random.seed(random_seed)
        session = start.unsaved_crawl(
            RULESET_INFO, start.read_seed(None), SHIPPED, RULESET_INFO.ruleset().house_type(), quick=True
        )
        session.choose(decide(session))
        opening = list(_fight(session)) if session.room.role is Role.FIGHT and session.board.foes else []
        if len(opening) not in FIRST_FIGHT or len(set(opening)) < 2 or session.over:
            continue
        while not session.over and session.room.role is not Role.BOSS:
            session.choose(decide(session))
        ending = list(_fight(session))
        standing = sum(not hero.down for hero in session.board.heroes)
        if session.over and session.pending.won and standing >= 3 and len(ending) >= LAST_BLOWS:
            return random_seed, session.decisions
    raise LookupError("no seed makes a good film")


def _fight(session: Session) -> Iterator[str]:
    while not session.over and session.can_hint:
        action = decide(session)
        session.choose(action)
        yield action.verb


class Camera:
    def __init__(self, pilot: Pilot[None]) -> None:
        self.pilot, self.app = pilot, pilot.app
        self.frames: list[tuple[Frame, float]] = []

    async def press(self, key: str, seconds: float) -> None:
        """With no seconds, it is left out of the film."""
        self.app.simulate_key(key)
        await self.pilot.pause(0)
        await self.pilot.pause(0)
        if seconds:
            await self.watch(seconds)

    async def watch(self, seconds: float) -> None:
        """Film in real time until all is at rest, and hold the last frame for what is left of `seconds`."""
        shots = [(capture(self.app), monotonic())]
        while monotonic() - shots[-1][1] < AT_REST and monotonic() - shots[0][1] < seconds:
            await asyncio.sleep(0.02)
            if (screen := capture(self.app)) != shots[-1][0]:
                shots.append((screen, monotonic()))
        times = [min(time - shots[0][1], seconds) for _, time in shots] + [seconds]
        self.frames += [(screen, times[index + 1] - times[index]) for index, (screen, _) in enumerate(shots)]

    async def play(self, seconds: float) -> None:
        """Steer the highlight to the bot's choice, and take it."""
        wanted = decide(self.app.session).key
        for presses in count():
            assert presses < 100, f"no keys lead to {wanted}"
            menu = self.app.screen.menu
            line = next(
                (
                    candidate
                    for candidate in menu.lines
                    if any(pick.action.key == wanted for pick in candidate.variants)
                ),
                None,
            )
            if line and line is menu.line and (line.selected.action.key == wanted or line.is_setting):
                break
            if line is None:
                key = "tab"
            elif line is menu.line:
                key = "right"
            else:
                key = "down" if menu.lines.index(line) > menu.cursor else "up"
            await self.press(key, ARROW if seconds else 0)
        await self.press("enter", seconds)


async def record(app: DungeonApp) -> tuple[list[tuple[Frame, float]], int]:
    """The frames with their seconds, and which of them can stand for the whole."""
    random_seed, decisions = good_crawl()
    async with app.run_test(size=SIZE) as pilot:
        camera = Camera(pilot)
        await pilot.pause(0.2)
        await camera.watch(TITLE)
        random.seed(random_seed)
        await camera.press("1", DOOR)
        session = app.session
        for _ in session.room.exits[1:]:
            await camera.press("down", DOOR)
        await camera.play(ROOM)
        while session.can_hint:
            await camera.play(BLOW)
        while session.decisions < decisions - LAST_BLOWS:
            await camera.play(0)
        session.clock = Clock(session.decisions * SECONDS_A_MOVE)
        await pilot.pause(1.2)  # for the clock on screen to catch up
        await camera.watch(ROOM)
        poster = len(camera.frames) - 1
        while session.decisions < decisions - 1:
            await camera.play(BLOW)
        await camera.play(0)
        assert session.over, "the app did not deal the crawl that was found"
        await app.workers.wait_for_complete()
        await pilot.pause(0.3)
        await camera.watch(REPORT)
    return camera.frames, poster
