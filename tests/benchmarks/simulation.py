"""The speed of simulation: python -m tests.benchmarks.simulation

The unit is one start of the baseline app on a pseudo-terminal, measured afresh beside each figure.
"""

import os
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.shipped import content
from tests.benchmarks.speed import BASELINE, busiest_fight, compile_game, drain, launch, open_terminal, press, wait_for
from tests.terminal import run

SIZE = 80, 24


def unit():
    return median(launch(SIZE, "Tick 0", command=BASELINE) for _ in range(3))


def simulation(ruleset):
    began = perf_counter()
    assert run("simulate", "--rules", ruleset, "--runs", "1000", "--json").returncode == 0
    return (perf_counter() - began) / unit()


def side_by_side():
    """Units to the first numbers, and a key's time during a simulation over its time without one."""

    def key():
        return median(press(terminal, digit) for digit in "25" * 15)

    with open_terminal(SIZE, "compare") as terminal:
        wait_for(terminal, "Which way?")
        terminal.send("\t")
        drain(terminal, 0.5)
        idle, began = key(), perf_counter()
        terminal.send("\t")
        first = wait_for(terminal, "Won ") - began
        terminal.send("\t\t\t")
        drain(terminal, 0.2)
        slowdown = key() / idle
    return first / unit(), slowdown


def coach(ruleset_info, folder):
    """Units from asking for hints in a busy fight to the first figure, in full screen and in line mode."""
    path, times = Path(folder) / "fight.toml", []
    text, _ = busiest_fight(ruleset_info, path)
    for flags, prompt, keys in (((), "Round", "h"), (("--plain",), "> ", "h\n")):
        path.write_text(text, encoding="utf-8")
        with open_terminal(SIZE, "resume", str(path), *flags) as terminal:
            wait_for(terminal, prompt)
            drain(terminal, 0.5)
            began = perf_counter()
            terminal.send(keys)
            times.append(wait_for(terminal, "±") - began)
    return [time / unit() for time in times]


def danger(ruleset_info):
    """Units from `danger` to its first figures on screen, and a key's time as it works over its time after `show`."""
    kind = next(iter(content.book(ruleset_info).foes))
    with open_terminal(SIZE, "table", "--rules", ruleset_info.id) as terminal:
        wait_for(terminal, "outside")
        terminal.send(f"ready\rroom\rstage {kind} x4\r")
        drain(terminal, 1)
        began = perf_counter()
        terminal.send("danger\r")
        first = wait_for(terminal, "The party wins") - began
        busy, idle = [], []
        for _ in range(9):
            busy.append(press(terminal, "\t"))
            terminal.send("\x1b")
            drain(terminal, 0.3)
            terminal.send("show\r")
            drain(terminal, 0.3)
            idle.append(press(terminal, "\t"))
            terminal.send("\x1b")
            drain(terminal, 0.3)
            terminal.raw = b""
            terminal.send("danger\r")
            wait_for(terminal, "The party wins")
    return first / unit(), median(busy) / median(idle)


if __name__ == "__main__":
    compile_game()
    with tempfile.TemporaryDirectory() as home:
        os.environ["DUNGEON_TUI_HOME"] = home
        print(f"unit: {unit() * 1000:.0f} ms")
        for ruleset_info in RULESETS:
            print(
                f"1,000 crawls of {ruleset_info.id}: {median(simulation(ruleset_info.id) for _ in range(3)):.1f} units"
            )
        first, slowdown = map(median, zip(*(side_by_side() for _ in range(5)), strict=True))
        print(f"first numbers: {first:.1f} units")
        print(f"a key during a simulation: {slowdown:.2f} times its usual")
        for ruleset_info in RULESETS:
            screen, lines = map(median, zip(*(coach(ruleset_info, home) for _ in range(3)), strict=True))
            print(f"the coach's first figures in {ruleset_info.id}: {screen:.1f} units, and {lines:.1f} in line mode")
            first, slowdown = map(median, zip(*(danger(ruleset_info) for _ in range(3)), strict=True))
            print(f"danger's first figures in {ruleset_info.id}: {first:.1f} units; a key takes {slowdown:.2f} times")
