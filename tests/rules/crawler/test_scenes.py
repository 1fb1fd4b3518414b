"""Scenes of play at a table, die for die."""

from attrs import evolve

from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.crawler.written.attack import Attack
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack
from dungeon_tui.rules.crawler.written.gear import must_suit_class
from dungeon_tui.rules.crawler.written.hero_rolls import RollHp, RollPower
from dungeon_tui.rules.crawler.written.rounds import Appear, NextRound
from dungeon_tui.rules.crawler.written.rows import Swap
from dungeon_tui.rules.crawler.written.spells.aid import Resistance
from dungeon_tui.rules.crawler.written.spells.damage import BurningHands, FireBall
from dungeon_tui.rules.crawler.written.spells.magic_missile import MagicMissile
from dungeon_tui.rules.crawler.written.visits import BeginVisit, LeaveRoom
from tests.rules.crawler.parties import BOOK, answer, bench, first, foe, foe_hps, hero, hps, party


def room(state, *foes):
    played = bench(state).do(LeaveRoom()).do(BeginVisit())
    for one in foes:
        played.do(Appear(one))
    return played


def test_rolled_values():
    ilse = first(bench(party(hero("mage", intelligence=9))).do(RollHp(0), 3).do(RollPower(0), 5))
    assert (ilse.hp, ilse.mana) == (7, 15)
    bram = first(bench(party(hero("paladin", hp=1, intelligence=2))).do(RollHp(0), 10).do(RollPower(0), 2))
    assert (bram.hp, bram.adrenaline) == (20, 0)
    assert list(must_suit_class(BOOK, hero("cleric", "mace", armour="heavy"))) == ["a Cleric cannot wear heavy armour"]


def test_hit_damage_and_armour():
    bram = hero("paladin", "long-sword", strength=8, dexterity=9, adrenaline=0, armour="heavy")
    game = room(party(bram), foe(damage="d10+3", armour=2)).do(Attack(0, 0), 3, 4, 7)
    assert foe_hps(game) == [24]
    assert game.objection(Attack(0, 0)) == "Paladin has acted this round"
    assert hps(game.do(FoeAttack(0, 0), 3, 3, 8, 4)) == [15]
    game.do(NextRound()).do(Attack(0, 0), 3, 3).do(FoeAttack(0, 0), 6, 6, 1, 8)
    assert (hps(game), foe_hps(game)) == ([15], [24])
    assert hps(game.do(NextRound()).do(FoeAttack(0, 0), 2, 3)) == [15]


def test_two_torches_leave_an_archer_short_and_aim_mends_it():
    heroes = hero("paladin", "long-sword", adrenaline=3), hero("ranger", "longbow", hp=12, adrenaline=1, row="back")
    game = room(party(*heroes, torches=(5, 1)), foe(hp=20)).do(Attack(1, 0), 3, 4)
    assert isinstance(game.asking, Choice)
    answer(game, "aim", 6)
    assert (foe_hps(game), game.state.heroes[1].adrenaline) == ([14], 0)
    answer(game.do(Attack(0, 0), 3, 4), "smite", 5)
    assert (foe_hps(game), first(game).adrenaline) == ([1], 1)
    game.state = game.state.with_foe(0, hp=0)
    assert game.do(LeaveRoom()).do(BeginVisit()).state.lights == (4,)


def test_missiles_extra_missiles_and_armour():
    ilse = hero("mage", "dagger", strength=12, intelligence=9, hp=7, mana=5)
    game = room(party(ilse), foe("Snag", 4), foe(hp=20, armour=2)).do(MagicMissile(0, (0,)), 1)
    assert game.objection(evolve(game.asking.legal[1], missiles=3)) == "needs 3, has 2"
    answer(game, "extra 1", 1, 4, 1, 2, 4)
    assert (foe_hps(game), first(game).mana) == ([0, 16], 1)


def test_fire_ball_burns_friends_in_melee():
    heroes = (
        hero("paladin", "mace", adrenaline=0, armour="light"),
        hero("cleric", "sling", hp=10, mana=9, row="back"),
        hero("mage", "sling", intelligence=9, hp=7, mana=15, row="back"),
    )
    game = room(party(*heroes), foe(armour=2), foe("Snag", 6, row="back"))
    game.do(Resistance(1, 0)).do(FireBall(2, "front"), *[2] * 8, 3)
    assert (hps(game), foe_hps(game)) == ([13, 10, 7], [16, 6])
    assert [one.mana for one in game.state.heroes] == [0, 9, 9]


def test_rows_and_mana_for_a_clean_room():
    heroes = hero("paladin", "long-sword", "shortbow", adrenaline=0), hero("mage", "dagger", hp=7, mana=15, row="back")
    game = room(party(*heroes), foe(hp=3), foe("Snag", 3, row="back"))
    assert game.objection(Attack(0, 1)) == "Snag is out of reach"
    assert game.objection(BurningHands(1)) == "front row only"
    assert first(game.do(Swap(1, 0))).row == "back"
    game.do(BurningHands(1), 1, 1, 1)
    assert (foe_hps(game), game.state.foes[1].row, game.state.heroes[1].mana) == ([0, 3], "front", 11)
    assert game.do(Attack(0, 1), 6, 6, 3).state.round == 0
    assert game.do(LeaveRoom()).state.heroes[1].mana == 12
