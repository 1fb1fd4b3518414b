"""The title screen in line mode."""

from collections.abc import Callable
from functools import partial

from dungeon_tui.plain.crawl import ask, print_lines
from dungeon_tui.play import resume
from dungeon_tui.play.crawl import daily, start
from dungeon_tui.play.crawl.lesson import Lesson
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.user import favourites, save_files

Ways = dict[str, Callable[[], Session | Table]]


def begin(preferences: Preferences, ruleset_info: RulesetInfo, *, quick: bool, party: str = "") -> Session:
    content_set = ContentSet(preferences.settings.difficulty)
    return start.new_crawl(
        ruleset_info, quick=quick, typed_dice=preferences.typed_dice, content_set=content_set, party=party
    )


def choose_game(preferences: Preferences) -> Session | Table:
    """End of input, and `q`, raise EOFError."""
    print("dungeon-tui: five minutes down a hole")
    ways = _continuing() | _starting(preferences)
    print_lines(f"{number:>2}. {way}{' [Enter]' if number == 1 else ''}" for number, way in enumerate(ways, start=1))
    numbered = {str(number): way for number, way in enumerate(ways.values(), start=1)}
    while (typed := ask().lower().removesuffix(".") or "1") not in ("q", "quit", "exit"):
        try:
            if typed in numbered:
                return numbered[typed]()
            print(f"Type 1 to {len(ways)}, or q to quit.")
        except RefusedError as refusal:
            print(f"No: {printable(str(refusal))}")
    raise EOFError


def _continuing() -> Ways:
    if latest := save_files.latest():
        try:
            return {f"Continue: {resume.describe(resume.load(latest))}": partial(resume.resume, latest)}
        except resume.DamagedSaveError as damage:
            print(f"Cannot continue {damage.cause}")
            if damage.previous:
                return {"Continue from the save before it": partial(resume.resume, damage.previous)}
    return {}


def _daily_line(ruleset_info: RulesetInfo) -> str:
    status = daily.status(ruleset_info, daily.today())
    if status == "played":
        status = "played; another try is practice"
    return f"Daily dungeon: {ruleset_info.title} ({status})" if status else f"Daily dungeon: {ruleset_info.title}"


def _starting(preferences: Preferences) -> Ways:
    crawl, typed = partial(begin, preferences), preferences.typed_dice
    ways: Ways = {f"Quick crawl: {one.title}. {one.pitch}": partial(crawl, one, quick=True) for one in RULESETS}
    ways |= {f"Build a party: {one.title}": partial(crawl, one, quick=False) for one in RULESETS}
    ways |= {f"Run a real table: {one.title}": partial(open_table, one, typed_dice=typed) for one in RULESETS}
    ways |= {_daily_line(one): partial(start.daily_crawl, one, typed_dice=typed) for one in RULESETS}
    ways |= {f"A one-minute lesson: {one.title}": partial(Lesson, one) for one in RULESETS}
    return ways | {
        f"Favourite party: {one.title}, {party.name}": partial(crawl, one, quick=True, party=party.name)
        for one in RULESETS
        for party in favourites.list_all(one)[0]
    }
