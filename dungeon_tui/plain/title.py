"""The title screen in line mode."""

from collections.abc import Callable
from functools import partial

from dungeon_tui.plain.crawl import ask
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
from dungeon_tui.storage.shipped.parts import has_lesson
from dungeon_tui.storage.user import favourites, save_files

# Each line of the title menu, with the function that opens its game.
TitleMenu = dict[str, Callable[[], Session | Table]]


def start_with_settings(
    preferences: Preferences, ruleset_info: RulesetInfo, *, quick: bool, party: str = ""
) -> Session:
    content_set = ContentSet(preferences.settings.difficulty)
    return start.new_crawl(
        ruleset_info, quick=quick, typed_dice=preferences.typed_dice, content_set=content_set, party=party
    )


def choose_game(preferences: Preferences) -> Session | Table:
    """End of input, and `q`, raise EOFError."""
    print("dungeon-tui: five minutes down a hole")
    menu = _saved_games() | _new_games(preferences)
    for number, label in enumerate(menu, start=1):
        print(f"{number:>2}. {label}{' [Enter]' if number == 1 else ''}")
    openers = {str(number): opener for number, opener in enumerate(menu.values(), start=1)}
    while True:
        typed = ask().lower().removesuffix(".") or "1"
        if typed in ("q", "quit", "exit"):
            raise EOFError
        try:
            if typed in openers:
                return openers[typed]()
            print(f"Type 1 to {len(menu)}, or q to quit.")
        except RefusedError as refusal:
            print(f"No: {printable(str(refusal))}")


def _saved_games() -> TitleMenu:
    if latest := save_files.latest():
        try:
            return {f"Continue: {resume.describe(resume.load(latest))}": partial(resume.resume, latest)}
        except resume.DamagedSaveError as damage:
            print(f"Cannot continue {damage.cause}")
            if damage.previous:
                return {"Continue from the save before it": partial(resume.resume, damage.previous)}
    return {}


def _daily_label(ruleset_info: RulesetInfo) -> str:
    label = f"Daily dungeon: {ruleset_info.title}"
    match daily.status(ruleset_info, daily.today()):
        case daily.DailyStatus.NOT_STARTED:
            return label
        case daily.DailyStatus.PLAYED:
            return f"{label} (played; another try is practice)"
        case status:
            return f"{label} ({status})"


def _new_games(preferences: Preferences) -> TitleMenu:
    """A ruleset that has no table, or no lesson, has no line for it."""
    crawl = partial(start_with_settings, preferences)
    typed_dice = preferences.typed_dice
    menu: TitleMenu = {}
    for info in RULESETS:
        menu[f"Quick crawl: {info.title}. {info.pitch}"] = partial(crawl, info, quick=True)
    for info in RULESETS:
        menu[f"Build a party: {info.title}"] = partial(crawl, info, quick=False)
    for info in RULESETS:
        if info.has_table:
            menu[f"Run a real table: {info.title}"] = partial(open_table, info, typed_dice=typed_dice)
    for info in RULESETS:
        menu[_daily_label(info)] = partial(start.daily_crawl, info, typed_dice=typed_dice)
    for info in RULESETS:
        if has_lesson(info.id):
            menu[f"A one-minute lesson: {info.title}"] = partial(Lesson, info)
    for info in RULESETS:
        parties, _ = favourites.list_all(info)
        for party in parties:
            menu[f"Favourite party: {info.title}, {party.name}"] = partial(crawl, info, quick=True, party=party.name)
    return menu
