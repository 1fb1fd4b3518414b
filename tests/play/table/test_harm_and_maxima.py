from fractions import Fraction

import pytest

from dungeon_tui.play.table.opening import table_from_document
from dungeon_tui.play.table.preview import preview
from dungeon_tui.storage.user import crawl_format
from tests.seats import BRAM, ILSE, refused, say, seated, sheet, skirmish


def hp(table, *names):
    return [sheet(table, name)["hp"] for name in names]


def public(table):
    return " ".join(f"{one.text} {one.working}" for one in table.latest.entries if not one.cue.startswith("secret"))


def chances(table, line):
    odds = preview(table, line).odds
    for _ in odds.working():
        pass
    return list(odds.chances())


def test_one_roll_hurts_everyone_named_and_armour_does_not_count():
    table = skirmish("set Bram armour=heavy", "set Grok armour=3", "hurt Bram, Ilse and Grok d4 + d6 + 1: 2 3")
    assert hp(table, "Bram", "Ilse", "Grok") == [14, 1, 24]
    assert "24" not in public(table)
    say(table, "heal party 4", "heal foes 99")
    assert hp(table, "Bram", "Ilse", "Grok") == [18, 5, 30]
    say(table, "undo", "undo", "undo")
    assert hp(table, "Bram", "Ilse", "Grok") == [20, 7, 30]


@pytest.mark.parametrize(("line", "after"), [("hurt Bram Ilse 2d4", [15, 2]), ("set Bram Ilse hp-=2d4", [15, 2])])
def test_a_waiting_amount_survives_reopening(tmp_path, line, after):
    path = tmp_path / "table.toml"
    path.write_text(skirmish(f"{line}: 2").text())
    table = table_from_document(path, crawl_format.read(path))
    say(table, "3")
    assert hp(table, "Bram", "Ilse") == after


def test_the_last_foe_slain_ends_the_fight_and_the_dead_are_healed_only_by_force():
    table = skirmish("hurt Ilse Grok 30")
    assert (sheet(table, "party")["status"], hp(table, "Ilse")) == ("exploring", [1])
    assert "past healing" in refused(table, "heal Grok 5")
    say(table, "!heal Grok 5")
    assert (sheet(table, "party")["status"], hp(table, "Grok")) == ("fighting", [5])
    say(table, "hurt Ilse 9", "heal Ilse 2", "house zero-hp=dead", "hurt Ilse 2", "heal party 3")
    assert hp(table, "Ilse") == [0]


def test_a_hurt_caster_regains_no_mana_but_one_with_a_lower_maximum_does():
    for line, mana in (("hurt Ilse 1", 5), ("set Ilse max_hp=3", 6)):
        table = seated("crawler", ILSE, "room", "set Ilse mana=5", line, "room")
        assert sheet(table, "Ilse")["mana"] == mana


def test_the_amount_is_rungs_in_the_coin_game():
    table = seated("mmm", "hero Ann", "hero Bo", "foe Hag states=3", "hurt Ann Hag 1", "hurt party d4: 2")
    assert [sheet(table, name)["health"] for name in ("Ann", "Bo", "Hag")] == ["bleeding", "wounds", "bleeding"]
    say(table, "hurt Ann 5", "heal party foes 9")
    assert [sheet(table, name)["health"] for name in ("Ann", "Bo", "Hag")] == ["dead", "whole", "alive"]


def test_healing_revives_a_fallen_five_minute_hero_up_to_their_maximum():
    table = seated("five-minute", "hero Ann", "hero Bo hp=4", "hurt party 3")
    assert hp(table, "Ann", "Bo") == [0, 1]
    say(table, "heal party 9")
    assert hp(table, "Ann", "Bo") == [1, 4]


@pytest.mark.parametrize("rules", ["five-minute", "crawler"])
def test_a_relic_that_prevents_a_fall_answers_hurt(rules):
    table = seated(rules, "ready", typed=False)
    relic = next(
        name
        for name, relic in table.book.relics.items()
        for effect in relic.effects
        if effect.moment == "hero-would-fall"
        and all(one.word == "fighting" and one.negated for one in effect.conditions)
    )
    name = next(iter(table.snapshot.everyone))
    say(table, f"set party relics+={relic}", f"hurt {name} 99")
    assert hp(table, name)[0] > 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hurt Bram", "number or dice"),
        ("hurt 3", "whom"),
        ("heal Bram -3", "from 0"),
        ("hurt Bram Zed 3", "Zed"),
        ("hurt Bram d6: 7", "7"),
        ("hurt Ogre 3", "staged"),
        ("set Bram Grok mana=3", "Grok"),
        ("set Bram Ilse name=Al", "one at a time"),
        ("set Bram name=ogre", "already"),
        ("set Bram name=undo", "word of the table"),
        ("set Bram max_hp=0", "from 1"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in refused(skirmish("stage Ogre"), line)


def test_maxima_are_fields_that_give_way_to_older_prefixes():
    table = skirmish("set Ilse m=3", "set Ilse ma=4", "set Bram Grok max_hp=25", "foe Rat max_hp=9 hp=2")
    assert (sheet(table, "Ilse")["mana"], sheet(table, "Ilse")["max_mana"]) == (4, 15)
    assert [(one["hp"], one["max_hp"]) for one in map(table.snapshot.sheets().get, ("Bram", "Grok", "Rat"))] == [
        (20, 25),
        (25, 25),
        (2, 9),
    ]


def test_dice_after_equals_are_rolled_for_each_sheet():
    table = skirmish("set heroes hp=d6: 2 5", "set Grok hp=2d6+1: 6 6")
    assert hp(table, "Bram", "Ilse", "Grok") == [2, 5, 13]
    assert not public(table)


@pytest.mark.parametrize(
    ("rules", "change"),
    [("crawler", "max_hp=40 hp=9"), ("mmm", "max_might=4 might=1"), ("five-minute", "max_hp=3 max_reserve=1")],
)
def test_a_party_file_keeps_changed_maxima(tmp_path, rules, change):
    table = seated(rules, "hero Ann", f"set Ann {change}", f"save {tmp_path}/party", typed=False)
    assert sheet(seated(rules, f"load {tmp_path}/party"), "Ann") == sheet(table, "Ann")


def test_renaming_keeps_all_that_is_filed_by_name():
    table = skirmish("hero Wren ranger str=7 dex=7 prof=7 int=7 hp=9 adrenaline=5", "Wren use weak-spot Grok")
    say(table, "condition Grok dazed", "give Wren rope", "set Grok name=Old Grok", "set Wren name=WREN hp-=d4: 2")
    shown = say(table, "show")
    assert "WREN ignores Old Grok's armour" in shown
    assert "dazed" in say(table, "show Old Grok")
    assert (sheet(table, "WREN")["belongings"], hp(table, "WREN")) == (("rope",), [7])


def test_renaming_keeps_statuses():
    table = skirmish("set party relics+=" + next(k for k, r in skirmish().book.relics.items() if "singed" in repr(r)))
    say(table, "set Ilse row=front", "Ilse cast burning-hands: 1 1 1", "set Grok name=Ash")
    assert [held.bearer for held in table.snapshot.state.carried.statuses] == ["Ash"]


def test_a_check_is_7_on_2d6_with_dexterity_after_armour():
    table = seated("crawler", BRAM, "set Bram str=10 armour=heavy")
    assert chances(table, "Bram check str") == pytest.approx([Fraction(30, 36)])  # +2, so 5 or more
    assert chances(table, "Bram check dex +1") == pytest.approx([Fraction(15, 36)])  # Dexterity 4 is -2
    assert "passes" in say(table, "Bram check str: 2 3")
    assert "CA13" in say(table, "why")


def test_a_trap_strikes_as_a_hazard_does():
    table = seated("crawler", ILSE)
    # It hits Dexterity 7 on 6 or more, and d8+4 takes 7 HP on 3 or more.
    assert chances(table, "Ilse trap mild") == pytest.approx([Fraction(26, 36), Fraction(26, 36) * Fraction(6, 8)])
    say(table, "Ilse trap mild: 3 3 1")
    assert hp(table, "Ilse") == [2]


def test_a_rest_heals_a_hit_die_once_in_a_room():
    table = seated("crawler", BRAM, ILSE, "room", "hurt party 6")
    assert chances(table, "rest") == pytest.approx([3.5, (2 + 3 + 4 + 5 + 6 + 6) / 6])
    say(table, "res: 2 2")
    assert hp(table, "Bram", "Ilse") == [16, 4]
    assert "already" in refused(table, "rest")
    say(table, "room", "rest: 1 1")
