import pytest

from dungeon_tui.play.table.completion import completions
from dungeon_tui.play.table.foes import staging
from dungeon_tui.play.table.opening import open_table
from dungeon_tui.rules.registry import find_ruleset
from tests.seats import BRAM, refused, say, seated, sheet, skirmish

RULES = "five-minute", "might-mind-music", "crawler"


def public_text(table):
    entries = (entry for record in table.beats for entry in record.entries)
    return " ".join(entry.text + entry.working for entry in entries if not entry.cue.startswith("secret"))


@pytest.mark.parametrize("rules", RULES)
def test_staged_foes_start_no_fight_and_then_join_as_foe_would_add_them(rules):
    staged, direct = seated(rules, "ready"), seated(rules, "ready")
    kind = next(iter(staged.book.foes))
    say(staged, f"stage {kind} x2", "stage Zog")
    assert sheet(staged, "party")["status"] == "exploring"
    assert sheet(staged, "Zog")["staged"] is True
    assert "Zog" not in public_text(staged)
    say(staged, "fight")
    say(direct, f"foe {kind} x2", "foe Zog")
    assert staged.snapshot.state == direct.snapshot.state
    assert staged.snapshot.sheets() == direct.snapshot.sheets()
    say(staged, "undo")
    assert staged.snapshot.staged_names == [f"{kind}1", f"{kind}2", "Zog"]


def test_reinforcements_come_on_by_name_or_by_their_shared_name():
    table = skirmish("stage Imp x2", 'stage "Old Tom"', "stage Wolf", "fight imp")
    assert table.snapshot.staged_names == ["Old Tom", "Wolf"]
    say(table, "fight old tom")
    assert list(table.snapshot.everyone)[2:] == ["Grok", "Imp1", "Imp2", "Old Tom"]
    assert "no staged foe" in refused(table, "fight Grok")
    assert completions(table.snapshot, "fight ") == ["fight Wolf "]


@pytest.mark.parametrize("line", ["Bram attack", "Bram attack ogre", "Ogre attack", "condition Ogre asleep"])
def test_a_staged_foe_takes_no_part(line):
    assert "type fight" in refused(seated("crawler", BRAM, "stage Ogre"), line)


def test_a_staged_name_is_not_taken_for_a_longer_one_in_the_fight():
    assert "type fight" in refused(skirmish("stage Gro"), "Bram attack gro")


def test_names_cannot_clash_with_the_staged():
    table = skirmish("stage Grok", "stage Ann", "foe Ann")
    assert table.snapshot.names_in_use[2:] == ["Grok", "Ann2", "Grok2", "Ann"]
    assert "Ann" in refused(table, "hero Ann")


def test_a_staged_foe_is_set_shown_and_removed_in_secret():
    table = skirmish("stage Ogre hp=20", "stage Imp", "set ogre hp-=5 row=back", "remove imp")
    assert say(table, "show Ogre").startswith("Staged: Ogre (ogre; slow; heavy blow 4d8+6): hp=15")
    assert "Ogre" not in public_text(table)
    assert "Imp" not in public_text(table)
    say(table, "fight")
    ogre = table.snapshot.state.foes[1]
    assert (ogre.hp, ogre.full_hp, ogre.row, len(table.snapshot.state.foes)) == (15, 20, "back", 2)


def test_room_keeps_the_staged_and_says_so():
    assert "Still staged: Ogre." in say(seated("crawler", BRAM, "stage Ogre"), "room")


def test_a_room_s_foes_are_named_to_be_read_out():
    foes = staging.foes_of_kinds(["rat", "orc", "rat", "cave-bear"], ["orc"])
    assert [foe.name for foe in foes] == ["rat 1", "orc 2", "rat 2", "cave bear"]


def test_dice_are_rolled_for_each_foe_and_kept_from_the_players():
    table = seated("crawler", "foe Ogre x2 hp=2d8+4 damage=2d6: 8 7 1 2")
    assert [(foe.hp, foe.full_hp, str(foe.damage)) for foe in table.snapshot.state.foes] == [
        (19, 19, "2d6"),
        (7, 7, "2d6"),
    ]
    assert "19" not in public_text(table)


@pytest.mark.parametrize(
    ("rules", "line", "field", "value"),
    [
        ("crawler", "hero Z str=4d6kh3 dex=7 prof=7 int=7 hp=9 adrenaline=1: 1 6 5 4", "str", 15),
        ("five-minute", "foe Z hp=d4-3: 1", "hp", 1),
        ("five-minute", "stage Z hp=2d6!+d4: 6 2 3 4", "hp", 15),
        ("might-mind-music", "foe Z do=d4+1: 3", "do", 4),
        ("might-mind-music", "foe Z states=d12: 12", "states", 9),
    ],
)
def test_dice_stand_for_any_number_within_its_range(rules, line, field, value):
    assert sheet(seated(rules, line), "Z")[field] == value


def test_a_total_is_logged_without_made_up_faces():
    assert "[=20] + 4 = 24" in say(seated("crawler"), "stage Ogre hp=4d8+4: =20")


def test_the_stage_and_a_waiting_roll_are_saved():
    table = open_table(find_ruleset("crawler"), "friday", typed_dice=True)
    say(table, "stage Imp hp=3", "set Imp dex=9", "stage Ogre hp=2d8: 5")
    table.close()
    table = open_table(None, "friday")
    say(table, "6")
    table.close()
    assert (sheet(table, "Imp")["dex"], sheet(table, "Ogre")["hp"]) == (9, 11)


@pytest.mark.parametrize("line", ["Ann sneak", "Ann flee", "foes"])
def test_a_move_that_needs_a_fight_points_to_the_staged_foes(line):
    assert refused(seated("mmm", "hero Ann", "stage Grok"), line).endswith("type fight to bring the staged foes on")
    assert refused(seated("mmm", "hero Ann"), line).endswith("there is no fight")
