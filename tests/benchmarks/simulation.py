"""The speed of simulation: python -m tests.benchmarks.simulation

The unit is one start of the baseline app on a pseudo-terminal, measured in the same run.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from dungeon_tui.rules.registry import RULESETS
from tests.terminal import Terminal, run

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline_app.py"))]


def seconds_until(terminal, keys, words):
    """It watches the raw bytes, so that the time spent emulating a screen is not counted."""
    terminal.stream.feed, terminal.raw = lambda data: None, b""
    began = perf_counter()
    terminal.send(keys)
    terminal.wait(lambda: words.encode() in terminal.raw)
    return perf_counter() - began


def one_start():
    began = perf_counter()
    with Terminal(command=BASELINE) as terminal:
        seconds_until(terminal, "", "Tick 0")
        return perf_counter() - began


def simulation(ruleset):
    began = perf_counter()
    assert run("simulate", "--rules", ruleset, "--runs", "1000", "--json").returncode == 0
    return perf_counter() - began


def side_by_side():
    """Seconds to the first numbers, and a key's time during a simulation over its time without one."""

    def key():
        return median(seconds_until(terminal, digit, words) for digit, words in [("2", "target"), ("5", "smoke")] * 15)

    with Terminal("compare") as terminal:
        seconds_until(terminal, "", "Which way?")
        seconds_until(terminal, "\t", "A sword blow")
        idle = key()
        first = seconds_until(terminal, "\t", "Won ")
        seconds_until(terminal, "\t\t\t", "A sword blow")
        return first, key() / idle


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DUNGEON_TUI_HOME"] = home
        unit = median(one_start() for _ in range(7))
        print(f"unit: {unit * 1000:.0f} ms")
        for listing in RULESETS:
            seconds = median(simulation(listing.id) for _ in range(3))
            print(f"1,000 crawls of {listing.id}: {seconds / unit:.1f} units")
        first, slowdown = map(median, zip(*(side_by_side() for _ in range(5)), strict=True))
        print(f"first numbers: {first / unit:.1f} units")
        print(f"a key during a simulation: {slowdown:.2f} times its usual")
