from contextlib import closing
from pathlib import Path

import pytest

from dungeon_tui.play.common.english import plural, singular
from dungeon_tui.play.table.completion import completions
from dungeon_tui.play.table.markdown import markdown
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.user import save_files
from tests.seats import refused, say, seated, sheet, skirmish


def carried(table, *names):
    return [list(sheet(table, name)["belongings"]) for name in names]


def leaves(items):
    for item in items:
        yield from leaves(item.more) if item.more else [item]


def test_things_are_counted_handed_over_and_used_up():
    table = skirmish("give Bram a candle", "give Bram 3 candles", "give party Aunt May's map: torn")
    say(table, "Bram give Ilse 2 can", "Bram give a candle to party", "Ilse use candle", "party give Ilse map")
    assert carried(table, "Bram", "Ilse", "party") == [["1 candle"], ["1 candle", "Aunt May's map: torn"], ["1 candle"]]
    assert "only 1 candle" in refused(table, "Bram drop 2 candles")
    say(table, "drop Bram candles", "remove Ilse")
    assert carried(table, "Bram", "party") == [[], ["2 candles", "Aunt May's map: torn"]]
    assert "2 candles" in say(table, "show party")
    assert "2 candles" in markdown(table)
    say(table, "undo", "undo")
    assert carried(table, "Bram") == [["1 candle"]]


def test_gear_and_supplies_go_where_the_ruleset_keeps_them():
    table = skirmish("give Ilse 12 gold", "party drop 5 gold", "Bram give Ilse long sword", "give Bram a dagger")
    assert (sheet(table, "party")["gold"], sheet(table, "Bram")["weapons"]) == (7, ("dagger",))
    assert (sheet(table, "Ilse")["weapons"], carried(table, "Ilse")) == (("sling",), [["long-sword"]])
    say(table, "Ilse give Bram long")
    assert sheet(table, "Bram")["weapons"] == ("dagger", "long-sword")
    table = seated("mmm", "hero Ann barrius", "hero Bo", "Ann give Bo chainmail")
    assert [sheet(table, name)["armour"] for name in ("Ann", "Bo")] == [0, 2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("give Grok rope", "is a foe"),
        ("give Bram", "what"),
        ("give Bram 0 ropes", "from 1"),
        ("give Bram 9999 ropes", "9999"),
        ("give Bram " + "x" * 61, "60"),
        ("Bram give Bram rope", "already"),
        ("Bram give Ilse lute", "lute"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in refused(skirmish("give Bram rope"), line)


def test_every_menu_entry_for_a_belonging_is_accepted(shipped_ruleset_info):
    table = seated(shipped_ruleset_info.id, "ready", "give party 2 potions", "give party 2 keys", typed=False)
    name, who = next(iter(table.snapshot.everyone.items()))
    say(table, f'give {name} "10 foot pole"', f"give {name} 3 ways to go, maybe")
    (menu,) = (item for item in menu_items(table, who) if item.key == "/")
    lines = [item.line for item in leaves(menu.more) if not item.prompt]
    assert len(lines) > 10
    for line in lines:
        before = table.snapshot.sheets()
        say(table, line)
        assert table.snapshot.sheets() != before
        say(table, "undo")


def test_load_lists_and_completes_saved_parties_which_keep_their_belongings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old times").mkdir()
    (tmp_path / "other.toml").write_text("name = 'no party'")
    first = skirmish('give Bram "10 foot pole"', "give party 3 candles", "save tuesday lot", "save old times/one")
    table = seated("crawler")
    assert say(table, "load").splitlines()[:-1] == ["tuesday lot: Bram, Ilse"]
    assert completions(table.snapshot, "load tuesday l") == ["load tuesday lot "]
    assert completions(table.snapshot, "load o") == ["load old times/"]
    assert completions(table.snapshot, "load old times/") == ["load old times/one.toml "]
    assert "load tuesday lot" in [item.line for item in leaves(menu_items(table, None))]
    say(table, "load tue")
    assert sorted(table.snapshot.scene.belongings, key=repr) == sorted(first.snapshot.scene.belongings, key=repr)
    assert "tuesday" not in say(seated("mmm"), "load")
    monkeypatch.setenv(save_files.VISITOR, "1")
    assert completions(table.snapshot, "load ../") == completions(table.snapshot, "load o") == []


def test_belongings_complete():
    table = skirmish("give Bram 3 candles")
    assert completions(table.snapshot, "Bram g") == ["Bram give "]
    assert completions(table.snapshot, "Bram give Ilse 2 c") == ["Bram give Ilse 2 candles "]
    assert completions(table.snapshot, "hurt Bram I") == ["hurt Bram Ilse "]
    assert completions(table.snapshot, "set Bram Ilse max_h") == ["set Bram Ilse max_hp="]


@pytest.mark.parametrize(
    ("many", "one"), [("knives", "knife"), ("cookies", "cookie"), ("rubies", "ruby"), ("flasks of oil", "flask of oil")]
)
def test_one_of_several_is_named_in_the_singular(many, one):
    table = skirmish("hero Ann str=7 dex=7 prof=7 int=7 hp=9 adrenaline=1", f"give 2 {many} to Ann")
    say(table, f"give a {one} to Bram", f"Ann give Bram a {one}")
    assert carried(table, "Ann", "Bram") == [[f"1 {one}"], [f"2 {many}"]]


def test_load_seats_a_favourite_by_the_start_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DUNGEON_TUI_HOME", str(Path(__file__).parents[2] / "storage" / "format-1-home"))
    assert list(seated("crawler", "load old").snapshot.everyone) == ["Zoë", "Oda", "Wren", "Ilse"]


def test_spare_candles_do_not_lengthen_the_one_that_burns():
    with closing(open_table(find_ruleset("mmm"), "friday", typed_dice=False, seed="moss")) as table:
        burning = sheet(table, "party")["candle"]
        say(table, "give party 3 candles")
        assert (sheet(table, "party")["candle"], carried(table, "party")) == (burning, [["3 candles"]])


@pytest.mark.parametrize(
    "forms",
    [
        "rat/rats",
        "torch/torches",
        "box/boxes",
        "axe/axes",
        "ruby/rubies",
        "key/keys",
        "pie/pies",
        "zombie/zombies",
        "knife/knives",
        "wolf/wolves",
        "staff/staves",
        "tooth/teeth",
        "salve/salves",
        "bowman/bowmen",
        "shaman/shamans",
        "omen/omens",
        "glass/glasses",
    ],
)
def test_foes_and_belongings_have_the_same_plurals(forms):
    one, several = forms.split("/")
    assert (plural(one), singular(several), singular(one)) == (several, one, one)
    assert (plural(f"{one} of ash"), singular(f"{several} of ash")) == (f"{several} of ash", f"{one} of ash")
