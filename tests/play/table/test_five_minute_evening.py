"""An evening of The Late Lord Ambry under the five-minute rules."""

from contextlib import closing

import pytest

from dungeon_tui.play.players.recap import recap
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.play.table.public.making import players_view
from dungeon_tui.rules.five_minute.state import Hero
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.files.serialization import structure
from tests.play.table.test_dungeon import table_in
from tests.seats import say, seated, sheet


def ambry(*lines, typed=True):
    return table_in("five-minute", "ready", *lines, adventure="the-late-lord-ambry", typed=typed)


def test_a_hero_saved_with_no_maximum_has_the_hp_that_they_were_saved_with():
    as_released = {"name": "Ann", "calling": "thief", "fight": 4, "save": 4}
    assert [structure(as_released | {"hp": hp}, Hero, "a save").full_hp for hp in (3, 0)] == [3, 1]


def test_maxima_above_and_below_the_present_hp_are_saved():
    with closing(open_table(find_ruleset("five-minute"), "friday")) as table:
        say(table, "hero Ann thief hp=3", "hero Bo thief hp=3", "hurt Bo 1", "hero Cy thief", "set Cy hp=2")
    with closing(open_table(None, "friday")) as table:
        assert [sheet(table, name)["max_hp"] for name in ("Ann", "Bo", "Cy")] == [3, 3, 1]


def test_the_players_cannot_tell_that_a_foes_defense_was_set_lower():
    table = seated("five-minute", "ready", "foe Grim barrow-knight")
    before = players_view(table)
    say(table, "set Grim defense=0")
    assert [effect.what for effect in table.snapshot.lasting()] == ["Grim weakened"]
    assert players_view(table) == before


def test_the_menu_leads_with_the_defeat_when_the_party_falls_in_a_fight():
    table = ambry("foe rat-tide", "hurt Bram Mira Oda Tam 1")
    first = menu_items(table, table.snapshot.everyone["Bram"])[0]
    assert [item.label for item in first.more] == ["Announce the defeat"]


def test_the_recap_lists_no_ways_on_after_an_ending_unless_the_party_walks_on():
    table = ambry("!go cook", typed=False)
    assert "Ways not yet taken" in recap(players_view(table))
    say(table, "choose 1")
    assert "Ways not yet taken" not in recap(players_view(table))
    say(table, "!go hall")
    assert "Ways not yet taken" in recap(players_view(table))


@pytest.mark.parametrize("way_in", ["go kitchen", "room Pantry"])
def test_running_away_and_going_straight_back_is_no_free_reroll_of_a_pool(way_in):
    table = ambry(f"{way_in}: 5", "foe rat-tide", "Mira cast cloud-of-smoke")
    assert sheet(table, "Mira")["pool"] == 0
    say(table, f"go {way_in.split()[1]}")
    assert (table.asking, table.snapshot.round, table.snapshot.staged_names) == (None, 0, ["rat-tide"])
    assert sheet(table, "Mira")["pool"] == 5 - 2


@pytest.mark.parametrize("lines", [("room Attic",), ("remove Bram", "hero Zed mage", "go Pantry")])
def test_another_room_or_another_party_rolls_afresh(lines):
    assert ambry("room Pantry: 5", "foe rat-tide", "Mira cast cloud-of-smoke", *lines).asking
