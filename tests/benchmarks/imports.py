"""How One Page Dungeon exports play: python -m tests.benchmarks.imports [FOLDER] [--rules R] [--runs N] [--enter]

Without a folder, it plays exports of 6 to 70 rooms that tests/exports.py generates. Each run has its own seed, and so
its own stocking and dice. The last column gives the medians of the runs that were won.
"""

import argparse
import json
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dungeon_tui.analysis.simulation import MOST_DECISIONS, wilson_interval
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.registry import RULESETS, find_ruleset
from dungeon_tui.storage.adventures.one_page import read_export
from dungeon_tui.storage.adventures.sources import Source
from dungeon_tui.storage.shipped import content
from tests.exports import generated_export

SIZES = (6, 10, 15, 20, 30, 45, 70)


class Run(NamedTuple):
    won: bool
    cause: str
    decisions: int
    rooms: int  # that were cleared, and had something in them
    fights: int
    relics: int


def enter_only(crawl, game, choice):
    return choice.default


def play(site, ruleset_info, seed, choose):
    dungeon = Source(site.title, site).dungeon(content.atlas(), ruleset_info.id, seed, relics=True)
    crawl = Crawl(ruleset_info.ruleset(), content.book(ruleset_info), dungeon)
    game, dice, decisions = crawl.start(crawl.ruleset.house_type(), quick=True), RandomStream(seed, "dice"), 0
    while isinstance(asked := crawl.pending(game), Choice):
        game, _ = crawl.advance(game, choose(crawl, game, asked), dice.roll)
        decisions += 1
        assert decisions < MOST_DECISIONS, f"{site.title} does not end with the seed {seed}"
    roles = [dungeon.rooms[room].role for room in game.progress.route[1:]]
    rooms = len(roles) - roles.count(Role.EMPTY)
    return Run(asked.won, asked.cause, decisions, rooms, roles.count(Role.FIGHT), len(game.state.carried.relics))


def line(name, runs):
    wins = [run for run in runs if run.won]
    low, high = wilson_interval(len(wins), len(runs))
    counts = ("decisions", "rooms", "fights", "relics") if wins else ()
    medians = ", ".join(f"{median_low(getattr(run, count) for run in wins)} {count}" for count in counts)
    return f"  {name:40.40} wins {len(wins) / len(runs):4.0%} ({low:.0%} to {high:.0%})  {medians}"


def generated_sites():
    with TemporaryDirectory() as folder:
        for size in SIZES:
            path = Path(folder, f"{size} rooms.json")
            path.write_text(json.dumps(generated_export(size, size)))
            yield path.stem, read_export(path)


def report(sites, ruleset_info, runs, *, enter):
    print(f"{ruleset_info.id}, {runs} runs of each, by {'Enter alone' if enter else 'the sensible bot'}")
    choose = enter_only if enter else ruleset_info.bot().choose
    every = []
    for name, site in sites:
        played = [play(site, ruleset_info, f"{name}-{run}", choose) for run in range(1, runs + 1)]
        print(line(name, played), flush=True)
        every += played
    print(line("all", every))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--rules")
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--enter", action="store_true", help="take the default at every choice")
    options = parser.parse_args()
    if options.folder:
        sites = [(path.stem, read_export(path)) for path in sorted(options.folder.glob("*.json"))]
    else:
        sites = list(generated_sites())
    if not sites:
        parser.error(f"{options.folder} has no .json files")
    for ruleset in [find_ruleset(options.rules)] if options.rules else RULESETS:
        report(sites, ruleset, options.runs, enter=options.enter)
