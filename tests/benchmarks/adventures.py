"""How an adventure's costs grow with its rooms: python -m tests.benchmarks.adventures [ROOMS...]

Each time is the least of several tries, in this process's CPU time. Each memory is the peak that tracemalloc sees.
"""

import contextlib
import gc
import io
import os
import sys
import tempfile
import tracemalloc
from pathlib import Path
from time import process_time

import tomli_w

from dungeon_tui.cli.check import check
from dungeon_tui.cli.commands import GC_THRESHOLD
from dungeon_tui.play.crawl import start
from dungeon_tui.rules.core.known_map import known_doors
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.user.save_files import SaveFile

SIZES = 50, 500
TRIES = 5
TEXT = "The dust here has been swept into squares, and somebody has numbered them. " * 2


def gallery(size):
    """A long hall in bays of five rooms. A story in each gives the key to the next, and two side rooms are left shut.

    So a party at the far end has a long way behind it, and many tokens and many doors that it has yet to try.
    """
    rooms, bays = {}, size // 5
    for bay in range(bays):
        x, key = bay * 8 - 800, f"key {bay}"
        onward = {"to": f"hall-{bay + 1}" if bay + 1 < bays else "lair", "needs": key}
        tested = {"label": "Reach for it", "test": "wits", "success": {"gives": [key]}, "failure": {"gives": [key]}}
        choices = [{"label": "Take it", "success": {"gives": [key]}}, tested, {"label": "Leave it", "success": {}}]
        sides = [f"store-{bay}", {"to": f"niche-{bay}", "hidden": True}]
        rooms |= {
            f"hall-{bay}": {"lit": True, "rect": [x, 0, 3, 3], "exits": [f"desk-{bay}", *sides]},
            f"desk-{bay}": {"rect": [x + 4, 0, 3, 3], "choices": choices, "exits": [onward, f"den-{bay}"]},
            f"store-{bay}": {"kind": "cache", "rect": [x, 4, 3, 3]},
            f"niche-{bay}": {"kind": "shrine", "rect": [x, -4, 3, 3]},
            f"den-{bay}": {"kind": "fight", "kin": "beast", "rect": [x + 4, 4, 3, 3]},
        }
    rooms["lair"] = {"kind": "boss", "rect": [bays * 8 - 800, 0, 3, 3]}
    rooms = {key: room | {"text": TEXT, "secret": TEXT} for key, room in rooms.items()}
    return tomli_w.dumps({"format": 1, "adventure": {"title": "The Long Gallery"}, "rooms": rooms})


def at_the_far_end(path):
    """A saved crawl that has come straight down the hall, and the door into its last story."""
    ruleset_info = RULESETS[0]
    content_set = with_adventure(SHIPPED, path)
    session = start.unsaved_crawl(ruleset_info, "far", content_set, ruleset_info.ruleset().house_type(), quick=True)
    last = [room for room in session.crawl.dungeon.rooms if room.key.startswith("desk")][-1]
    while True:
        action = session.pending.legal[0]
        if session.at_fork:
            doors = (one for one in session.pending.legal if isinstance(one, Door))
            action = next(door for door in doors if door.room.key.startswith(("hall", "desk")))
            if action.room is last:
                session.file = SaveFile.new(ruleset_info.id)
                session.save()
                return session
        session.choose(action)


def tasks(path):
    session = at_the_far_end(path)

    def checking():
        with contextlib.redirect_stdout(io.StringIO()):
            assert check(path) == 0

    def move():
        """A search, with its save, the next menu and the map, and then its undoing."""
        session.choose(next(action for action in session.pending.legal if action.verb == "search"))
        assert [session.caption(action) for action in session.pending.actions]
        assert session.map_rooms
        assert known_doors(session.crawl.dungeon, session.game.progress, session.game.state.carried)
        session.undo()

    return {"load": lambda: with_adventure(SHIPPED, path).dungeon(RULESETS[0], "far"), "check": checking, "move": move}


def milliseconds(task):
    began = process_time()
    task()
    return (process_time() - began) * 1000


def kilobytes(task):
    tracemalloc.start()
    task()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024


def main(sizes):
    gc.set_threshold(GC_THRESHOLD)  # Every command sets this.
    figures = {}
    with tempfile.TemporaryDirectory() as home:
        os.environ["DUNGEON_TUI_HOME"] = home
        for size in sizes:
            path = Path(home, f"{size}.toml")
            path.write_text(gallery(size), encoding="utf-8")
            for name, task in tasks(path).items():
                figures.setdefault(f"{name}, ms", []).append(min(milliseconds(task) for _ in range(TRIES)))
                figures.setdefault(f"{name}, kB", []).append(kilobytes(task))
    print(f"{'rooms':<10}", *(f"{size:>8}" for size in sizes), f"{sizes[-1] / sizes[0]:>7.1f}x")
    for name, row in figures.items():
        print(f"{name:<10}", *(f"{figure:>8.1f}" for figure in row), f"{row[-1] / row[0]:>7.1f}x")


if __name__ == "__main__":
    main([*map(int, sys.argv[1:])] or SIZES)
