"""C3 to C13, C21 and C22: weapons, armour, rows, turns, the dark and adrenaline."""

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.progress import RoomFled
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.crawler.written.attack import Attack, Reload
from dungeon_tui.rules.crawler.written.fleeing import Flee
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack, NextFoeActs, foes_yet_to_act
from dungeon_tui.rules.crawler.written.gear import hit_dc
from dungeon_tui.rules.crawler.written.harm import Potion
from dungeon_tui.rules.crawler.written.light import darkness
from dungeon_tui.rules.crawler.written.rounds import NextRound, Wait
from dungeon_tui.rules.crawler.written.rows import Swap
from dungeon_tui.rules.crawler.written.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.written.spells.damage import FireBall
from dungeon_tui.rules.crawler.written.visits import BeginVisit, LeaveRoom
from tests.rules.crawler.parties import BOOK, answer, bench, fight, first, foe, foe_hps, hero, hps, party

GUARD = hero("paladin", adrenaline=0)


def needed(state, attack):
    """The least total on 2d6 that hits."""
    context = StepContext(BOOK, fight(state).state)
    context.answer(attack)
    roll = context.asking()
    return next(total for total in range(-20, 40) if roll.reading.read(roll.dice, (total, 0)))


@pytest.mark.parametrize(
    ("weapon", "dice", "row", "classes"),
    [
        ("long-sword", "d12", "front", "p"),
        ("short-sword", "d10", "front", "pr"),
        ("dagger", "d4", "front", "cmpr"),
        ("khopesh", "d8+1", "front", "pr"),
        ("spear", "d6", "front", "cpr"),
        ("mace", "d8+3", "front", "cp"),
        ("longbow", "d10", "back", "r"),
        ("shortbow", "d8", "back", "cpr"),
        ("crossbow", "d6+4", "back", "cr"),
        ("sling", "d4", "back", "cmr"),
    ],
)
def test_each_weapon_does_its_damage_from_its_row(weapon, dice, row, classes):
    dice, user = Dice.parse(dice), BOOK.weapons[weapon].classes[0]
    game = fight(party(hero(user, weapon, row=row, adrenaline=0, strength=10), GUARD))
    assert foe_hps(game.do(Attack(0, 0), 6, 6, dice.sides)) == [30 - dice.sides - dice.bonus - 2]
    assert (BOOK.weapons[weapon].damage, sorted(one[0] for one in BOOK.weapons[weapon].classes)) == (dice, [*classes])
    misplaced = hero(user, weapon, row="back" if row == "front" else "front")
    assert fight(party(misplaced, GUARD)).objection(Attack(0, 0, weapon)) == f"{row} row only"


@pytest.mark.parametrize(
    ("armour", "face", "soaked", "dc", "classes"),
    [("light", 4, 4, 8, "cpr"), ("medium", 6, 7, 7, "pr"), ("heavy", 8, 10, 6, "p")],
)
def test_armour_soaks_a_roll_and_costs_dexterity(armour, face, soaked, dc, classes):
    game = fight(hero("paladin", armour=armour, dexterity=9), foe(damage="d6+10"))
    assert hps(game.do(FoeAttack(0, 0), 3, dc - 4)) == [20]
    assert hps(game.do(NextRound()).do(FoeAttack(0, 0), 3, dc - 3, 2, face)) == [20 - 12 + soaked]
    assert sorted(one[0] for one in BOOK.armours[armour].classes) == [*classes]


@pytest.mark.parametrize(("strength", "damage"), [(2, 0), (7, 1), (12, 4)])
def test_fists_do_one_and_strength(strength, damage):
    assert foe_hps(fight(hero("mage", strength=strength)).do(Attack(0, 0), 6, 6)) == [30 - damage]


def test_only_the_weapon_in_hand_counts():
    game = fight(hero("cleric", "spear", "mace"))
    assert hit_dc(BOOK, game.state, first(game)) == 8
    game.do(Attack(0, 0, "mace"), 1, 1)
    assert hit_dc(BOOK, game.state, first(game)) == 6
    assert hit_dc(BOOK, game.state, evolve(first(game), row="back")) == 7


@pytest.mark.parametrize(
    ("switch", "dexterity", "weapon", "dc"),
    [("score", 12, "spear", 12), ("score", 2, "mace", 2), ("score", 11, "mace", 10), ("seven-plus-mod", 11, "mace", 9)],
)
def test_the_number_to_hit_a_hero(switch, dexterity, weapon, dc):
    assert hit_dc(BOOK, party(hit_dc=switch), hero("cleric", weapon, dexterity=dexterity)) == dc


@pytest.mark.parametrize(("switch", "lit", "dark"), [("roll", 4, 6), ("score", 5, 6)])
def test_the_dagger_and_the_dark_shift_the_roll_or_the_score(switch, lit, dark):
    mage = hero("mage", "dagger", proficiency=9)
    assert needed(party(mage, proficiency_shift=switch), Attack(0, 0)) == lit
    assert needed(party(mage, proficiency_shift=switch, torches=()), Attack(0, 0)) == dark


def test_a_one_off_modifier_shifts_either_sides_roll():
    assert needed(party(GUARD), Attack(0, 0, modifier=2)) == 5
    assert needed(party(GUARD), FoeAttack(0, 0, modifier=-3)) == 10


def test_each_light_takes_two_off_the_dark_and_never_gives_a_bonus():
    lit = [party(torches=(5,) * torches) for torches in range(5)]
    assert [darkness(BOOK, state, "front") for state in lit] == [-2, 0, 0, 0, 0]
    assert [darkness(BOOK, state, "back") for state in lit] == [-5, -3, -1, 0, 0]


def test_a_sling_ignores_armour():
    game = fight(party(hero("mage", "sling", row="back"), GUARD), foe(armour=9))
    assert foe_hps(game.do(Attack(0, 0), 6, 6, 3)) == [27]


def test_a_crossbow_takes_a_turn_to_load_and_starts_each_room_loaded():
    game = fight(party(hero("cleric", "crossbow", row="back"), GUARD)).do(Attack(0, 0), 1, 1).do(NextRound())
    assert game.objection(Attack(0, 0)) == "not loaded"
    assert game.do(Reload(0)).objection(Attack(0, 0)) == "Cleric has acted this round"
    assert first(game.do(NextRound()).do(Attack(0, 0), 1, 1)).unloaded
    assert not first(game.do(LeaveRoom())).unloaded


def test_a_swap_is_free_but_only_before_acting_and_with_a_standing_ally():
    heroes = GUARD, hero("mage", row="back"), hero("cleric", row="back", hp=0)
    game = fight(party(*heroes), foe(mark=0))
    assert game.objection(Swap(0, 2)) == "Cleric is down"
    game.do(Swap(0, 1))
    assert ([one.row for one in game.state.heroes], game.state.foes[0].mark) == (["back", "front", "back"], 1)
    assert game.do(Wait(0)).objection(Swap(0, 1)) == "Paladin has acted this round"


def test_foes_strike_the_first_hero_in_reach_and_the_back_row_steps_up_between_blows():
    game = fight(party(hero("mage", row="back"), hero("cleric", hp=2)), foe(), foe("Snag"))
    assert game.objection(FoeAttack(0, 0)) == "Mage is out of reach"
    assert hps(game.do(NextFoeActs(), 6, 6, 5)) == [20, 0]
    assert hps(game.do(NextFoeActs(), 6, 6, 5)) == [15, 0]
    assert (first(game).row, foes_yet_to_act(game.state), game.state.round) == ("front", [], 1)


def test_a_foe_in_the_back_row_reaches_anyone():
    game = fight(party(hero("mage", row="back"), GUARD), foe(), foe("Snag", row="back", hit=2))
    assert hps(game.do(FoeAttack(1, 0), 2, 3, 4)) == [16, 20]


def test_a_potion_is_an_action_in_a_fight_and_none_outside():
    state = party(hero("mage", hp=1, full_hp=20), potions=2)
    assert fight(state).do(Potion(0, 0), 1, 2).objection(Potion(0, 0)) == "Mage has acted this round"
    game = bench(state).do(Potion(0, 0), 1, 2).do(Potion(0, 0), 4, 4)
    assert (hps(game), game.objection(Potion(0, 0))) == ([16], "none left")


@pytest.mark.parametrize(("switch", "fresh", "again"), [("once", (), 1), ("each-room", (4,), 5)])
def test_adrenaline_is_rolled_once_or_in_each_room(switch, fresh, again):
    game = bench(party(hero("ranger", adrenaline=1, intelligence=8), hero("mage"), adrenaline=switch))
    assert first(game.do(BeginVisit(), *fresh).do(BeginVisit(again=True))).adrenaline == again


def test_declined_offers_cost_nothing():
    game = fight(party(hero("paladin", "long-sword"), hero("ranger", "spear")))
    answer(game.do(Attack(0, 0), 6, 6), "decline", 5)
    answer(game.do(Attack(1, 0), 1, 1), "decline")
    assert (foe_hps(game), [one.adrenaline for one in game.state.heroes]) == ([25], [9, 9])


def test_action_surge_gives_two_attacks_and_is_the_turns_one_special():
    game = fight(hero("paladin", "long-sword"), foe(), foe("Snag")).do(ActionSurge(0))
    assert game.objection(SecondWind(0)) == "one special a turn"
    game.do(Attack(0, 0), 6, 6, 4)
    assert game.objection(Potion(0, 0)) == "Paladin has acted this round"
    game.do(Attack(0, 1), 6, 6, 5)
    assert (foe_hps(game), first(game).adrenaline, first(game).has_turn) == ([26, 25], 8, False)


def test_second_wind_heals_and_comes_before_the_action():
    game = fight(hero("ranger", hp=5, full_hp=20)).do(SecondWind(0), 3)
    assert (hps(game), first(game).adrenaline, first(game).has_turn) == ([9], 6, True)
    assert game.do(NextRound()).do(Wait(0)).objection(SecondWind(0)) == "Ranger has acted this round"


def test_persevere_stops_all_harm_until_the_next_round():
    game = fight(party(hero("paladin"), hero("mage", row="back")), foe(hp=99)).do(Persevere(0))
    game.do(FoeAttack(0, 0), 6, 6).do(FireBall(1, "front"), *[6] * 8)
    assert (hps(game), first(game).adrenaline) == ([20, 20], 4)
    assert hps(game.do(NextRound()).do(FoeAttack(0, 0), 6, 6, 3)) == [17, 20]


def test_weak_spot_lasts_and_helps_that_ranger_only():
    rangers = hero("ranger", "spear"), hero("ranger", "spear", name="Other")
    game = fight(party(*rangers), foe(armour=4)).do(WeakSpot(0, 0)).do(NextRound())
    assert foe_hps(game.do(Attack(0, 0), 6, 6, 5)) == [25]
    assert (foe_hps(game.do(Attack(1, 0), 6, 6, 5)), first(game).adrenaline) == ([24], 7)
    assert fight(hero("paladin")).objection(WeakSpot(0, 0)) == "a Paladin has no Weak Spot"


def test_monsters_follow_on_seven_and_have_the_next_blow():
    game = fight(GUARD).do(FoeAttack(0, 0), 1, 1).do(Flee(), 3, 4)
    assert (first(game).has_turn, foes_yet_to_act(game.state)) == (False, [0])
    assert game.objection(Flee()) == "the foes strike first"
    game.do(FoeAttack(0, 0), 1, 1).do(Flee(), 3, 3)
    assert (RoomFled() in game.events, game.state.foes, game.state.round) == (True, (), 0)


@pytest.mark.parametrize(("switch", "objection", "after"), [("down", "", 1), ("dead", "Mage is dead", 0)])
def test_a_hero_at_zero_is_down_or_dead(switch, objection, after):
    game = fight(party(hero("mage", hp=3), GUARD, potions=1, zero_hp=switch), foe(hp=1)).do(FoeAttack(0, 0), 6, 6, 6)
    assert (game.objection(Wait(0)), game.objection(Potion(1, 0))) == ("Mage is down", objection)
    assert hps(game.do(Attack(1, 0), 6, 6)) == [after, 20]


def test_a_party_that_falls_with_its_foes_has_lost():
    game = fight(hero("mage", hp=5), foe(hp=5)).do(FireBall(0, "front"), *[1] * 8)
    assert game.ruleset.defeat_cause(game.state) == "their own Fire Ball"


def test_an_action_forced_past_its_objections_stops_its_cost_at_zero():
    for action, faces in (Potion(0, 0), (1, 1)), (FireBall(0, "back"), (1,) * 8), (SecondWind(0), (1,)):
        context = StepContext(BOOK, fight(hero("mage", mana=2, acted=True)).state)
        context.run_steps(action)
        context.answer(faces)
        mana = 0 if isinstance(action, FireBall) else 2
        assert (context.state.potions, first(context).mana, first(context).adrenaline, context.steps) == (
            0,
            mana,
            0,
            (),
        )


def test_a_long_fight_at_a_table_gains_no_fury():
    game = fight(GUARD)
    for _ in range(12):
        game.do(NextRound())
    assert hps(game.do(FoeAttack(0, 0), 3, 4, 2)) == [18]


def test_a_bow_forced_from_the_front_row_still_has_the_ranged_penalty():
    context = StepContext(BOOK, fight(party(hero("ranger", "longbow"), torches=())).state)
    context.run_steps(Attack(0, 0, "longbow"))
    assert context.asking().reading.describe(Dice(2, 6)) == "2d6 -5 dark vs 7"
