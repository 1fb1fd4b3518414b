"""FA9 and D8: marks, the move that Enter takes, and Fight on."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.five_minute.written.attack import Melee
from tests.rules.five_minute.parties import FOUR, fight, hero, holding, hps, lair, marked, party, walk


def test_the_rearguard_is_marked_first_and_then_the_next_in_line():
    room = lair(party(*FOUR))
    assert marked(room) == ["Mage"]
    assert marked(room.take("melee 3", 1)) == ["Barbarian"]
    assert marked(lair(party(*FOUR)).take("melee 1", 1, 1)) == ["Priest"]


@pytest.mark.parametrize(("face", "hp"), [(4, 1), (5, 0)])
def test_a_marked_hero_who_does_not_fight_saves_or_falls_and_the_odds_say_so(face, hp):
    room = lair(party("barbarian", "mage", "thief"))
    assert room.odds(Melee(0, 0)) == {"hit": Fraction(4, 6), "falls": Fraction(2, 6), "Thief falls": Fraction(2, 6)}
    assert room.odds(Melee(2, 0)) == {"hit": Fraction(3, 6), "falls": Fraction(3, 6)}
    assert hps(room.take("melee 0", 1, face)) == [1, 1, hp]


def test_a_killing_blow_saves_the_marked():
    room = lair(party(*FOUR), hp=1)
    assert room.odds(Melee(0, 0))["Mage falls"] == Fraction(2, 6) * Fraction(3, 6)
    assert hps(room.take("melee 0", 1)) == [1, 1, 1, 1]


def test_all_but_the_last_fighter_are_marked_from_round_3_in_the_lair_and_from_round_4_under_the_watch():
    room = lair(party(*FOUR)).take("melee 3", 1).take("melee 0", 1)
    assert marked(room) == ["Mage", "Priest", "Thief"]
    assert room.odds(Melee(0, 0))["another falls"] == 1 - Fraction(4 * 3 * 3, 6**3)
    assert room.odds(Melee(2, 0))["another falls"] == 1 - Fraction(4 * 3, 6**2)
    assert hps(room.take("melee 2", 1, 6, 6)) == [1, 0, 1, 0]
    room = lair(holding(party(*FOUR), vigil=True), Role.FIGHT)
    assert [len(marked(room.take(f"melee {index}", 1))) for index in (3, 0, 1)] == [1, 1, 3]


@pytest.mark.parametrize(("fighter", "words"), [(1, "Priest is marked."), (2, "Mage is marked, if up.")])
def test_the_menu_tells_who_would_be_marked_next(fighter, words):
    room = lair(party(*FOUR))
    assert Melee(fighter, 0).caption(room.book, room.state).detail.endswith(f"After a hit, {words}")


def test_only_a_barbarian_fights_better_for_a_mark():
    room = lair(party("thief", "barbarian"), defense=3)
    assert room.odds(Melee(1, 0))["hit"] == Fraction(5 + 1 - 3, 6)
    assert room.take("melee 1", 1).odds(Melee(0, 0))["hit"] == Fraction(4 - 3, 6)


def test_nobody_is_marked_who_could_not_fight():
    assert marked(lair(party("thief", "thief", "barbarian"), feature="low")) == []
    assert marked(lair(party(*FOUR), feature="ambush")) == []
    assert marked(lair(holding(party(*FOUR), vigil=True), Role.FIGHT, "narrow").take("melee 0", 1)) == []
    assert marked(lair(holding(party(*FOUR), vigil=True), Role.FIGHT, "low").take("melee 3", 1)) == ["Thief"]


def test_other_foes_mark_only_under_the_watch_and_none_does_at_a_table():
    assert marked(lair(holding(party(*FOUR), vigil=True), Role.FIGHT).take("melee 0", 1, 1)) == ["Thief"]
    assert marked(lair(party(*FOUR), Role.FIGHT).take("melee 0", 1)) == []
    assert marked(fight(party(*FOUR), "old-wyrm").do(Melee(0, 0), 1)) == []


def test_enter_sends_the_marked_hero_and_the_best_one_of_several():
    room = lair(party(hero("mage", reserve=0), "thief", "barbarian", "priest"))
    assert room.asking.default == Melee(3, 0)
    assert room.take("melee 3", 1).asking.default == Melee(0, 0)
    assert room.take("melee 0", 1).asking.default == Melee(2, 0)


@pytest.mark.parametrize(
    ("state", "verb"),
    [
        (party("thief", hero("barbarian", hp=0), potions=1), "potion"),
        (party("priest", hero("barbarian", hp=0), potions=1), "regenerate"),
        (party("thief", "priest", hero("barbarian", hp=0), potions=1), None),
        (party("thief", hero("barbarian", hp=0)), None),
    ],
)
def test_enter_revives_only_when_one_bad_roll_could_lose_the_crawl(state, verb):
    assert lair(state).asking.default.verb == (verb or "melee")
    assert walk(state, Role.HAZARD).enter().asking.default.verb == (verb or "trap")


def test_enter_revives_when_everyone_who_stands_is_marked():
    room = lair(holding(party("thief", "barbarian", hero("mage", hp=0), potions=1), "red-cloak"))
    assert room.take("melee 1", 1).take("melee 0", 1).asking.default.verb == "potion"


def test_fight_on_swings_until_a_hero_falls():
    room = lair(party(*FOUR), Role.FIGHT).take("fight-on", 1, 2, 6)
    assert (room.state.foes[0].hp, hps(room)) == (7, [0, 1, 1, 1])


def test_fight_on_stops_when_the_odds_change_or_a_mark_would_fell_someone():
    assert lair(party(*FOUR)).take("fight-on", 1).state.round == 2
    assert lair(party("thief", "priest", hero("thief", name="Tam"))).take("fight-on", 1, 1).state.round == 3


@pytest.mark.parametrize(("potions", "reserve", "asks"), [(1, 3, True), (0, 3, False), (1, 1, False)])
def test_a_pedlar_waits_only_if_the_fallen_mage_could_be_revived_to_pay(potions, reserve, asks):
    room = walk(party("thief", hero("mage", hp=0, reserve=reserve), potions=potions), Role.PEDLAR)
    room.crawl = evolve(room.crawl, dungeon=evolve(room.crawl.dungeon, brisk=True))
    assert (room.enter(1).option("buy-potion") is not None) == asks


def test_the_last_hero_casts_before_swinging_unless_the_spell_could_fell_them():
    assert lair(party("mage")).asking.default.verb == "magic-missile"
    assert lair(party("mage"), trait="mirrored").asking.default.verb == "melee"


def test_fight_on_is_barred_when_it_would_risk_a_marked_hero_or_the_last():
    assert lair(party(*FOUR)).take("melee 3", 1).take("melee 0", 1).option("fight-on").barred
    assert lair(party("thief", hero("barbarian", hp=0), potions=1)).option("fight-on").barred
    assert not lair(party("thief", hero("barbarian", hp=0))).option("fight-on").barred


def test_enter_scouts_at_a_camp():
    assert walk(party("thief"), Role.CAMP).enter().asking.default.verb == "scout"
