"""How long 1,000 sensible crawls take: python -m tests.benchmarks.simulation

The unit is one start of the baseline app on a pseudo-terminal, measured in the same run.
"""

import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from dungeon_tui.rules.registry import RULESETS
from tests.terminal import Terminal, run

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline_app.py"))]


def one_start():
    began = perf_counter()
    with Terminal(command=BASELINE) as terminal:
        # The raw bytes, so that the time spent emulating a screen is not counted.
        terminal.stream.feed = lambda data: None
        terminal.wait(lambda: b"Tick 0" in terminal.raw)
        return perf_counter() - began


def simulation(ruleset):
    began = perf_counter()
    assert run("simulate", "--rules", ruleset, "--runs", "1000", "--json").returncode == 0
    return perf_counter() - began


if __name__ == "__main__":
    unit = median(one_start() for _ in range(7))
    print(f"unit: {unit * 1000:.0f} ms")
    for listing in RULESETS:
        seconds = median(simulation(listing.id) for _ in range(3))
        print(f"{listing.id}: {seconds / unit:.1f} units ({seconds:.1f} s)")
