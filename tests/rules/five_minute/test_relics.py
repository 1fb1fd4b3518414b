"""Each relic does what its line says. Heroes 0 to 3 are the barbarian, thief, priest and mage."""

from fractions import Fraction

import pytest

from dungeon_tui.play.common.log_lines import log_text
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.five_minute.written.attack import Melee
from tests.rules.five_minute.parties import BOOK, FOUR, hero, holding, hps, lair, marked, party, walk

TWO_DOWN = "barbarian", "thief", hero("priest", hp=0), hero("mage", hp=0)


def plain(relic, *members, potions=2, **foe):
    """A fight with no marks, in which a mage has a pool of 6."""
    return lair(holding(party(*members or FOUR, potions=potions), relic), Role.FIGHT, pool=6, **foe)


def with_a_mark(relic):
    """Round 2 under the watch, after a hit. The thief is marked."""
    return lair(holding(party(*FOUR), relic, vigil=True), Role.FIGHT).take("melee 0", 2, 1)


def numbers(room):
    return [Melee(index, 0).number(room.book, room.state).value for index in range(len(room.state.heroes))]


def foe_hp(room):
    return room.state.foes[0].hp


def pool(room):
    return room.state.heroes[3].pool


def test_stoppered_jar():
    room = walk(holding(party(hero("mage", pool=4)), "stoppered-jar"), Role.CAMP).enter(5)
    assert room.log[-1] == "Mage rolls a pool, and has 9 in it. [5] + kept 4 + reserve 3 = 12 MP"
    assert room.take("leave").take("door 3", 2).state.heroes[0].pool == 9 + 2
    room = walk(holding(party(hero("mage", pool=10)), "stoppered-jar"), Role.CAMP).enter(5)
    assert room.take("leave").take("door 3", 2).state.heroes[0].pool == 12 + 2


def test_a_kept_pool_stays_behind_in_a_room_that_is_fled():
    room = plain("stoppered-jar").take("cloud-of-smoke")
    assert (pool(room), pool(room.enter())) == (0, 4)


def test_misers_purse():
    room = plain("misers-purse")
    assert [pool(room.take("magic-missile", 1).take("melee 0", 1)) for _ in range(3)] == [6, 6, 3]


def test_passing_bell():
    room = plain("passing-bell")
    assert [foe_hp(room.take("turn-undead", 6).take("melee 0", 2)) for _ in range(2)] == [7, 5]
    assert room.option("turn-undead").barred == "Passing Bell is spent"


def test_drip_tray():
    room = plain("drip-tray")
    assert [pool(room.take(f"melee {index}", 6)) for index in (0, 3)] == [8, 10]


@pytest.mark.parametrize(("face", "left"), [(2, 6), (1, 9)])
def test_split_wand(face, left):
    room = plain("split-wand").take("magic-missile", face)
    assert (foe_hp(room), room.state.heroes[3].mp) == (left, 6 + 3 - 8)


def test_the_split_wand_cannot_slay_a_boss_outright():
    assert foe_hp(lair(holding(party(*FOUR), "split-wand"), pool=6, hp=3).take("magic-missile", 6)) == 1


def test_chanting_drum():
    room = plain("chanting-drum")
    spell = room.asking.default
    assert (spell.verb, spell.caption(room.book, room.state).note) == ("magic-missile", "+5 Fight")
    assert (numbers(room), numbers(room.take("weakness", 1))) == ([2, 1, 1, 0], [7, 6, 6, 5])
    assert numbers(room.take("melee 0", 1)) == [2, 1, 1, 0]


def test_glass_eye():
    room = plain("glass-eye")
    assert room.odds(room.option("weakness").action) == {"weaken": Fraction(5, 6)}
    assert room.odds(room.option("magic-missile").action)["hit"] == Fraction(3, 6)
    assert plain("glass-eye", defense=3).take("weakness", 2).state.foes[0].defense == 1


def test_talking_skull():
    room = plain("talking-skull", *TWO_DOWN)
    assert foe_hp(room.take("magic-missile", 6)) == 8
    assert hps(room.take("regenerate 2 2")) == [1, 1, 1, 0]


@pytest.mark.parametrize(("face", "left"), [(2, 8), (1, 9)])
def test_pawned_ring(face, left):
    room = plain("pawned-ring").take("magic-missile", face)
    assert (foe_hp(room), pool(room), hps(room)) == (left, 5, [1, 1, 1, 0])
    room = plain("pawned-ring", undead=True)
    assert room.odds(room.option("magic-missile").action)["falls"] == 1
    assert hps(room.take("turn-undead", 2)) == [1, 1, 1, 1]


def test_shaving_mirror():
    room = plain("shaving-mirror").take("weakness", 1)
    assert numbers(room) == [4, 3, 3, 4]
    assert room.take("melee 3", 4).log[1] == "Mage hits Goblin Squad. [4] ≤ 4 (Fight 3 - Defense 1 + Shaving Mirror 2)"
    assert numbers(room) == [4, 3, 3, 2]


@pytest.mark.parametrize(("fighter", "face", "left", "defense"), [(3, 1, 10, 0), (3, 6, 10, 0), (0, 1, 6, 1)])
def test_wisdom_tooth(fighter, face, left, defense):
    room = plain("wisdom-tooth").take(f"melee {fighter}", face)
    assert (pool(room), room.state.foes[0].defense) == (left, defense)


def test_pointed_helmet():
    room = plain("pointed-helmet")
    assert [hps(room.take("melee 3", 6))[3] for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize(("defense", "number", "left"), [(0, 5, 5), (1, 3, 8), (2, 1, 8)])
def test_oyster_knife(defense, number, left):
    room = plain("oyster-knife", defense=defense)
    assert (numbers(room)[0], foe_hp(room.take("melee 0", 1))) == (number, left)


def test_toffee_hammer():
    room = plain("toffee-hammer", "barbarian", "barbarian", "thief", "thief", defense=3)
    assert [room.take(f"melee {index}", 6).state.foes[0].defense for index in (2, 0, 1)] == [3, 1, 0]


@pytest.mark.parametrize(("face", "left"), [(1, 7), (2, 8)])
def test_loaded_die(face, left):
    assert foe_hp(plain("loaded-die").take("melee 0", face)) == left


def test_dented_shield():
    room = plain("dented-shield")
    assert hps(room.take("melee 0", 6)) == [0, 1, 1, 1]
    assert [hps(room.take("melee 1", 4))[1] for _ in range(3)] == [1, 1, 0]


def test_coffin_nail():
    room = with_a_mark("coffin-nail")
    assert foe_hp(room.take("melee 0", 6, 6)) == 7  # Only the thief's fall counts.
    assert foe_hp(room.take("melee 2", 6)) == 7


def test_tin_soldier():
    room = with_a_mark("tin-soldier").take("use-relic tin-soldier 0 1")
    assert hps(room.take("melee 0", 2)) == [1, 1, 1, 1]


def test_red_cloak():
    room = with_a_mark("red-cloak")
    assert numbers(room) == [4, 5, 3, 2]
    assert len(marked(room.take("melee 1", 2))) == 4


def test_butchers_hook():
    room = plain("butchers-hook")
    caption = room.option("use-relic").action.caption(room.book, room.state)
    assert (caption.variant, caption.cost) == ("", "1 use a round")
    room.take("use-relic")
    assert numbers(room) == [3, 2, 2, 1]
    assert (foe_hp(room.take("melee 0", 3)), numbers(room)) == (6, [4, 3, 3, 2])


def test_hunting_horn():
    room = plain("hunting-horn")
    rounds = [room.take(f"melee {index}", face).state for index, face in ((0, 2), (1, 2), (0, 2))]
    assert [state.foes[0].hp for state in rounds] == [7, 5, 4]
    assert foe_hp(lair(holding(party(*FOUR), "hunting-horn"), hp=3)) == 4


def test_a_blow_that_a_relic_adds_to_is_told_once():
    session = plain("hunting-horn", "barbarian").session()
    session.choose(session.pending.default)
    assert log_text(session.latest) == ("Barbarian hits Goblin Squad [4]: wounded, 7 left (Hunting Horn).",)


def test_paper_crown():
    assert numbers(plain("paper-crown")) == [6, 2, 2, 1]


def test_last_candle():
    room = plain("last-candle", *TWO_DOWN)
    assert (numbers(room)[:2], numbers(room.take("potion"))[:2]) == ([5, 4], [4, 3])


def test_ferrymans_coin():
    room = plain("ferrymans-coin", "thief", "barbarian")
    assert [hps(room.take(f"melee {index}", 6)) for index in (0, 1, 1)] == [[0, 1], [0, 1], [0, 0]]


def test_loving_cup():
    room = plain("loving-cup", *TWO_DOWN, potions=3)
    assert room.state.potions == 2
    assert (hps(room.take("potion")), room.state.potions) == ([1, 1, 1, 1], 1)
    assert (numbers(room), numbers(room.take("melee 0", 1))) == ([5, 4, 4, 3], [4, 3, 3, 2])
    assert foe_hp(room) == 7


def test_bottle_sling():
    room = plain("bottle-sling").take("use-relic")
    assert (foe_hp(room), room.state.potions, room.option("use-relic").barred) == (8, 1, "used up for this round")
    assert room.state.foes[0].defense == 0
    assert plain("bottle-sling", potions=0).option("use-relic").barred


@pytest.mark.parametrize(("fighter", "face", "hp", "potions"), [(1, 1, 9, 3), (1, 1, 1, 3), (1, 6, 9, 2), (0, 1, 9, 2)])
def test_sticky_glove(fighter, face, hp, potions):
    assert plain("sticky-glove", hp=hp).take(f"melee {fighter}", face).state.potions == potions


def test_saints_medal():
    room = plain("saints-medal", "priest", hero("thief", hp=0), hero("barbarian", hp=0))
    assert [room.take("regenerate").take("melee 0", 1).state.heroes[0].regenerate for _ in range(2)] == [1, 1]
    room = lair(holding(party("thief", hero("priest", regenerate=0)), "saints-medal"))
    assert room.take("melee 0", 1, 3).state.heroes[1].regenerate == 1


def test_frayed_rope():
    room = walk(holding(party("thief", "barbarian"), "frayed-rope"), Role.HAZARD).enter()
    assert [hps(room.take("trap 0", 6)) for _ in range(6)] == [[1, 1]] * 6
    assert hps(plain("frayed-rope").take("melee 0", 6))[0] == 0


def test_trappers_key():
    room = walk(holding(party("thief", "thief", potions=3), "trappers-key"), Role.HAZARD).enter()
    assert [room.take("trap", face).state.potions for face in (4, 3)] == [0, 3]
    room = lair(holding(party("barbarian", "thief"), "trappers-key"))
    assert [foe_hp(room.take("melee 0", 1, 4)) for _ in range(3)] == [7, 5, 4]


def test_nobody_need_dodge_once_a_dodge_has_won_the_fight():
    room = lair(holding(party(*FOUR), "trappers-key"), hp=4).take("melee 3", 1).take("melee 0", 1)
    assert (hps(room.take("melee 0", 1, 1)), room.asking.won) == ([1, 1, 1, 1], True)


def test_every_relic_is_tested_here_and_fits_its_card():
    assert all(f"test_{name.replace('-', '_')}" in globals() for name in BOOK.relics)
    assert len({relic.emblem for relic in BOOK.relics.values()}) == len(BOOK.relics) >= 24
    assert all(len(relic.name) <= 20 and len(relic.text) <= 70 for relic in BOOK.relics.values())
