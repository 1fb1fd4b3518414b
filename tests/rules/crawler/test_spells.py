"""C14 to C20. The spells that need a dungeon to be of use are in test_rooms.py."""

import pytest
from attrs import evolve

from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.crawler.written.attack import Attack
from dungeon_tui.rules.crawler.written.fleeing import Flee
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack, NextFoeActs
from dungeon_tui.rules.crawler.written.light import darkness
from dungeon_tui.rules.crawler.written.rounds import NextRound
from dungeon_tui.rules.crawler.written.spells import aid as aid
from dungeon_tui.rules.crawler.written.spells.damage import BurningHands, DivineSmite, FireBall, TrollTheDead
from dungeon_tui.rules.crawler.written.spells.magic_missile import MagicMissile
from dungeon_tui.rules.crawler.written.visits import BeginVisit, LeaveRoom
from tests.rules.crawler.parties import BOOK, answer, bench, fight, first, foe, foe_hps, hero, hps, party

MAGE, CLERIC = hero("mage"), hero("cleric", "spear")


def test_every_spell_has_the_cost_and_class_that_its_rule_gives():
    cleric = {"turn-undead": 1, "divine-smite": 1, "healing-word": 2, "healing-hands": 5, "speak-with-dead": 1}
    mage = {"magic-missile": 3, "burning-hands": 4, "fire-ball": 6, "alarm": 1, "vampirism": 7}
    both = {"troll-the-dead": 5, "guide": 3, "fog-cloud": 2, "resistance": 0}
    both |= {"detect-magic": 1, "light": 2, "hold-portal": 3}
    for calling, own in ("cleric", cleric | both), ("mage", mage | both), ("paladin", {}), ("ranger", {}):
        assert {name: spell.cost for name, spell in BOOK.spells.items() if calling in spell.classes} == own


def test_a_spell_needs_the_class_the_mana_and_the_action():
    assert fight(CLERIC).objection(FireBall(0, "front")) == "a Cleric has no Fire Ball"
    assert fight(hero("mage", mana=5)).objection(FireBall(0, "front")) == "needs 6, has 5"
    assert fight(MAGE).do(aid.Guide(0)).objection(aid.FogCloud(0)) == "Mage has acted this round"


def test_a_clean_room_gives_mana_to_unhurt_standing_casters_up_to_their_start():
    low = hero("mage", mana=5, full_mana=9)
    state = party(low, low, evolve(low, hp=0), MAGE)
    game = fight(bench(state).do(BeginVisit()).state).do(FoeAttack(0, 1), 6, 6, 1).do(LeaveRoom())
    assert [one.mana for one in game.state.heroes] == [6, 5, 5, 20]


def test_a_fled_room_gives_no_mana_but_burns_the_lights():
    game = fight(bench(party(hero("mage", mana=5, full_mana=9))).do(BeginVisit()).state).do(Flee(), 1, 1)
    assert (first(game).mana, game.state.torches) == (5, (4, 4, 4))


def test_turn_undead_stops_the_undead_in_melee_for_a_round():
    game = fight(CLERIC, foe(undead=True), foe("Alive"), foe("Far", undead=True, row="back")).do(aid.TurnUndead(0))
    assert [game.objection(FoeAttack(one, 0)) for one in range(3)] == ["Grok is turned", "", ""]
    assert game.do(NextFoeActs()).do(NextRound()).objection(FoeAttack(0, 0)) == ""


def test_divine_smite_adds_a_d8_before_armour_and_a_miss_still_costs():
    game = fight(hero("cleric", "spear", strength=8), foe(armour=4)).do(DivineSmite(0, 0), 3, 4, 1, 8)
    assert foe_hps(game) == [24]
    assert (foe_hps(game.do(NextRound()).do(DivineSmite(0, 0), 3, 3)), first(game).mana) == ([24], 18)


def test_healing_revives_and_stops_at_full():
    game = bench(party(CLERIC, hero("mage", hp=0, full_hp=12)))
    assert hps(game.do(aid.HealingWord(0, 1), 3)) == [20, 3]
    assert hps(game.do(aid.HealingHands(0, 1), 1, 4)) == [20, 10]
    assert (hps(game.do(aid.HealingHands(0, 1), 4, 4)), first(game).mana) == ([20, 12], 8)


def test_missiles_take_the_named_first_then_the_rest_and_stop_when_none_is_left():
    game = fight(hero("mage", mana=3), foe("A", 2), foe("B", 3), foe("C", 4)).do(MagicMissile(0, (2, 1)), 4, 3, 2, 1)
    assert [line.split(" at ")[1][0] for line in game.log if "missile at" in line] == ["C", "B", "A"]
    assert foe_hps(game) == [0, 0, 0]


def test_rolled_missiles_each_need_to_hit():
    game = fight(party(hero("mage", mana=3), missiles="rolled"))
    assert foe_hps(game.do(MagicMissile(0), 1, 3, 4, 2, 3, 3, 1, 1, 6, 6, 4)) == [22]


def test_burning_hands_is_one_roll_for_their_front_row():
    game = fight(MAGE, foe(), foe("Mailed", armour=2), foe("Far", row="back")).do(BurningHands(0), 1, 2, 3)
    assert (foe_hps(game), hps(game)) == ([24, 26, 30], [20])


@pytest.mark.parametrize(
    ("switch", "row", "foes", "hp", "warning"),
    [
        ("everyone", "front", [22, 30], 12, "Burns Mage too!"),
        ("everyone", "back", [30, 22], 20, ""),
        ("foes-only", "front", [22, 30], 20, ""),
    ],
)
def test_whom_a_fire_ball_burns(switch, row, foes, hp, warning):
    game = fight(party(MAGE, fire_ball=switch), foe(), foe("Far", row="back"))
    assert FireBall(0, row).caption(BOOK, game.state).warning == warning
    assert (foe_hps(game.do(FireBall(0, row), *[1] * 8)), hps(game)) == (foes, [hp])


def test_vampirism_heals_what_the_foe_really_lost_and_a_miss_uses_it_up():
    state = party(hero("paladin", "long-sword", hp=5, full_hp=20, adrenaline=0), MAGE)
    game = fight(state, foe(hp=3), foe("Snag")).do(aid.Vampirism(1, 0)).do(Attack(0, 0), 6, 6, 12)
    assert hps(game) == [8, 20]
    game.do(NextRound()).do(aid.Vampirism(1, 0)).do(Attack(0, 1), 1, 1)
    assert hps(game.do(NextRound()).do(Attack(0, 1), 6, 6, 12)) == [8, 20]


def test_an_aimed_miss_still_drains():
    game = fight(party(hero("ranger", "spear", hp=5, full_hp=20), MAGE)).do(aid.Vampirism(1, 0))
    assert hps(answer(game.do(Attack(0, 0), 1, 1), "aim", 4)) == [9, 20]


def test_troll_the_dead_rolls_apart_for_each_damaged_foe_in_the_order_named():
    foes = foe("A", 20, full_hp=30, armour=2), foe("Whole"), foe("C", 20, full_hp=30, row="back")
    assert foe_hps(fight(MAGE, *foes).do(TrollTheDead(0), 12, 1)) == [10, 30, 19]
    assert foe_hps(fight(MAGE, *foes).do(TrollTheDead(0, (2,)), 12, 1)) == [20, 30, 8]
    assert fight(MAGE).objection(TrollTheDead(0)) == "no foe is damaged"


def test_guide_gives_three_for_the_round_and_does_not_stack():
    game = fight(party(CLERIC, CLERIC, MAGE, MAGE)).do(aid.Guide(2)).do(aid.Guide(3))
    assert foe_hps(game.do(Attack(0, 0), 1, 2).do(Attack(1, 0), 2, 2, 5)) == [25]
    assert foe_hps(game.do(NextRound()).do(Attack(0, 0), 3, 3)) == [25]


@pytest.mark.parametrize(("switch", "later"), [("room", (4, 4)), ("round", (4, 4, 1))])
def test_fog_takes_two_off_for_the_room_or_the_round(switch, later):
    game = fight(party(MAGE, MAGE, fog=switch), foe(), foe("Snag")).do(aid.FogCloud(0)).do(aid.FogCloud(1))
    assert hps(game.do(FoeAttack(0, 0), 4, 4).do(FoeAttack(1, 0), 4, 5, 2)) == [18, 20]
    assert hps(game.do(NextRound()).do(FoeAttack(0, 0), *later)) == [18 - len(later[2:]), 20]
    assert not game.do(LeaveRoom()).state.visit.fog


@pytest.mark.parametrize("cost", [0, 1, 2])
def test_resistance_halves_after_armour_rounding_up_for_one_round(cost):
    game = fight(party(hero("cleric", armour="light"), resistance_cost=cost), foe(damage="d8"), foe("B", damage="d8"))
    game.do(aid.Resistance(0, 0))
    assert (hps(game.do(FoeAttack(0, 0), 6, 6, 7, 3)), first(game).mana) == ([18], 20 - cost)
    assert hps(game.do(FoeAttack(1, 0), 6, 6, 8, 3)) == [15]
    assert hps(game.do(NextRound()).do(FoeAttack(0, 0), 6, 6, 7, 3)) == [11]


def test_light_is_a_torch_for_three_rooms():
    game, penalties = bench(party(MAGE, torches=())).do(aid.Light(0)), []
    for _ in range(4):
        penalties.append(darkness(BOOK, game.do(BeginVisit()).state, "back"))
        game.do(LeaveRoom())
    assert penalties == [-3, -3, -3, -5]


def test_hold_portal_stops_pursuit_only_on_the_door_behind():
    assert RoomFled() in fight(MAGE).do(aid.HoldPortal(0)).do(Flee()).events
    assert RoomFled() not in fight(MAGE).do(aid.HoldPortal(0, "ahead")).do(Flee(), 6, 6).events
