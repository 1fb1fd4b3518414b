"""FA10 and FA4: the moves that a crawl makes unasked, Fight on, and a trap's bait."""

from fractions import Fraction

import pytest

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.crawl import CrawlState
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.five_minute.bot import BOT
from tests.rules.five_minute.parties import hero, holding, hps, lair, only, party, pool_rolls, walk
from tests.rules.five_minute.test_exact_with_effects import endings, enumerated


def brisk(state, *faces, role=Role.FIGHT, feature="", **foe):
    """A fight with Defense 1, Save 3 and 9 HP, unless `foe` says otherwise. The faces begin with any pools."""
    return walk(state, role, book=only("goblin-squad", brisk=True, **{"hp": 9} | foe), feature=feature).enter(*faces)


def foe_hp(room):
    return room.state.foes[0].hp


def test_turn_undead_is_cast_unasked_in_every_round_and_the_log_says_so():
    room = brisk(party("thief", "priest"), 6, undead=True)
    assert (foe_hp(room), room.option("turn-undead").barred) == (8, "one spell a round")
    assert "That spell cost nothing that would last, so it was cast unasked." in room.log
    assert foe_hp(room.take("melee 0", 1, 6)) == 6


@pytest.mark.parametrize(
    ("state", "foe"),
    [
        (party("priest", hero("thief", hp=0)), {"undead": True}),  # Regenerate might be wanted instead.
        (party("priest", "thief"), {"undead": True, "trait": "mirrored"}),
        (party("priest", "thief", turn_undead="once-a-room"), {"undead": True, "trait": "cornered"}),
        (holding(party("priest", "mage"), "passing-bell", "chanting-drum"), {}),
    ],
)
def test_turn_undead_waits_if_there_is_a_case_against_it(state, foe):
    assert not brisk(state, *pool_rolls(state, 3), **foe).option("turn-undead").barred


def test_a_book_that_is_not_brisk_asks_for_every_move():
    room = lair(party("barbarian", "priest", "mage"), feature="narrow", pool=6, undead=True)
    assert room.take("turn-undead", 1).take("magic-missile", 1).state.round == 1


def test_a_missile_that_the_pool_pays_for_is_cast_unasked_at_a_last_hp():
    room = brisk(party("barbarian", "mage"), 3, hp=2).take("melee 0", 1, 6)
    assert (foe_hp(room), room.state.heroes[1].reserve) == (0, 3)


@pytest.mark.parametrize(
    ("state", "pool", "hp"),
    [
        (party("barbarian", "mage"), 2, 2),  # It would take some of the reserve.
        (party("barbarian", "mage"), 6, 3),
        (party("mage"), 6, 2),  # Smoke might be wanted instead.
        (holding(party("barbarian", "mage"), "stoppered-jar"), 6, 2),
    ],
)
def test_any_other_missile_is_the_players_to_cast(state, pool, hp):
    assert not brisk(state, pool, hp=hp).take("melee 0", 1).option("magic-missile").barred


def test_a_spell_takes_in_the_only_fighters_blow_with_the_odds_of_both():
    room = brisk(party("barbarian", "mage"), 3, feature="narrow", hp=2)
    missile = room.option("magic-missile").action
    assert missile.caption(room.book, room.state).variant == "then melee"
    assert room.odds(missile) == {
        "hit": Fraction(3, 6),
        "kill": Fraction(3, 6) * Fraction(4, 6),
        "Barbarian falls": Fraction(2, 6),
    }
    assert (hps(room.take("magic-missile", 1, 5)), room.state.round) == ([0, 1], 2)


@pytest.mark.parametrize("relics", [(), ("loaded-die", "glass-eye"), ("dented-shield", "split-wand")])
@pytest.mark.parametrize("foe", [{}, {"defense": 3}, {"trait": "mirrored"}])
def test_the_odds_of_a_spell_and_its_blow_are_those_of_enumeration(relics, foe):
    room = brisk(holding(party("barbarian", "mage"), *relics), 5, feature="narrow", hp=3, **foe)
    for spell in room.option("magic-missile").action, room.option("weakness").action:
        stakes, ways = spell.caption(room.book, room.state).stakes, endings(room, spell)
        assert room.odds(spell) == {stake.label: enumerated(ways, stake) for stake in stakes}


def test_a_spell_takes_in_the_blow_of_the_best_fighter_if_only_they_are_marked():
    room = brisk(party("mage", "barbarian"), 3, role=Role.BOSS)
    assert foe_hp(room.take("magic-missile", 6, 5)) == 7


def test_a_blow_that_depends_on_the_spell_is_not_promised():
    room = brisk(party("barbarian", "mage"), 3, feature="narrow", hp=2, trait="cornered")
    assert room.option("magic-missile").action.caption(room.book, room.state).variant == "maybe melee"
    assert room.take("magic-missile", 6).state.round == 1


@pytest.mark.parametrize("defense", [0, 3])
def test_weakness_takes_in_no_blow_if_it_is_idle_or_the_odds_are_poor_without_it(defense):
    assert brisk(party("barbarian", "mage"), 3, feature="narrow", defense=defense).take("weakness", 6).state.round == 1


def test_a_fallen_hero_who_would_add_nothing_does_not_hold_up_the_blow():
    room = brisk(party("barbarian", "mage", hero("thief", hp=0), potions=1), 3, feature="narrow")
    assert foe_hp(room.take("magic-missile", 6, 1)) == 7


def test_a_missile_is_cast_unasked_at_a_wounded_foe_with_no_defense():
    assert foe_hp(brisk(party("barbarian", "mage"), 3, defense=0).take("melee 0", 1, 6)) == 7


def test_the_bell_feeds_the_drum_unasked_when_no_pool_can():
    assert foe_hp(brisk(holding(party("priest", "thief"), "passing-bell", "chanting-drum"), 6)) == 8


@pytest.mark.parametrize(
    ("state", "more"),
    [
        (party("barbarian", "mage"), {"role": Role.BOSS}),  # The poorer fighter is marked.
        (party("barbarian", "mage"), {}),
        (party("barbarian", "mage", hero("priest", hp=0)), {"feature": "narrow"}),
        (holding(party("barbarian", "mage"), "butchers-hook"), {"feature": "narrow"}),
        (party("mage"), {"defense": 0}),
    ],
)
def test_a_spell_stands_alone_while_the_round_has_more_to_weigh(state, more):
    room = brisk(state, 3, **more)
    assert not room.option("magic-missile").action.caption(room.book, room.state).variant
    assert room.take("magic-missile", 1).state.round == 1


def test_a_spell_and_its_blow_still_name_the_reserve_and_ask_for_no_confirmation():
    menu = Menu(brisk(party("barbarian", "mage"), 1, feature="narrow").session())
    missile = next(option for option in menu.legal_options if option.action.verb == "magic-missile")
    assert (missile.caption.cost, missile.needs_confirmation) == ("2 reserve", False)


def test_fight_on_casts_the_free_spells_as_it_goes():
    room = brisk(party("barbarian", "priest"), 1, undead=True).take("fight-on", 1, 6, 6)
    assert (foe_hp(room), hps(room)) == (7, [0, 1])


def test_fight_on_stops_at_a_mark_that_keeps_a_better_fighter_back():
    room = brisk(holding(party("thief", "priest", "barbarian"), vigil=True))
    assert room.take("fight-on", 1).state.round == 2
    assert room.take("fight-on", 1).state.round == 3
    assert brisk(holding(party("thief", "priest"), vigil=True), hp=4).take("fight-on", 1, 1, 1, 6).state.round == 5


@pytest.mark.parametrize(("reserve", "verb"), [(0, "fight-on"), (3, "melee")])
def test_the_bot_fights_on_only_when_it_could_want_no_spell(reserve, verb):
    room = brisk(party("barbarian", hero("mage", reserve=reserve), "thief", potions=3), 1, defense=0, hp=2)
    assert BOT.choose(room.crawl, CrawlState(room.state, room.progress), room.asking).verb == verb


def test_the_bait_is_a_harder_save_that_passes_the_trap_with_a_potion():
    room = walk(party("thief", "thief"), Role.HAZARD).enter()
    assert room.odds(room.option("bait").action) == {"pass and potion": Fraction(3, 6), "falls": Fraction(3, 6)}
    assert (hps(room.take("bait 0", 4)), room.state.potions) == ([0, 1], 0)
    assert (room.take("bait 1", 3).progress.stage, room.state.potions) == (Stage.FORK, 1)


def test_the_bait_is_listed_after_the_older_options():
    room = walk(party("thief", hero("mage", hp=0), potions=1), Role.HAZARD).enter(1)
    assert [action.verb for action in room.asking.actions] == ["trap", "potion", "bait"]
