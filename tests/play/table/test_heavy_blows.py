import pytest

from dungeon_tui.analysis.danger import Danger
from dungeon_tui.play.table.menus.card_menu import menu_items
from dungeon_tui.rules.core.table_rules import Side, Who
from tests.seats import BRAM, ILSE, refused, say, seated, sheet

TABLE = "house traits=table"
HIT, MISS = "6 6", "1 1"


def party(*lines):
    return seated("crawler", BRAM, ILSE, "set heroes max_hp=99 hp=99", *lines)


def kind_with(table, fits):
    return next(kind for kind, foe in table.book.foes.items() if fits(foe))


def hps(table):
    return [hero.hp for hero in table.snapshot.state.heroes]


def test_the_table_announces_and_deals_a_heavy_blow_every_second_round():
    table = party(TABLE)
    assert "for you to run" not in say(table, "foe ogre damage=d4")
    assert "winds up a heavy blow for Bram" in say(table, f"foes: {HIT} 3")
    assert sheet(table, "ogre")["damage"] == sheet(party("foe ogre damage=d4"), "ogre")["damage"]
    say(table, "set ogre damage=d12", "foes", HIT)
    assert "winds up" not in say(table, "1 2 3 4")
    say(table, f"foes: {HIT} 12")
    assert hps(table) == [99 - 3 - (10 + 6) - 12, 99]


def test_a_swap_hands_on_the_blow_and_the_game_master_can_take_it_back():
    table = party(TABLE, "foe ogre damage=d4", "round", "Bram swap Ilse", f"foes: {HIT} 1 1 1 1")
    assert hps(table) == [99, 89]
    say(table, "undo", f"ogre attack with plain: {HIT} 2")
    assert hps(table) == [99, 97]
    assert "winds up" not in say(table, "undo", "house traits=gm", f"foes: {HIT} 3")
    assert hps(table) == [99, 96]


@pytest.mark.parametrize("switch", [(), (TABLE,)])
def test_the_game_master_deals_a_heavy_blow_with_its_sweep(switch):
    table = party(*switch, "set Ilse row=front")
    kind = kind_with(table, lambda foe: foe.knacks.sweeps and foe.heavy_blow and not foe.opens_heavy)
    dice = table.book.foes[kind].heavy_blow
    say(table, f"foe Zog {kind}")
    before = table.snapshot.state.foes[0]
    menu = next(item for item in menu_items(table, Who(Side.FOE)) if item.label == "Attack with…")
    faces = f"{HIT} {'1 ' * dice.count}"
    say(table, f"{menu.more[0].more[0].line}: {faces * 2}")
    assert hps(table) == [99 - dice.count - dice.bonus] * 2
    after = table.snapshot.state.foes[0]
    assert (after.damage, after.knacks) == (before.damage, before.knacks)
    assert "has acted" in refused(table, "Zog attack Bram with heavy")


@pytest.mark.parametrize(("blow", "stuns"), [("heavy", True), ("plain", False)])
def test_only_a_heavy_blow_stuns(blow, stuns):
    table = party()
    kind = kind_with(table, lambda foe: foe.knacks.stuns and foe.heavy_blow and not foe.knacks.sweeps)
    say(table, f"foe Zog {kind}", "dice app", f"Zog attack Bram with {blow}: {HIT}", "round")
    assert table.snapshot.state.heroes[0].acted == stuns


def test_a_name_after_with_is_still_the_target():
    table = party("set Bram name=Heavyfoot", "foe ogre damage=d4", f"ogre attack with heavy: {HIT} 2")
    assert hps(table) == [97, 99]


def test_a_hunter_marks_its_prey_and_others_the_first_in_reach():
    table = party(TABLE)
    say(table, "set Ilse row=front hp=50")
    hunter = kind_with(table, lambda foe: foe.hunts == "weakest" and not foe.knacks.commands)
    say(table, f"foe Zog {hunter}", "foe Grok")
    assert [foe.mark for foe in table.snapshot.state.foes] == [1, 0]
    say(table, "remove Bram")
    assert [foe.mark for foe in table.snapshot.state.foes] == [0, None]


def test_a_commander_chooses_for_the_others():
    table = party(TABLE, "set Ilse row=front max_hp=200 hp=200", "foe Zog")
    commander = kind_with(table, lambda foe: foe.knacks.commands and foe.hunts in ("strongest", "mana"))
    assert table.snapshot.state.foes[0].mark == 0
    say(table, f"foe Grok {commander} row=front")
    assert [foe.mark for foe in table.snapshot.state.foes] == [1, 1]


def test_the_last_foe_bolts_only_if_it_had_company():
    table = party(TABLE)
    kind = kind_with(table, lambda foe: foe.knacks.bolts)
    say(table, f"foe Zog {kind}", f"foes: {MISS}")
    assert sheet(table, "party")["status"] == "fighting"
    say(table, "foe Grok", "hurt Grok 99", "foes")
    assert sheet(table, "party")["status"] == "exploring"
    assert table.snapshot.state.foes[0].fled


@pytest.mark.parametrize(("switch", "falls"), [((), 0), ((TABLE,), 3)])
def test_danger_counts_heavy_blows_if_the_table_runs_them(switch, falls):
    """The ogre always hits, and only its heavy blow can fell Bram in the rounds that he needs."""
    table = seated("crawler", BRAM, "set Bram hp=9 adrenaline=0", *switch, "foe ogre damage=d1 hit=20 dex=0 armour=0")
    say(table, "set ogre max_hp=5 hp=5", "Bram wait", "round", "Bram wait")
    danger = Danger(table.ruleset_info, table.book, table.snapshot.state, ())
    list(danger.working(3))
    assert danger.tally.falls[0] == falls


def test_an_attack_that_a_foe_has_not_got_is_refused_as_one():
    table = party("foe rat", "foe ogre")
    for line, reason in {
        "rat attack with heavy": "rat has only its usual attack; leave out 'with heavy'",
        "rat attack Bram with teeth": "rat has only its usual attack; leave out 'with teeth'",
        "ogre attack with hevy": "no such attack as 'hevy'; did you mean heavy?",
        "ogre attack Bram heavy": "as in: with heavy",
        "rat attack with Brom": "no hero 'Brom'; did you mean Bram?",
    }.items():
        assert reason in refused(table, line)
    for line in ("with Br", "with Bram,", "with +1", "with at Bram"):
        assert "misses Bram" in say(table, f"!rat attack {line}: {MISS}")
