"""One thing, spelt or spaced in another way."""

from hashlib import sha256

import pytest

from dungeon_tui.play.table.opening import new_table, open_table
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.user import save_files
from tests.seats import say, seated, sheet, skirmish

STRAIGHT, CURLY = "D'Arcy", "D’Arcy"


def save_as_first_released(name, hero):
    table = new_table(find_ruleset("five-minute"), name)
    say(table, f"hero {hero}")
    digest = sha256(name.casefold().encode()).hexdigest()[:6]
    file = save_files.SaveFile(save_files.home() / "saves" / f"table-d-arcy-{digest}.toml")
    file.keep(table.text())
    file.close()


def seated_at(name, *lines):
    table = open_table(None, name)
    say(table, *lines)
    table.close()
    return list(table.snapshot.everyone)


@pytest.mark.parametrize(("first", "second"), [(STRAIGHT, CURLY), (CURLY, STRAIGHT), ("D‘Arcy", CURLY)])
def test_an_apostrophe_does_not_tell_two_tables_apart(first, second):
    seated_at(first, "hero Ann")
    assert seated_at(second) == ["Ann"]


@pytest.mark.parametrize("saved", [STRAIGHT, CURLY])
def test_an_older_table_opens_under_either_apostrophe(saved):
    save_as_first_released(saved, "Ann")
    assert (seated_at(STRAIGHT), seated_at(CURLY)) == (["Ann"], ["Ann"])


def test_two_older_tables_that_differ_in_an_apostrophe_both_open():
    save_as_first_released(STRAIGHT, "Ann")
    save_as_first_released(CURLY, "Bob")
    assert (seated_at(STRAIGHT), seated_at(CURLY)) == (["Ann"], ["Bob"])


def test_commas_may_part_one_field_from_the_next():
    grok = sheet(skirmish("set Grok hp=5, dex=6,Hit += 2"), "Grok")
    assert (grok["hp"], grok["dex"], grok["hit"]) == (5, 6, 2)
    hal = sheet(seated("mmm", "hero Hal items=rope, lute, might=4"), "Hal")
    assert (list(hal["items"]), hal["might"]) == (["rope", "lute"], 4)


def test_a_count_of_foes_may_stand_apart_from_its_x():
    assert list(seated("crawler", "foe goblin x 2").snapshot.everyone) == ["goblin1", "goblin2"]


def test_armour_follows_an_item_however_it_is_spaced():
    table = seated("mmm", "ready", 'set Sefa items+="Chain Mail"')
    assert sheet(table, "Sefa")["armour"] == table.book.items["chainmail"].armour == 2
    say(table, "set Sefa items-=chainmail")
    assert sheet(table, "Sefa")["armour"] == 0
