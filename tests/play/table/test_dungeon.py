"""A dungeon at the table: moving, looking, and what rooms offer."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import pytest

from dungeon_tui.play.table.completion import completions
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.preview import preview
from dungeon_tui.rules.core.known_map import known_map
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from tests.play.table.game_master import has_won, party, walk, win_the_fight
from tests.seats import BRAM, ILSE, refused, say, seated, sheet

GATEHOUSE = Path(__file__).with_name("gatehouse.toml")


@cache
def _content(adventure):
    return with_adventure(SHIPPED, adventure) if adventure else SHIPPED


def table_in(rules, *lines, adventure=GATEHOUSE, typed=False):
    table = new_table(find_ruleset(rules), "test", typed_dice=typed, content_set=_content(adventure), seed="1")
    table.seed = "dice"
    say(table, *lines)
    return table


def gatehouse(*lines):
    return table_in("crawler", BRAM, ILSE, *lines, typed=True)


def test_go_reads_the_room_then_its_secret_exits_and_foes_and_starts_no_fight():
    table = gatehouse()
    assert party(table)["room"] == "yard"
    assert say(table, "go guardroom").splitlines()[:6] == [
        "The Guardroom",
        'Read aloud: "Two guards, one chair."',
        "Secret: They are owed wages.",
        "Exit 1: The Loft [loft] (story).",
        "Exit 2: The Yard [yard] (seen).",
        "Waiting: porter 1, porter 2. Type fight to bring them on.",
    ]
    assert (party(table)["room"], party(table)["status"]) == ("guardroom", "exploring")
    assert sheet(table, "porter 1")["hp"] == 9
    say(table, "undo")
    assert (party(table)["room"], table.snapshot.staged_names) == ("yard", [])


def test_only_entries_marked_secret_hold_secrets_foes_and_exits():
    table = gatehouse("go guardroom", "go yard", "go stair")
    public = " ".join(one.text for record in table.beats for one in record.entries if not one.cue.startswith("secret"))
    assert "Two guards" in public
    assert not [word for word in ("bait", "wages", "porter", "trapdoor", "Cellar", "Winch", "Loft") if word in public]
    seen = known_map(table.snapshot.dungeon, Position(table.snapshot).progress)
    assert {room.id for room in seen if room.name} == {"yard", "guardroom", "passage", "stair"}
    assert "cellar" not in {room.id for room in seen}


@pytest.mark.parametrize("typed", ["winch", "The Winch Room", "winch room", '"the iron door"', "iron", "2", "WIN"])
def test_a_room_goes_by_its_id_name_door_or_number(typed):
    assert party(gatehouse("token +iron key", f"go {typed}"))["room"] == "winch"


def test_locked_hidden_and_one_way_doors_are_refused_until_overruled():
    table = gatehouse()
    assert "locked, and needs the iron key" in refused(table, "go winch")
    assert "A trapdoor is hidden" in refused(table, "go cellar")
    assert "no exit leads to The Loft" in refused(table, "go loft")
    assert "no room or door 'moon'" in refused(table, "!go moon")
    assert "there is no exit 9" in refused(table, "go 9")
    say(table, "!go cellar", "go yard", "!go winch", "go yard", "go cellar", "go winch", "go yard")
    say(table, "stage rat", "go guardroom")
    assert "only from the other side" in refused(table, "go stair")
    say(table, "fight")
    assert "not during a fight" in refused(table, "go yard")


def test_lights_burn_once_for_each_new_room_and_not_for_corridors_or_rooms_seen():
    table = gatehouse("go store")
    assert party(table)["torches"] == (4, 4, 4)
    assert "by way of The Yard" in say(table, "!go cellar")
    say(table, "go yard", "go store", "go cellar", "go yard")
    assert party(table)["torches"] == (2, 2, 2)


def test_a_hazard_waits_to_be_chosen_and_its_room_still_burns_only_once():
    table = gatehouse("go stair")
    assert sheet(table, "Bram")["hp"] == 20
    assert refused(table, "choose 1") == "who: Bram or Ilse?"
    say(table, "choose 1 Bram: 5 5")
    assert table.asking
    say(table, "4")
    assert sheet(table, "Bram")["hp"] == 20 - (4 + 4)  # A mild hazard does d8+4.
    assert "Go first" not in say(table, "go yard", "go stair", "look")
    assert party(table)["torches"] == (3, 3, 3)


def test_a_cache_can_be_left_for_later_but_emptied_only_once():
    table = gatehouse("go store", "go yard")
    assert "Take what is here" in say(table, "go store")
    before = party(table)
    say(table, "choose take")
    assert party(table) != before
    assert "Take what is here" not in say(table, "look") + say(table, "go yard", "go store")


def test_a_new_room_rolls_a_pool_and_burns_the_candle():
    table = table_in("five-minute", "hero Mira mage", "go store: 5", typed=True)
    assert sheet(table, "Mira")["pool"] == 5
    table = table_in("mmm", "ready", "go store", "go yard", "go stair")
    assert party(table)["candle"] == table.book.wax.full - 2 * table.book.wax.door
    say(table, "set party candle=30 scrolls=hex", "foe lurcher", "Odo read hex")
    assert (party(table)["candle"], party(table)["scrolls"]) == (30, ())
    assert not table.snapshot.state.in_a_crawl
    assert "candle" not in party(seated("mmm"))


def test_foes_who_are_fled_from_recover_and_the_slain_stay_dead():
    table = gatehouse("go guardroom", "fight", "foe Rex hp=12 dex=4", "set porter1 hp=0", "set porter2 hp=2")
    assert "The Yard" in say(table, "set Rex hp=5", "Bram flee: 1 1")
    assert (party(table)["room"], table.snapshot.staged_names) == ("yard", [])
    assert "waiting: porter 2, Rex" in say(table, "map")
    say(table, "go guardroom")
    assert table.snapshot.staged_names == ["porter 2", "Rex"]
    assert (sheet(table, "porter 2")["hp"], sheet(table, "Rex")["hp"], sheet(table, "Rex")["dex"]) == (9, 12, 4)


def test_foes_left_behind_wait_and_bar_the_way_through(shipped_ruleset_info):
    table = table_in(shipped_ruleset_info.id, "ready", "go guardroom")
    waiting = table.snapshot.staged_names
    assert len(waiting) == 2
    say(table, "go loft")
    assert not table.snapshot.staged_names
    assert "no exit leads to The Yard" in refused(table, "go yard")
    say(table, "go back")
    assert table.snapshot.staged_names == waiting
    win_the_fight(table)
    say(table, "go loft", "go yard", "go guardroom")
    assert (table.snapshot.staged_names, party(table)["status"]) == ([], "exploring")


def test_foes_who_are_sneaked_past_stay_in_their_room():
    table = table_in("mmm", "ready", "go guardroom", "fight", typed=True)
    say(table, "!Sefa sneak: h h h")
    while table.asking:
        say(table, "h")
    assert (party(table)["room"], table.snapshot.staged_names) == ("guardroom", ["lurcher 1", "lurcher 2"])


@pytest.mark.parametrize("rules", ["crawler", "mmm", "five-minute"])
def test_the_last_foe_of_a_fight_is_not_staged_again_after_an_edit(rules):
    table = table_in(rules, "ready")
    for edit in ("remove Zog", f"set Zog name=Corpse {'health=dead' if rules == 'mmm' else 'hp=0'}"):
        say(table, "foe Zog", edit)
        assert (party(table)["status"], "Zog" in table.snapshot.sheets()) == ("exploring", False)


def test_no_two_foes_get_names_that_differ_only_by_a_space():
    table = table_in("mmm", "go guardroom", "stage lurcher x2")
    assert table.snapshot.staged_names == ["lurcher 1", "lurcher 2", "lurcher3", "lurcher4"]
    table = table_in("mmm", "hero Lurcher1", "go guardroom")
    assert table.snapshot.staged_names == ["lurcher 2", "lurcher 3"]


def test_a_won_fight_offers_its_rewards_and_forces_none():
    table = gatehouse("go guardroom")
    win_the_fight(table)
    assert (party(table)["gold"], party(table)["tokens"], party(table)["relics"]) == (0, (), ())
    say(table, "choose take the loot")
    assert party(table)["gold"] == table.book.rooms.dangers[0].purse
    assert "was left in The Guardroom" in refused(table, "go winch")
    assert say(table, "go yard", "go guardroom").count("One relic") == 3
    say(table, "choose 2", "choose take the iron")
    assert "relic" not in say(table, "look")
    assert (len(party(table)["relics"]), party(table)["tokens"]) == (1, ("the iron key",))
    assert "The way opens" in say(table, "go winch")


def test_a_room_can_be_counted_as_cleared_without_its_fight():
    table = gatehouse("go guardroom", "choose count", "choose take")
    assert (table.snapshot.staged_names, party(table)["tokens"]) == ([], ("the iron key",))


def test_a_story_is_tested_by_the_ruleset_with_exact_odds():
    table = table_in("five-minute", "hero Tam thief save=4 fight=4", "!go loft", typed=True)
    odds = preview(table, "choose 1").odds
    list(odds.working())
    assert odds.chances()[0] == Fraction(4 - 1, 6)  # FA8: body is a test of Fight, less one.
    assert "You have it." in say(table, "choose 1: 3")
    assert party(table)["tokens"] == ("the horn",)
    assert "Climb" not in say(table, "look")
    assert "The beam has you." in say(table, "undo", "choose 1: 4")


def test_a_story_that_comes_to_blows_brings_on_foes_as_a_table_does(shipped_ruleset_info):
    table = table_in(shipped_ruleset_info.id, "ready", "!go loft", "choose shout")
    assert party(table)["status"] == "fighting"
    assert all(foe.name.startswith(foe.kind[:10].replace("-", " ")) for foe in table.snapshot.state.foes)
    win_the_fight(table)
    assert "Shout" not in say(table, "look")


def test_a_token_changes_the_boss(shipped_ruleset_info):
    plain, helped = (
        table_in(shipped_ruleset_info.id, "ready", *lines, "!go winch", "fight") for lines in ((), ["token horn"])
    )
    boss, vital = plain.snapshot.state.foes[0].name, plain.snapshot.table_rules.vital
    assert sheet(helped, boss)[vital] != sheet(plain, boss)[vital]


def test_an_ending_is_announced_in_the_authors_words_and_the_table_goes_on():
    table = gatehouse("!go winch")
    win_the_fight(table)
    assert not has_won(table)
    assert "The gate goes up." in say(table, "choose announce")
    assert "The gate stays down." in say(table, "!go loft", "choose go home")
    table = gatehouse("set Bram hp=0", "set Ilse hp=0")
    assert "The gate stays down." in say(table, "choose 1")


def test_a_search_costs_light_and_a_reveal_nothing():
    table = gatehouse()
    assert "find: a trapdoor." in say(table, "choose search")
    assert party(table)["torches"] == (4, 4, 4)
    assert "hidden" not in say(table, "look")
    assert "You find a hidden way: a trapdoor." in say(table, "undo", "choose reveal")
    assert party(table)["torches"] == (5, 5, 5)
    say(table, "go trapdoor")


def test_tokens_by_hand():
    table = gatehouse("token +key", "token a wink")
    assert say(table, "token") == "The party has the iron key and a wink."
    assert "already" in refused(table, "token +THE IRON KEY")
    say(table, "token -key")
    assert party(table)["tokens"] == ("a wink",)
    assert "no token 'horn'" in refused(table, "token -horn")


def test_look_peeks_without_moving_and_the_map_marks_what_is_seen():
    table = gatehouse("go store")
    before = table.text()
    assert "Waiting: porter 1, porter 2." in say(table, "look guardroom")
    assert "Climb for it. Tests body." in say(table, "look loft")
    marks = {line.split("[")[1].split("]")[0]: line[0] for line in say(table, "map").splitlines()[1:]}
    assert marks == dict.fromkeys(["guardroom", "loft", "stair", "cellar", "winch"], " ") | {"yard": "*", "store": ">"}
    assert table.text() == before


def test_a_made_up_room_has_a_way_back_and_keeps_its_foes():
    table = gatehouse("go guardroom")
    assert say(table, "room Under the Cart").splitlines()[:2] == [
        "Under the Cart",
        "Exit 1: The Guardroom [guardroom] (seen, foes wait).",
    ]
    say(table, "stage rat", "room")
    assert table.snapshot.room_name == party(table)["room"] == "Unmapped room 1"
    assert party(table)["torches"] == (2, 2, 2)
    say(table, "go back")
    assert table.snapshot.staged_names == ["rat"]
    assert "Under the Cart" in say(table, "go guardroom")
    assert table.snapshot.staged_names == ["porter 1", "porter 2"]
    assert "is on the map" in refused(table, "room the yard")


def test_a_table_with_no_dungeon_names_rooms_too():
    table = seated("crawler", BRAM)
    assert "no dungeon" in refused(table, "look")
    assert say(table, "room The Well, Dry") == "The Well, Dry"
    assert (say(table, "room"), table.snapshot.room_name) == ("Room 2", "")
    say(table, "go the well")
    assert (table.snapshot.room_name, party(table)["torches"]) == ("The Well, Dry", (3, 3, 3))
    assert "room" not in party(table)


def test_a_first_room_with_something_in_it_is_where_the_party_stands(tmp_path):
    path = tmp_path / "lair.toml"
    path.write_text('format = 1\n[adventure]\ntitle = "Lair"\n[rooms.den]\nkind = "boss"\n')
    table = table_in("crawler", adventure=path, typed=True)
    assert party(table)["room"] == "den"
    assert table.snapshot.staged_names
    assert "nothing to undo" in refused(table, "undo")
    say(table, BRAM, "fight", "!Bram flee: 1 1")
    assert table.snapshot.room_name == "The Way In"


def test_a_friendly_room_gives_its_token_for_nothing(tmp_path):
    path = tmp_path / "chapel.toml"
    rooms = '[rooms.font]\nkind = "shrine"\ngives = "a key"\nexits = [{ to = "den", needs = "a key" }]\n'
    path.write_text(f'format = 1\n[adventure]\ntitle = "Chapel"\n{rooms}[rooms.den]\nkind = "boss"\n')
    table = table_in("crawler", BRAM, "choose take a key", adventure=path)
    assert "Pray" in say(table, "look")
    say(table, "go den")


def test_completions():
    table = gatehouse("go stair")
    assert completions(table.snapshot, "go ") == ["go guardroom ", "go store ", "go yard "]
    assert completions(table.snapshot, "look ce") == ["look cellar "]
    assert completions(table.snapshot, "choose 1 ") == ["choose 1 Bram ", "choose 1 Ilse "]
    assert completions(table.snapshot, "token +the-h") == ["token +the horn "]


def _entry(items, *labels):
    found = next(item for item in items if item.label.startswith(labels[0]))
    return _entry(found.more, *labels[1:]) if labels[1:] else found


def test_doors_and_offers_are_on_the_card_menu():
    table = gatehouse()
    locked = _entry(menu_items(table, None), "Move on", "The Winch Room")
    assert ("needs the iron key" in locked.barred, locked.overruled().line) == (True, "!go winch")
    say(table, _entry(menu_items(table, None), "The dungeon", "Tokens", "Give the iron key").line)
    say(table, _entry(menu_items(table, None), "Move on", "The Stair").line)
    assert _entry(menu_items(table, None), "On offer", "Go first", "Ilse").line == "choose 1 Ilse"
    say(table, "go store", _entry(menu_items(table, None), "Move on", "The Yard").line, locked.line)
    assert party(table)["room"] == "winch"


@pytest.mark.long
@pytest.mark.parametrize("adventure", ["nothing-to-declare", "one-tally-short", "the-late-lord-ambry", None])
def test_a_game_master_can_run_it_to_the_end_from_the_replies_alone(adventure, shipped_ruleset_info):
    assert walk(table_in(shipped_ruleset_info.id, "ready", adventure=adventure), Random(1))
