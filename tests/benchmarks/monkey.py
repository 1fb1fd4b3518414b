"""Seeded random keys, clicks and resizes across every screen: python -m tests.benchmarks.monkey [MOVES]

Moves come in episodes, each with a seed and a home of its own, so that one which raises can be played again alone
and cut down to the moves that matter. A whole line typed at the table counts as one move.
"""

import argparse
import asyncio
import os
import random
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import chdir, redirect_stderr
from io import StringIO
from string import ascii_lowercase, digits
from unittest.mock import patch

from textual import events
from textual.geometry import Size

from dungeon_tui.ui.app import DungeonApp
from tests.ui.driving import key_event

EPISODE = 250
SIZES = [(80, 24), (80, 24), (81, 25), (100, 31), (120, 34), (140, 40), (200, 60), (80, 70), (250, 24)]
TOO_SMALL = [(50, 15), (79, 24), (80, 23), (2, 2)]
STEERING = [*["enter"] * 7, *["down"] * 4, *["right", "tab", "up"] * 2, "left", "escape", "shift+tab"]
OTHERS = [
    *(ascii_lowercase + digits * 2 + "?? !=[#:+-é龍H"),
    *("f1", "f2", "f2", "pageup", "pagedown", "home", "end", "backspace", "delete", "ctrl+z", "ctrl+y", "ctrl+u"),
]
LINES = [
    *("ready", "ready", "foe Grok", "foe Imp x3", "hero 'Bob [/'", "room", "foes", "round", "rest", "pass", "build"),
    *("remove Grok", "!Grok attack", "Grok attack", "roll 2d6", "odds 3d6", "why", "show", "rule flee", "note [b]"),
    *("condition Grok wet for 1 rounds", "name other", "!save party", "load party", "!export log", "house", "dice"),
]
WAYS_IN = "1 2 3 4 1 3 l d s r b c"  # on the title screen


def screen_name(app):
    """What is on the screen, in more detail than its class where that tells little."""
    screen = app.screen
    name = type(getattr(screen, "view", screen)).__name__
    return "too small" if getattr(screen, "too_small", False) else name


def next_move(app, rng):
    """A move is its kind and then its details. Pure chance would seldom finish a crawl or seat a party."""
    where, draw = screen_name(app), rng.random()
    if draw < (0.4 if where == "too small" else 0.02):
        return "resize", *rng.choice(TOO_SMALL if rng.random() < 0.25 else SIZES)
    if draw < 0.1:
        kind = rng.choice(["click", "click", "click", "wheel"])
        return kind, rng.randrange(app.size.width), rng.randrange(app.size.height)
    if draw < 0.105:
        return "paste", "\n".join(rng.sample(LINES, 2))
    if where == "TitleScreen" and draw < 0.4:
        return "keys", rng.choice(WAYS_IN.split())
    if where == "TableScreen" and draw < 0.3:
        return "keys", "ctrl+u", *rng.choice(LINES), "enter"
    if where in ("CombatScreen", "ExplorationScreen") and draw < 0.25:
        return "keys", "enter"
    if draw < 0.7:
        return "keys", rng.choice(STEERING)
    if draw < 0.95:
        return "keys", rng.choice(OTHERS)
    return "keys", *rng.choices(STEERING + OTHERS[:20], k=3)  # faster than they can be painted


def post(app, move):
    match move:
        case "keys", *keys:
            sent = [key_event(key) for key in keys]
        case "click", x, y:
            sent = [kind(None, x, y, 0, 0, 1, False, False, False) for kind in (events.MouseDown, events.MouseUp)]
        case "wheel", x, y:
            sent = [events.MouseScrollDown(None, x, y, 0, 0, 0, False, False, False)]
        case "paste", text:
            sent = [events.Paste(text)]
        case "resize", width, height:
            # The pilot's own resize waits for the app to settle, which would hide the races that this looks for.
            app._driver._size = size = Size(width, height)
            sent = [events.Resize(size, size)]
    for event in sent:
        app.post_message(event.set_sender(app))


async def _play(choose, count, made, reached):
    """Quitting starts the game again, so that saves and settings are read back too."""
    while len(made) < count:
        app = DungeonApp()
        try:
            async with app.run_test(notifications=True) as pilot:
                await pilot.pause(0)
                while len(made) < count and app.return_code is None:
                    reached[screen_name(app)] += 1
                    made.append(choose(app))
                    post(app, made[-1])
                    is_resize = made[-1][0] == "resize"
                    for delay in (0, 0.02 if is_resize else 0):  # Textual waits for resizing to stop.
                        if app.return_code is None:
                            await pilot.pause(delay)
        finally:
            for game in (app.session, app.table):
                if game:
                    game.close()


def episode(seed, count=EPISODE, replay=None):
    """The moves that were made, how many on each screen, and what was raised, if anything."""
    rng, made, reached = random.Random(seed), [], Counter()

    def choose(app):
        return next_move(app, rng) if replay is None else replay[len(made)]

    with (
        tempfile.TemporaryDirectory() as home,
        chdir(home),
        patch.dict(os.environ, DUNGEON_TUI_HOME=home),
        patch("os.urandom", random.Random(seed).randbytes),
        redirect_stderr(StringIO()),
    ):
        random.seed(seed)
        try:
            asyncio.run(_play(choose, count if replay is None else len(replay), made, reached))
        except Exception as error:
            return made, reached, error
    return made, reached, None


def shrunk(seed, moves, error):
    """Leave out ever shorter stretches, for as long as the same error comes."""
    stretch = len(moves) // 2
    while stretch:
        for start in reversed(range(0, len(moves), stretch)):
            made, _, raised = episode(seed, replay=moves[:start] + moves[start + stretch :])
            if repr(raised) == repr(error):
                moves = made
        stretch //= 2
    return moves


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("moves", metavar="MOVES", nargs="?", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0, help="the first episode's; each one after adds 1")
    parser.add_argument("--shrink", action="store_true", help="cut down the moves of an episode that raises")
    options = parser.parse_args()
    everywhere, failures, seed = Counter(), 0, options.seed
    while everywhere.total() < options.moves:
        made, reached, error = episode(seed, min(EPISODE, options.moves - everywhere.total()))
        everywhere += reached
        if error:
            failures += 1
            traceback.print_exception(error, limit=-8, file=sys.stdout)
            print(f"seed {seed}, {len(made)} moves:", shrunk(seed, made, error) if options.shrink else made[-8:])
        seed += 1
    print(", ".join(f"{name} {count}" for name, count in everywhere.most_common()))
    print(f"{everywhere.total()} moves, {failures} episodes raised")
    sys.exit(bool(failures))
