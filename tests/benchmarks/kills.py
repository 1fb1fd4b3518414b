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
from dungeon_tui.storage.files.atomic_write import WORTH_REUSING
from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.table_format import PAGE
from tests.bench import SHIPPED_RULESETS, unsaved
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


def game_state(game):
    if hasattr(game, "journal"):
        return game.game, tuple(game.journal)
    return game.snapshot, tuple(game.beats), game.question


def plan_crawl(ruleset_info, rng):
    """The arguments, the lines to type, and how the game stands before each and after the last."""
    session = unsaved(ruleset_info, rng.randrange(10_000))
    states = [game_state(session)]
    while not session.over and len(states) <= MOST_ACTIONS:
        session.choose(session.pending.default)
        states.append(game_state(session))
    return ("play", "--quick", "--rules", ruleset_info.id, "--seed", session.seed), [""] * (len(states) - 1), states


def plan_table(ruleset_info, rng, *, long):
    """A long one has enough log for its saves to be patched rather than written whole."""
    table, path = new_table(ruleset_info, "kills"), save_files.table_path("kills")
    long_notes = [f"note {'z' * (WORTH_REUSING // PAGE // 2)}"] * PAGE if long else []
    for line in ["ready", *long_notes]:
        assert run_line(table, line).ok
    path.parent.mkdir(parents=True)
    save_files.write_whole(path, table.text())
    lines, states = [], [game_state(table)]
    while len(lines) < MOST_ACTIONS:
        who, number = rng.choice([*table.snapshot.everyone, "Imp"]), len(lines)
        usual = [f"{who} attack", f"!{who} attack Imp", "foe Imp", "foes", "undo", "redo", f"note {number}"]
        line = rng.choice(["pass", "undo"] if isinstance(table.asking, Choice) else usual)
        if run_line(table, line).ok:
            lines.append(line)
            states.append(game_state(table))
    return ("table", "--name", "kills"), lines, states


def read_for(terminal, seconds):
    """The game would stall if nobody read its terminal."""
    deadline = time.monotonic() + seconds
    while select.select([terminal.master], [], [], max(deadline - time.monotonic(), 0))[0]:
        terminal.raw += os.read(terminal.master, 2**16)


def kill(kind, mode, ruleset_info, rng, most=MOST_ACTIONS):
    """One kill, in the present DUNGEON_TUI_HOME. It gives where the game resumed, and whether a write was cut."""
    arguments, lines, states = (
        plan_crawl(ruleset_info, rng) if kind == "crawl" else plan_table(ruleset_info, rng, long=kind == "long table")
    )
    tally = save_files.home() / "tally"
    tally.parent.mkdir(parents=True, exist_ok=True)
    tally.touch()
    plain = mode == "line mode"
    command = [sys.executable, "-c", TALLYING, str(tally), *arguments]
    if plain:
        command.append("--plain")
    sent = rng.randint(2, min(len(lines), most))
    ahead = rng.choice([1, 1, 2, 5])  # This many lines are still unfinished when the wait for the kill begins.
    with Terminal(command=command) as terminal:
        terminal.wait_for(*(["> "] if plain else ["Which way?", "Type a line"]))
        deadline = time.monotonic() + PATIENCE
        for done, line in enumerate(lines[:sent], start=1):
            terminal.send(f"{line}\r")
            while done <= sent - ahead and tally.stat().st_size < done:
                assert time.monotonic() < deadline, f"stuck at {line!r}"
                read_for(terminal, 0.001)
            pause = rng.uniform(0, 0.03)
            read_for(terminal, pause if done <= sent - ahead else 0)
        while tally.stat().st_size <= sent - ahead and rng.random() < 0.995:
            read_for(terminal, 0.0005)
        read_for(terminal, rng.choice([0.002, 0.01, 0.04, 0.15]) * rng.random())
    finished = tally.stat().st_size
    in_mid_write = any((save_files.home() / "saves").glob(".*.part"))
    path = save_files.latest() or next((save_files.home() / "finished").glob("*.toml"), None)
    found = states[0]  # a game that was never saved is as good as one that was never begun
    if path:
        game = resume.resume(path)
        game.file.close()
        found = game_state(game)
    fits = (name for name, offset in ALLOWED.items() if found in states[max(finished + offset, 0) :][:1])
    return next(fits, LOST), in_mid_write


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", metavar="KILLS", nargs="?", type=int, default=200)
    outcomes, writes = Counter(), 0
    plan = islice(cycle(product(SHIPPED_RULESETS, ("crawl", *KINDS), MODES)), parser.parse_args().kills)
    for number, (ruleset_info, kind, mode) in enumerate(plan):
        with tempfile.TemporaryDirectory() as home:
            os.environ["DUNGEON_TUI_HOME"] = home
            outcome, in_mid_write = kill(kind, mode, ruleset_info, random.Random(number))
        outcomes[mode, outcome] += 1
        if in_mid_write:
            writes += 1
    for (mode, outcome), count in sorted(outcomes.items()):
        print(f"{mode}, resumed at {outcome}: {count}")
    print(f"{outcomes.total()} kills, {writes} of them in the middle of a write")
    sys.exit(any(outcome == LOST for _, outcome in outcomes))
