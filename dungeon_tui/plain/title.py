"""The title screen in line mode."""

from collections.abc import Callable
from functools import partial

from dungeon_tui.plain.crawl import ask, say
from dungeon_tui.play import resume, start
from dungeon_tui.play.lesson import Lesson
from dungeon_tui.play.session import Session
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage import shelf
from dungeon_tui.storage.packs import Stock
from dungeon_tui.storage.settings import Settings


def choose_game(settings: Settings) -> Session | Table:
    """End of input, and `q`, raise EOFError."""
    print("dungeon-tui: five minutes down a hole")
    typed_dice = settings.dice == "typed"
    begin = partial(start.new_crawl, typed_dice=typed_dice, stock=Stock(settings.difficulty))
    ways: dict[str, Callable[[], Session | Table]] = {}
    if latest := shelf.latest():
        try:
            ways[f"Continue: {resume.describe(resume.load(latest))}"] = partial(resume.resume, latest)
        except resume.DamagedSaveError as damage:
            print(f"Cannot continue {damage.cause}")
            if damage.previous:
                ways["Continue from the save before it"] = partial(resume.resume, damage.previous)
    for listing in RULESETS:
        ways[f"Quick crawl: {listing.title}. {listing.pitch}"] = partial(begin, listing, quick=True)
    for listing in RULESETS:
        ways[f"Build a party: {listing.title}"] = partial(begin, listing, quick=False)
    for listing in RULESETS:
        ways[f"Run a real table: {listing.title}"] = partial(open_table, listing)
    for listing in RULESETS:
        ways[f"Daily dungeon: {listing.title}"] = partial(start.todays, listing, typed_dice=typed_dice)
    for listing in RULESETS:
        ways[f"A one-minute lesson: {listing.title}"] = partial(Lesson, listing)
    say(f"{number:>2}. {way}{' [Enter]' if number == 1 else ''}" for number, way in enumerate(ways, start=1))
    numbered = {str(number): way for number, way in enumerate(ways.values(), start=1)}
    while (typed := ask().lower() or "1") not in ("q", "quit", "exit"):
        if typed in numbered:
            return numbered[typed]()
        print(f"Type 1 to {len(ways)}, or q to quit.")
    raise EOFError
