"""How soon a watcher shows a line, and what it costs the table: python -m tests.benchmarks.watching

A new table and one of 10,000 entries each run on a pseudo-terminal, with a full-screen watcher on another. They take
turns, so that both meet the same noise. A second new table has no watcher, and is the measure of a line's cost.
"""

import argparse
import os
import tempfile
from contextlib import ExitStack, closing
from itertools import cycle, islice
from statistics import median
from time import perf_counter, sleep

from attrs import evolve

from dungeon_tui.play.table.opening import open_table
from dungeon_tui.storage.user.table_format import LogRecord
from tests.bench import CRAWLER
from tests.benchmarks.speed import compile_game, cpu_seconds, drain, open_terminal, press, wait_for
from tests.seats import say

SIZE = 80, 24
ENTRIES = {"alone": 0, "new": 0, "long": 10_000}
IDLE_SECONDS = 5


def prepare(name, entries):
    """No two records are alike, since a watcher parses those that are only once."""
    with closing(open_table(CRAWLER, name)) as table:
        say(table, "ready", "foe Post hp=9999", "set Oda name=mark0x", "Bram attack Post: 6 6 5")
        for number, entry in enumerate(islice(cycle(table.latest.entries), entries)):
            table._log.add(LogRecord(f"Bram attack Post +{number}", (evolve(entry),)))
        table.save()


def measure(lines):
    for name, entries in ENTRIES.items():
        prepare(name, entries)
    with ExitStack() as stack:
        tables, watchers = {}, {}
        for command, terminals, names in (("table --name", tables, ENTRIES), ("watch", watchers, ("new", "long"))):
            for name in names:
                began = perf_counter()
                terminals[name] = stack.enter_context(open_terminal(SIZE, *command.split(), name))
                print(f"{command} {name} opens in {wait_for(terminals[name], 'Post') - began:.2f} s")
                drain(terminals[name], 1)
        keys, delays = {name: [] for name in tables}, {name: [] for name in watchers}
        for number in range(1, lines + 1):
            for name, table in tables.items():
                table.send(f"set mark{number - 1}x name=mark{number}x")
                drain(table, 0.15)
                sent = perf_counter()
                keys[name].append(press(table, "\r"))
                if name in watchers:
                    delays[name].append(wait_for(watchers[name], f"mark{number}x") - sent)
                for terminal in (table, *watchers.values()):
                    drain(terminal, 0.1)
        before = cpu_seconds(watchers["long"])
        sleep(IDLE_SECONDS)
        idle = (cpu_seconds(watchers["long"]) - before) / IDLE_SECONDS
    for name, samples in delays.items():
        print(f"{name}: a line is watched in {median(samples):.2f} s, at worst {max(samples):.2f} (aim: 0.5)")
    for other, label in (("new", "with a watcher"), ("alone", "with none")):
        ratio = median(keys["long"]) / median(keys[other])
        print(f"a line at 10,000 entries with a watcher, against a new table {label}: {ratio:.2f} (aim: 1.3)")
    print(f"an idle watcher: {idle:.2%} of a core")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=40, metavar="N", help="for each figure")
    options = parser.parse_args()
    compile_game()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DUNGEON_TUI_HOME"] = folder
        measure(options.lines)
