"""The three packs in docs/effects.md do what that page says."""

import re
import runpy
from pathlib import Path

from attrs import evolve

from dungeon_tui.cli import main
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.crawler.state import Foe, Hero, House, State
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack
from dungeon_tui.rules.crawler.written.rounds import NextRound
from dungeon_tui.rules.crawler.written.visits import LeaveRoom
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.packs.loading import add_packs
from tests.bench import CRAWLER, Bench
from tests.seats import say, sheet
from tests.terminal import ROOT

RELIC, POISON, CRITICALS = re.findall("```toml\n(.*?)```", (ROOT / "docs/effects.md").read_text("utf-8"), re.DOTALL)


def checked(pack):
    Path("pack.toml").write_text(pack, encoding="utf-8")
    assert main(["check", "pack.toml"]) == 0
    return add_packs(SHIPPED, [Path("pack.toml")])


def table_with(pack, *lines):
    hero = "hero Ann paladin str=7 prof=7 dex=7 int=7 hp=20 adrenaline=1 armour=none weapons=long-sword"
    table = open_table(CRAWLER, "test", typed_dice=True, content_set=checked(pack))
    say(table, hero, *lines)
    return table


def test_the_relic_gives_a_point_for_doubles_alone():
    table = table_with(RELIC, "set Ann adrenaline=0", "set party relics=loaded-knuckle", "foe Ogre hp=50 dex=7")
    say(table, "Ann attack: 5 4 3", "round")
    assert sheet(table, "Ann")["adrenaline"] == 0
    say(table, "Ann attack: 5 5 3")
    assert sheet(table, "Ann")["adrenaline"] == 1


def test_the_poison_outlasts_the_adder_and_not_the_room():
    book = checked(POISON).book(CRAWLER)
    ann = evolve(Hero.from_book(book, "mage"), name="Ann", row="front", hp=50, full_hp=50)
    foes = tuple(evolve(Foe.from_book(book, "adder"), traits=("venomous",), damage=Dice(1, 4)) for _ in range(2))
    game = Bench("crawler", State(house=House(), heroes=(ann,), foes=foes, round=1), book)
    game.do(FoeAttack(0, 0), 6, 6, 3)
    game.state = game.state.with_foe(0, hp=0)
    assert game.do(NextRound()).state.heroes[0].hp == 50 - 3 - 2
    assert not game.do(LeaveRoom()).state.carried.statuses


def test_the_house_rule_doubles_damage_on_doubles_alone():
    table = table_with(CRITICALS, "foe Ogre hp=50 dex=7 armour=0", "Ann attack: 5 4 7", "round", "Ann attack: 5 5 7")
    assert sheet(table, "Ogre")["hp"] == 50 - 7 - 2 * 7


def test_the_list_of_words_is_up_to_date():
    script = runpy.run_path(str(ROOT / "docs/effect_words.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run: python docs/effect_words.py"
