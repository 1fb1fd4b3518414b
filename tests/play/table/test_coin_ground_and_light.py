"""MA2, MA3: at a table with a dungeon, a coin fight is fought on the room's ground and by the candle."""

import pytest

from dungeon_tui.play.table.markdown import markdown
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from tests.seats import refused, say, seated, sheet

GROUNDS = """
format = 1
[adventure]
title = "Grounds"
[rooms.gate]
exits = ["narrow", "shadows"]
[rooms.narrow]
feature = "narrow"
foes = { mmm = ["rattler", "rattler"] }
exits = "end"
[rooms.shadows]
feature = "shadows"
foes = { mmm = ["rattler", "rattler"] }
exits = "end"
[rooms.end]
kind = "boss"
"""


@pytest.fixture(scope="module")
def waiting_in(tmp_path_factory):
    """A table with two foes of Do 1 staged in this room."""
    path = tmp_path_factory.mktemp("grounds") / "grounds.toml"
    path.write_text(GROUNDS)
    content_set = with_adventure(SHIPPED, path)

    def waiting(room, *lines):
        table = new_table(find_ruleset("mmm"), "test", typed_dice=True, content_set=content_set, seed="1")
        say(table, "hero Ann might=1 mind=1", f"go {room}", "set party candle=5", *lines)
        return table

    return waiting


def test_in_single_file_only_the_first_foe_strikes(waiting_in):
    table = waiting_in("narrow", "fight")
    first, second = (foe.name for foe in table.snapshot.state.foes)
    assert "only the first foe" in refused(table, f'"{second}" attack')
    told = say(table, "foes: t")
    assert (first in told, second in told, table.snapshot.round) == (True, False, 2)
    assert "misses" in say(table, f'!"{second}" attack: t')


@pytest.mark.parametrize("line", ["foes", "{} attack"])
def test_in_the_dark_a_foe_attacks_with_a_coin_more(waiting_in, line):
    lit, dark = waiting_in("narrow", "fight"), waiting_in("narrow", "set party candle=0", "fight")
    line = line.format(f'"{lit.snapshot.state.foes[0].name}"')
    assert say(lit, line).endswith("Do to hit Ann: 1 coin")
    assert say(dark, line).endswith("Do to hit Ann: 2 coins")


def test_each_round_burns_the_candle_and_then_the_dark_bites(waiting_in):
    table = waiting_in("narrow", "fight", "foes: t", "round")
    assert sheet(table, "party")["candle"] == 3
    say(table, *["round"] * 4)
    assert (sheet(table, "party")["candle"], sheet(table, "Ann")["health"]) == (0, "whole")
    say(table, "round")
    assert sheet(table, "Ann")["health"] == "scratches"


@pytest.mark.parametrize(("face", "is_held", "burned"), [("h", False, 6), ("t", False, 0), ("h", True, 12)])
def test_peace_burns_the_candle_as_in_a_crawl(waiting_in, face, is_held, burned):
    table = waiting_in("narrow", "set Ann music=1", "set party candle=20")
    doubles = next(key for key, relic in table.book.relics.items() if "peace-candle" in relic.by_moment)
    say(table, f"set party relics={doubles if is_held else 'none'}", "fight", f"!Ann talk: {face}")
    assert sheet(table, "party")["candle"] == 20 - burned


@pytest.mark.parametrize(("line", "coins"), [("Ann sneak", 2), ("Ann flee", 2), ("Ann sneak +2", 3)])
def test_shadows_give_a_coin_unless_the_game_master_gives_a_number(waiting_in, line, coins):
    assert say(waiting_in("shadows", "fight"), line) == f"Ann's Mind: {coins} coins"


def test_coins_are_asked_for_with_what_they_are_for():
    table = seated("mmm", "hero Ann might=1", "foe Grok do=1")
    assert say(table, "Ann attack") == "Ann's Might to hit Grok: 1 coin"
    assert say(table, "h").endswith("Grok's Do to block: 1 coin")
    assert say(table, "h", "Grok attack: h").endswith("Ann's Might to block: 1 coin")


def test_the_export_has_the_room_but_not_its_list_of_offers(waiting_in):
    table = waiting_in("narrow")
    assert "Choose 1" in say(table, "look")
    assert ("Narrow" in markdown(table), "Choose 1" in markdown(table)) == (True, False)
