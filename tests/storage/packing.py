"""Writing packs, changing any key at random, and playing whatever comes of it."""

from pathlib import Path

import tomli_w
from attrs import has

from dungeon_tui.play.crawl import start
from dungeon_tui.play.crawl.menu import MenuOption
from dungeon_tui.play.crawl.report import report
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.house_rules import read_house
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.table_rules import Side
from dungeon_tui.storage.files.serialization import fields_by_key
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs, load_pack

LONGEST_CRAWL = 3_000  # decisions
NUMBERS = [-99, -20, -1, 0, 0, 0, 1, 1, 2, 3, 4, 5, 9, 20, 30, 40, 99, 999, 10**6]
DICE = ["0d1", "0d1+1", "d1", "d2-1", "d4-9", "d20", "2d20", "d30", "20d2", "20d10", "2d100", "0d1+200", "999d999", "d"]
TEXTS = ["", "x", "$who ${ $", "[/b] [red]\x1b[2J", "Zoë 龍", "none", "q", "1"]
WRONG = [True, 1.5, "7", 7, [], [[]], {}, {"x": 1}]


def written(text, name="pack.toml"):
    """Tests run in a folder of their own."""
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"format = 1\n{text if isinstance(text, str) else tomli_w.dumps(text)}", encoding="utf-8")
    return path


def stocked(text):
    return add_packs(SHIPPED, [written(text)])


def faults(text):
    return [fault.removeprefix("pack.toml: ") for fault in load_pack(written(text), SHIPPED).faults]


def spelt_out(value):
    """As TOML, with every key, even those at their defaults."""
    if isinstance(value, Dice):
        return str(value)
    if has(type(value)):
        return {key: spelt_out(getattr(value, one.name)) for key, one in fields_by_key(type(value)).items() if one.init}
    if isinstance(value, dict):
        return {key: spelt_out(part) for key, part in value.items()}
    if isinstance(value, tuple):
        return [*map(spelt_out, value)]
    return "none" if value is None else str(value) if isinstance(value, str) else value


def mutation(value, chance, peers=()):
    """A pack's way to change one key somewhere in `value`. `peers` are what the entries beside it have there."""
    if chance.random() < 0.03:
        return chance.choice(WRONG)
    if isinstance(value, dict) and value:
        key = chance.choice(list(value))
        entries = list(value.values()) if all(isinstance(part, dict) for part in value.values()) else []
        changed = mutation(value[key], chance, [peer[key] for peer in peers if key in peer] or entries)
        if entries and isinstance(changed, dict) and chance.random() < 0.2:
            return {f"new-{chance.randrange(9)}": chance.choice(({"like": key}, value[key])) | changed}
        return {key: changed}
    if isinstance(value, list):
        if value and chance.random() < 0.6:
            at = chance.randrange(len(value))
            changed = mutation(value[at], chance, value)
            both = isinstance(changed, dict) and isinstance(value[at], dict)
            return [*value[:at], value[at] | changed if both else changed, *value[at + 1 :]]
        return chance.choice([[], value[:1], value[1:], value * 2, value[::-1], *peers[:3]])
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return chance.choice(NUMBERS)
    is_dice = isinstance(value, str) and (value == "none" or ("d" in value and value[-1].isdigit()))
    return chance.choice([*DICE, "none"] if is_dice else chance.choice((TEXTS, peers or TEXTS)))


def crawl_through(ruleset_info, content_set, chance, *, odds=0.05, seed=""):
    """Through the builder and on to an ending, by a mixture of the bot, Enter and whim, reading every caption."""
    house = read_house(ruleset_info.ruleset().house_type, content_set.house(ruleset_info))
    session = start.unsaved_crawl(ruleset_info, seed or str(chance.random()), content_set, house, quick=False)
    bot, whim = ruleset_info.bot(), chance.choice((0.05, 0.3))
    for decision in range(LONGEST_CRAWL):
        if session.over:
            assert report(session)
            return session
        choice = session.pending
        assert isinstance(choice, Choice)
        picks = [MenuOption(session, option) for option in choice.options]
        assert len({pick.action.key for pick in picks}) == len(picks)
        assert session.board.heroes
        if chance.random() < odds:
            chance.choice(picks).chances()
        if decision < 5 or chance.random() < whim:
            session.choose(chance.choice(choice.legal))
        else:
            session.choose(bot.choose(session.crawl, session.game, choice) if session.set_out else choice.default)
    raise AssertionError(f"the crawl {session.seed} has not ended")


def _every_way(found):
    for way in found:
        yield from _every_way(way.more) if way.more else [way]


SKIPPED_LINES = "dice", "danger"  # One would wait for typed faces, and the other plays for over a second.


def table_through(ruleset_info, content_set, chance, lines=25):
    """A refused line is fine; an exception is not."""
    table = new_table(ruleset_info, "test", content_set=content_set)
    table.seed = str(chance.random())
    heroes, foes = (list(table.snapshot.table_rules.kinds(table.book, side)) for side in (Side.HERO, Side.FOE))
    for line in ("ready", f"hero Zed {chance.choice(heroes)}", "room", f"foe Yan {chance.choice(foes)}", "foe Xob"):
        run_line(table, line)
    assert {"Yan", "Xob"} <= set(table.snapshot.everyone)
    for _ in range(lines):
        who = chance.choice([*table.snapshot.everyone.values(), None])
        open_ways = (way.line for way in _every_way(menu_items(table, who)) if not way.barred)
        run_line(table, chance.choice([line for line in open_ways if line[-1:].strip() and line not in SKIPPED_LINES]))
        assert table.snapshot.board
    return table
