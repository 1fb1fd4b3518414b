"""Launch, keys and memory on a real pseudo-terminal, against a bare Textual app: python -m tests.benchmarks.speed

Ours and the baseline take turns, so that both meet the same noise. A key's time runs to the last byte of its frame.
Motion, tips and autosave are on, as they are for a new player.
"""

import argparse
import compileall
import os
import select
import sys
import tempfile
from collections import defaultdict
from itertools import cycle, islice
from operator import truediv
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep
from unittest.mock import patch

from attrs import evolve

from dungeon_tui.play.crawl import start
from dungeon_tui.play.resume import load
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.user.table_format import LogRecord
from tests.bench import CRAWLER
from tests.exports import generated_export, written
from tests.terminal import ROOT, Terminal

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline_app.py"))]
QUIET = 0.02  # seconds of silence that end a frame; an animation's next one is further off
LANDED = 0.12  # seconds of silence that show the dice have landed
SHORTEST_FIGHT = 8
IMPORTED_ROOMS, ROOMS_EXPLORED = 70, 15


def compile_game():
    """As an install does, and as has been done for the baseline's Textual, whatever PYTHONDONTWRITEBYTECODE says."""
    for package in ("dungeon_tui", "content"):
        compileall.compile_dir(ROOT / package, quiet=1)


def drain(terminal, quiet):
    """When the last byte came. Nothing is emulated, so that the emulator's time is not counted."""
    last = None
    while select.select([terminal.master], [], [], quiet)[0]:
        terminal.raw += os.read(terminal.master, 2**16)
        last = perf_counter()
    return last


def wait_for(terminal, words):
    while words.encode() not in terminal.raw:
        assert select.select([terminal.master], [], [], 60)[0], terminal.raw[-2000:]
        terminal.raw += os.read(terminal.master, 2**16)
    return perf_counter()


def press(terminal, key):
    drain(terminal, 0)  # A late frame from before would pass for this key's.
    sent = perf_counter()
    terminal.send(key)
    assert select.select([terminal.master], [], [], 10)[0], f"{key!r} painted nothing"
    return drain(terminal, QUIET) - sent


def proc(terminal, name):
    return Path(f"/proc/{terminal.process.pid}/{name}").read_text()


def megabytes(terminal):
    return int(proc(terminal, "statm").split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(terminal):
    return int(proc(terminal, "schedstat").split()[0]) / 1e9


def percentile_99(times):
    return quantiles(times, n=100, method="inclusive")[-1]


def open_terminal(size, *arguments, **options):
    return Terminal(*arguments, size=size, COLORTERM="truecolor", **options)


def launch(size, words, *arguments, **options):
    began = perf_counter()
    with open_terminal(size, *arguments, **options) as terminal:
        return wait_for(terminal, words) - began


def big_export(folder):
    return written(Path(folder), generated_export(1, IMPORTED_ROOMS))


def launches(size, rounds, folder):
    """To the title, with and without a save to continue, and to each ruleset's first door."""
    no_save, with_save = str(Path(folder) / "no-save"), str(Path(folder) / "with-save")
    with patch.dict(os.environ, DUNGEON_TUI_HOME=with_save):
        start.new_crawl(CRAWLER, "a", quick=True).close()
    export = str(big_export(folder))
    times = defaultdict(list)
    for _ in range(rounds):
        times["baseline"].append(launch(size, "Tick 0", command=BASELINE))
        times["title"].append(launch(size, "Quick crawl", DUNGEON_TUI_HOME=no_save))
        times["title with a save"].append(launch(size, "Continue", DUNGEON_TUI_HOME=with_save))
        for ruleset_info in RULESETS:
            times[ruleset_info.id].append(launch(size, "Which way?", "play", "--quick", "--rules", ruleset_info.id))
            times[f"{ruleset_info.id} import"].append(
                launch(size, "Which way?", "play", "--quick", "--rules", ruleset_info.id, "--adventure", export)
            )
    # Each launch is compared with the baseline of its own round, as the machine's speed drifts from round to round.
    units = times.pop("baseline")
    ratios = ", ".join(f"{name} {median(map(truediv, samples, units)):.2f}" for name, samples in times.items())
    print(f"launch (baseline {median(units) * 1000:.0f} ms): {ratios}")


def busiest_fight(ruleset_info, path):
    """The one with most cards and options, of those in 30 dungeons that Enter does not end at once."""
    fights = []
    for seed in range(30):
        session = start.unsaved_crawl(
            ruleset_info, f"busy-{seed}", SHIPPED, ruleset_info.ruleset().house_type(), quick=True
        )
        while not session.over:
            fighting = session.board.round
            session.choose(ruleset_info.bot().choose(session.crawl, session.game, session.pending))
            if session.board.round and not fighting and not session.over:
                fights.append((len(session.board.cards), len(session.pending.options), session.text()))
    for *_, text in sorted(fights, reverse=True):
        path.write_text(text, encoding="utf-8")
        rehearsal, moves = load(path), 0
        while rehearsal.board.round and not rehearsal.over:
            rehearsal.choose(rehearsal.pending.default)
            moves += 1
        if moves >= SHORTEST_FIGHT:
            return text, moves
    raise LookupError("every fight is over too soon")


def fight_keys(ruleset_info, size, presses, folder):
    """Enter is pressed for as long as the fight lasts, and the fight is opened afresh as often as it takes."""
    path, ours, theirs = Path(folder) / "fight.toml", [], []
    text, moves = busiest_fight(ruleset_info, path)
    with open_terminal(size, command=BASELINE) as baseline:
        wait_for(baseline, "Tick 0")
        while len(ours) < presses:
            path.write_text(text, encoding="utf-8")
            with open_terminal(size, "resume", str(path)) as game:
                wait_for(game, "Round")
                drain(game, 0.5)
                for _ in range(moves - 1):  # the last leaves the fight
                    theirs.append(press(baseline, "n"))
                    ours.append(press(game, "\r"))
                    drain(game, LANDED)
                memory = megabytes(game) / megabytes(baseline)
    unit, slowest = median(theirs), percentile_99(ours)
    print(
        f"key in the busiest {ruleset_info.id} fight (baseline {unit * 1000:.1f} ms, {len(ours)} presses): "
        f"median {median(ours) / unit:.2f}, 99th percentile {slowest / unit:.2f}; memory {memory:.2f}"
    )


def deep_in_an_import(ruleset_info, folder):
    """A save at a fork, with much of the plan on the map, and how many presses of Enter the crawl then lasts."""
    content_set = with_adventure(SHIPPED, str(big_export(folder)))
    for seed in range(30):
        house = ruleset_info.ruleset().house_type()
        session = start.unsaved_crawl(ruleset_info, f"deep-{seed}", content_set, house, quick=True)
        while not session.over and not (session.at_fork and len(session.game.progress.route) > ROOMS_EXPLORED):
            session.choose(ruleset_info.bot().choose(session.crawl, session.game, session.pending))
        text, at_fork = session.text(), []
        while not session.over:
            at_fork.append(session.at_fork)
            session.choose(session.pending.default)
        if sum(at_fork) > 2:
            return text, at_fork[:-1]  # The last press opens the report.
    raise LookupError("every crawl is over too soon")


def import_keys(ruleset_info, size, presses, folder):
    """Enter plays on. At each fork the highlight first goes down and up, which traces the way to another door."""
    path, ours, theirs = Path(folder) / "import.toml", defaultdict(list), []
    text, at_fork = deep_in_an_import(ruleset_info, folder)
    with open_terminal(size, command=BASELINE) as baseline:
        wait_for(baseline, "Tick 0")
        while len(theirs) < presses:
            path.write_text(text, encoding="utf-8")
            with open_terminal(size, "resume", str(path)) as game:
                wait_for(game, "Which way?")
                drain(game, 0.5)
                for is_fork in at_fork:
                    theirs.append(press(baseline, "n"))
                    if is_fork:
                        ours["arrow"] += press(game, "\x1b[B"), press(game, "\x1b[A")
                    ours["door" if is_fork else "move in a room"].append(press(game, "\r"))
                    drain(game, LANDED)
                memory = megabytes(game) / megabytes(baseline)
    unit = median(theirs)
    ours["any key"] = [time for times in ours.values() for time in times]
    ratios = ", ".join(f"{kind} {median(times) / unit:.2f}" for kind, times in ours.items())
    print(
        f"median key in a {IMPORTED_ROOMS}-room import, {ruleset_info.id} (baseline {unit * 1000:.1f} ms): {ratios}; "
        f"99th percentile {percentile_99(ours['any key']) / unit:.2f}; memory {memory:.2f}"
    )


def table_keys(size, presses):
    for name, entries in (("new", 0), ("long", 10_000)):
        table = open_table(CRAWLER, name)
        for line in ("ready", "foe Post hp=9999", "Bram attack Post: 6 6 5"):
            run_line(table, line)
        run_line(table, "pass")
        for entry in islice(cycle(table.recent), entries):
            table._log.add(LogRecord("Bram attack Post", (evolve(entry),)))
        table.save()
        table.close()
    with open_terminal(size, "table", "--name", "new") as new, open_terminal(size, "table", "--name", "long") as long:
        times = {new: [], long: []}
        for terminal in times:
            wait_for(terminal, "Post")
            drain(terminal, 1)
        for terminal, samples in list(times.items()) * presses:
            terminal.send("set Post hp-=1")
            drain(terminal, 0.15)
            samples.append(press(terminal, "\r"))
            drain(terminal, 0.1)
    print(f"a line at a table with 10,000 entries, against a new one: {median(times[long]) / median(times[new]):.2f}")


def idle(size):
    for name, words, arguments in (
        ("title", "Quick crawl", ()),
        ("crawl", "Which way?", ("play", "--quick")),
        ("table", "pick a card", ("table",)),
    ):
        with open_terminal(size, *arguments) as terminal:
            wait_for(terminal, words)
            sleep(2)
            before = cpu_seconds(terminal)
            sleep(5)
            print(f"idle {name}: {(cpu_seconds(terminal) - before) / 5:.2%} of a core")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="launch, fight, import, table, idle (default: all)")
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--presses", type=int, default=200)
    options = parser.parse_args()
    size, parts = (
        tuple(map(int, options.size.split("x"))),
        options.parts or ("launch", "fight", "import", "table", "idle"),
    )
    compile_game()
    with tempfile.TemporaryDirectory() as home:
        os.environ["DUNGEON_TUI_HOME"] = home
        if "launch" in parts:
            launches(size, rounds=max(options.presses // 20, 3), folder=home)
        if "fight" in parts:
            for ruleset_info in RULESETS:
                fight_keys(ruleset_info, size, options.presses, home)
        if "import" in parts:
            for ruleset_info in RULESETS:
                import_keys(ruleset_info, size, options.presses, home)
        if "table" in parts:
            table_keys(size, options.presses // 4)
        if "idle" in parts:
            idle(size)
