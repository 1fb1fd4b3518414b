"""Kills the game at random moments, and checks what resumes: python -m tests.benchmarks.kills [KILLS]

The game runs on a pseudo-terminal and leaves a tally mark each time that it finishes an action. After the kill, the
save must be the game as it stood at that count or the one before, as found by playing the same actions here, unsaved.
"""

import argparse
import os
import random
import select
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, islice, product

from dungeon_tui.play import resume
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.files.atomic_write import WORTH_REUSING
from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.table_format import PAGE
from tests.bench import unsaved
from tests.terminal import PATIENCE, Terminal

KINDS = ("crawl", "table", "long table")
MODES = ("full screen", "line mode")
MOST_ACTIONS = 40
ALLOWED = {"the last finished action": 0, "the one before": -1, "the one under way, saved whole": 1}
LOST = "NEITHER"
TALLYING = """
import os, sys
from dungeon_tui.cli import main
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.table import dispatch

tally = os.open(sys.argv.pop(1), os.O_WRONLY | os.O_APPEND)

def tallied(act):
    return lambda *arguments, **more: (act(*arguments, **more), os.write(tally, b"|"))[0]

Session.choose, dispatch.run_line = tallied(Session.choose), tallied(dispatch.run_line)
sys.exit(main())
"""


def standing(game):
    if hasattr(game, "journal"):
        return game.game, tuple(game.journal)
    return game.snapshot, tuple(game.beats), game.question


def a_crawl(ruleset_info, chance):
    """The arguments, the lines to type, and how the game stands before each and after the last."""
    session = unsaved(ruleset_info, chance.randrange(10_000))
    stands = [standing(session)]
    while not session.over and len(stands) <= MOST_ACTIONS:
        session.choose(session.pending.default)
        stands.append(standing(session))
    return ("play", "--quick", "--rules", ruleset_info.id, "--seed", session.seed), [""] * (len(stands) - 1), stands


def a_table(ruleset_info, chance, *, long):
    """A long one has enough log for its saves to be patched rather than written whole."""
    table, path = new_table(ruleset_info, "kills"), save_files.table_path("kills")
    for line in ["ready", *[f"note {'z' * (WORTH_REUSING // PAGE // 2)}"] * PAGE * long]:
        assert run_line(table, line).ok
    path.parent.mkdir(parents=True)
    save_files.write_whole(path, table.text())
    lines, stands = [], [standing(table)]
    while len(lines) < MOST_ACTIONS:
        who, number = chance.choice([*table.snapshot.everyone, "Imp"]), len(lines)
        usual = [f"{who} attack", f"!{who} attack Imp", "foe Imp", "foes", "undo", "redo", f"note {number}"]
        line = chance.choice(["pass", "undo"] if isinstance(table.asking, Choice) else usual)
        if run_line(table, line).ok:
            lines.append(line)
            stands.append(standing(table))
    return ("table", "--name", "kills"), lines, stands


def read_for(terminal, seconds):
    """Or the game would stall on a full terminal."""
    deadline = time.monotonic() + seconds
    while select.select([terminal.master], [], [], max(deadline - time.monotonic(), 0))[0]:
        terminal.raw += os.read(terminal.master, 2**16)


def kill(kind, mode, ruleset_info, chance, most=MOST_ACTIONS):
    """One kill, in the present DUNGEON_TUI_HOME. It gives where the game resumed, and whether a write was cut."""
    arguments, lines, stands = (
        a_crawl(ruleset_info, chance) if kind == "crawl" else a_table(ruleset_info, chance, long=kind == "long table")
    )
    tally = save_files.home() / "tally"
    tally.parent.mkdir(parents=True, exist_ok=True)
    tally.touch()
    plain = mode == "line mode"
    command = [sys.executable, "-c", TALLYING, str(tally), *arguments, *["--plain"] * plain]
    sent = chance.randint(2, min(len(lines), most))
    ahead = chance.choice([1, 1, 2, 5])  # how many of them are still to be done as the fuse is lit
    with Terminal(command=command) as terminal:
        terminal.wait_for(*(["> "] if plain else ["Which way?", "Type a line"]))
        deadline = time.monotonic() + PATIENCE
        for done, line in enumerate(lines[:sent], start=1):
            terminal.send(f"{line}\r")
            while done <= sent - ahead and tally.stat().st_size < done:
                assert time.monotonic() < deadline, f"stuck at {line!r}"
                read_for(terminal, 0.001)
            read_for(terminal, chance.uniform(0, 0.03) * (done <= sent - ahead))
        while tally.stat().st_size <= sent - ahead and chance.random() < 0.995:
            read_for(terminal, 0.0005)
        read_for(terminal, chance.choice([0.002, 0.01, 0.04, 0.15]) * chance.random())
    finished = tally.stat().st_size
    in_mid_write = any((save_files.home() / "saves").glob(".*.part"))
    path = save_files.latest() or next((save_files.home() / "finished").glob("*.toml"), None)
    found = stands[0]  # a game that was never saved is as good as one that was never begun
    if path:
        game = resume.resume(path)
        game.file.close()
        found = standing(game)
    fits = (name for name, at in ALLOWED.items() if found in stands[max(finished + at, 0) :][:1])
    return next(fits, LOST), in_mid_write


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", metavar="KILLS", nargs="?", type=int, default=200)
    outcomes, writes = Counter(), 0
    plan = islice(cycle(product(RULESETS, ("crawl", *KINDS), MODES)), parser.parse_args().kills)
    for number, (ruleset_info, kind, mode) in enumerate(plan):
        with tempfile.TemporaryDirectory() as home:
            os.environ["DUNGEON_TUI_HOME"] = home
            outcome, in_mid_write = kill(kind, mode, ruleset_info, random.Random(number))
        outcomes[mode, outcome] += 1
        writes += in_mid_write
    for (mode, outcome), count in sorted(outcomes.items()):
        print(f"{mode}, resumed at {outcome}: {count}")
    print(f"{outcomes.total()} kills, {writes} of them in the middle of a write")
    sys.exit(any(outcome == LOST for _, outcome in outcomes))
