"""The title screen in line mode."""

from collections.abc import Callable, Iterable
from functools import partial

from dungeon_tui.plain.crawl import ask, print_lines
from dungeon_tui.plain.records import codex_lines, record_lines
from dungeon_tui.play import resume
from dungeon_tui.play.crawl import adventures, daily, start, trials
from dungeon_tui.play.crawl.crawl_setup import Setup
from dungeon_tui.play.crawl.lesson import Lesson
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.play.preferences import Preferences
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.adventures.listing import KnownAdventure, known_adventures
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.shipped.listings import listing
from dungeon_tui.storage.shipped.parts import has_lesson
from dungeon_tui.storage.user import favourites, save_files

# Each line of the title menu, with the function that opens its game. One that only prints gives None.
TitleMenu = dict[str, Callable[[], Session | Table | None]]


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
    openers = dict(zip(_print_numbered(menu, first=1), menu.values(), strict=True))
    while True:
        typed = _read_choice("1")
        try:
            if typed in openers and (game := openers[typed]()):
                return game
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
    if company := daily.todays_company_name(ruleset_info):
        label += f", with {company}"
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
    # These come last, so that the lines above keep their numbers.
    earned = trials.earned()
    for info in RULESETS:
        if listing(info.id, "companies") or listing(info.id, "trials"):
            label = f"Choose a company or a trial: {info.title}"
            if highest := min(earned[info.id], len(listing(info.id, "trials"))):
                label += f" (trial {highest} earned)"
            menu[label] = partial(_chosen_crawl, preferences, info, highest)
    menu["Records"] = lambda: print_lines(record_lines())
    menu["Codex: the foes, relics and stories that you have met"] = lambda: print_lines(codex_lines())
    menu["Adventures: dungeons that someone wrote"] = partial(_chosen_adventure, preferences)
    menu["A real table with a dungeon: an adventure, or a seed's"] = partial(_table_with_dungeon, preferences)
    return menu


def _playable_adventures() -> dict[KnownAdventure, str]:
    """Each with its line of a menu. This prints what is wrong with the others."""
    playable = {}
    runs = adventures.finished_runs()
    for known in known_adventures():
        blurb, results = adventures.blurb(known), adventures.results_text(known, runs)
        if blurb.trouble:
            print(f"Cannot play {blurb.trouble}")
        else:
            playable[known] = joined(" ", f"{known.title}.", blurb.text, f"({results})" if results else "")
    if folder := adventures.folder_text():
        print(folder)
    return playable


def _table_with_dungeon(preferences: Preferences) -> Table:
    playable = _playable_adventures()
    index = _pick("Which dungeon?", [*playable.values(), "A generated dungeon"], first=1)
    adventure = seed = None
    if index < len(playable):
        adventure = adventures.name_to_play(list(playable)[index])
    else:
        print("Type its seed, or only Enter for any.")
        seed = start.read_seed(ask() or None)
    rulesets = [info for info in RULESETS if info.has_table]
    ruleset_info = rulesets[_pick("Under which rules?", [info.title for info in rulesets], first=1)]
    return open_table(ruleset_info, typed_dice=preferences.typed_dice, adventure=adventure, seed=seed)


def _chosen_adventure(preferences: Preferences) -> Session | None:
    playable = _playable_adventures()
    if not playable:
        return None
    chosen = list(playable)[_pick("Which adventure?", list(playable.values()), first=1)]
    starts = [(info, quick) for quick in (True, False) for info in RULESETS]
    labels = [f"{'A ready party' if quick else 'Build a party'}: {info.title}" for info, quick in starts]
    ruleset_info, quick = starts[_pick("Who goes?", labels, first=1)]
    content_set = with_adventure(ContentSet(preferences.settings.difficulty), adventures.name_to_play(chosen))
    return start.new_crawl(ruleset_info, quick=quick, typed_dice=preferences.typed_dice, content_set=content_set)


def _chosen_crawl(preferences: Preferences, ruleset_info: RulesetInfo, highest_trial: int) -> Session:
    company, trial = "", 0
    if companies := listing(ruleset_info.id, "companies"):
        index = _pick("Who goes?", [f"{one.name}. {one.text}" for one in companies], first=1)
        company = companies[index].id if index else ""
    twists = listing(ruleset_info.id, "trials")
    if highest_trial:
        labels = ["No trial", *(f"{one.name}. {one.text}" for one in twists[:highest_trial])]
        trial = _pick("Which trial? Each has the twists of those before it too.", labels, first=0)
    elif twists:
        print("A win on normal or hard earns trial 1.")
    content_set = ContentSet("normal" if trial else preferences.settings.difficulty)
    setup = Setup(company, trial)
    return start.new_crawl(
        ruleset_info, quick=True, typed_dice=preferences.typed_dice, content_set=content_set, setup=setup
    )


def _pick(question: str, labels: list[str], *, first: int) -> int:
    """The index of the line that the player picks. The lines are numbered from `first`."""
    print(question)
    numbers = _print_numbered(labels, first)
    while (typed := _read_choice(numbers[0])) not in numbers:
        print(f"Type {numbers[0]} to {numbers[-1]}, or q to quit.")
    return numbers.index(typed)


def _print_numbered(labels: Iterable[str], first: int) -> list[str]:
    numbers = []
    for number, label in enumerate(labels, start=first):
        print(f"{number:>2}. {label}{' [Enter]' if number == first else ''}")
        numbers.append(str(number))
    return numbers


def _read_choice(default: str) -> str:
    typed = ask().lower().removesuffix(".") or default
    if typed in ("q", "quit", "exit"):
        raise EOFError
    return typed
