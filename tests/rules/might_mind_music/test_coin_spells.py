"""M16 to M18: the five shipped spells, and each kind that a player can make."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.might_mind_music.book import Spell
from dungeon_tui.rules.might_mind_music.state import Points
from dungeon_tui.rules.might_mind_music.written.attack import Attack, Strike
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee, LeaveRoom
from dungeon_tui.rules.might_mind_music.written.rounds import NextRound
from dungeon_tui.rules.might_mind_music.written.spells import Cast
from dungeon_tui.rules.might_mind_music.written.stat_checks import Throw
from tests.rules.might_mind_music.parties import BOOK, HEX, INSIDE, WAX, H, T, before, fight, grok, hero, inside, party

ANTHEM, BLESS, MEND, BLINK = (BOOK.spells[spell] for spell in ("anthem", "bless", "mend", "blink"))
FRIEND, OX = hero(1, 1, 1), grok(do=3)


def own(kind, size=1, **more):
    return Spell(name="Zap", stat="mind", kind=kind, size=size, made=True, **more)


def cast(spell, target, friend=FRIEND, foe=OX):
    return fight([hero(0, 1, 1, spells=(spell,)), friend], foe).do(Cast(0, spell, target), H)


def chance(game, stat):
    return game.odds(Throw(1, stat))["pass"]


@pytest.mark.parametrize(("spell", "coins"), [(HEX, 1), (BLESS, 1), (BLINK, 1), (ANTHEM, 3), (MEND, 3)])
def test_each_spell_throws_its_own_stat_and_backfires_on_any_failure(spell, coins):
    odds = fight([hero(0, 1, 3, spells=(spell,))], OX).odds(Cast(0, spell, 0))
    assert odds == {"works": 1 - Fraction(1, 2**coins), "backfire": Fraction(1, 2**coins)}


def test_a_spell_takes_the_action_and_must_be_known():
    game = cast(ANTHEM, 1)
    assert (game.state.yet_to_act, game.objection(Cast(1, MEND, 0))) == ([1], "Bram does not know Mend")


def test_anthem_does_not_stack_and_ends_with_the_room():
    game = cast(ANTHEM, 1).do(NextRound()).do(Cast(0, ANTHEM, 1), H)
    assert (chance(game, "might"), chance(game, "mind")) == (Fraction(3, 4), Fraction(1, 2))
    assert chance(game.do(LeaveRoom()), "might") == Fraction(1, 2)


def test_bless_makes_one_throw_succeed_with_no_coins():
    game = cast(BLESS, 1).do(Attack(1, 0), T, T, T)
    assert (game.state.foes[0].health, game.state.heroes[1].granted) == ("Bleeding", 0)


def test_bless_goes_to_a_defence_if_that_comes_first():
    friend = cast(BLESS, 1).do(Strike(0, 1), H, H, H).state.heroes[1]
    assert (friend.health, friend.granted) == ("Whole", 0)


@pytest.mark.parametrize(
    ("left", "mended"),
    [
        (Points(1, 0, 1, 0), Points(2, 1, 1, 0)),
        (Points(2, 1, 0, 0), Points(2, 1, 1, 1)),
        (Points(2, 1, 1, 1), Points(2, 1, 1, 2)),
    ],
)
def test_mend_returns_two_points_stats_before_armour(left, mended):
    assert cast(MEND, 1, evolve(hero(2, 1, 1, 2), left=left)).state.heroes[1].left == mended


@pytest.mark.parametrize("spell", [BLINK, own("escape")])
def test_an_escape_works_even_from_cofed_and_leads_back(spell):
    walk = inside(state=party(hero(0, 1, spells=(spell,))), foes=("cofed",)).take("cast", H)
    assert (walk.progress.route, walk.progress.fled, walk.state.foes) == ((0,), (1,), ())


@pytest.mark.parametrize(("do", "size", "left"), [(3, 1, 2), (3, 2, 1), (2, 2, 1), (1, 1, 1)])
def test_lowering_leaves_do_at_one_or_more(do, size, left):
    assert cast(own("lower", size), 0, foe=grok(do=do)).odds(Attack(1, 0)) == {"wound": Fraction(1, 2) / 2**left}


@pytest.mark.parametrize("stat", ["might", "mind", "music"])
def test_a_made_spell_raises_the_stat_chosen(stat):
    assert chance(cast(own("raise", 2, raises=stat), 1), stat) == Fraction(7, 8)


def test_a_made_spell_grants_two_successes():
    game = cast(own("success", 2), 1).do(Throw(1, "mind")).do(Throw(1, "music"))
    assert chance(game, "mind") == Fraction(1, 2)


def test_a_small_mending_returns_one_point():
    assert cast(own("mend"), 1, evolve(FRIEND, left=Points())).state.heroes[1].left == Points(1)


def test_silence_takes_a_foes_ability():
    assert not cast(own("silence"), 0, foe="cofed").objection(Flee(1))


def test_scouting_maps_the_rooms_ahead_once():
    walk = before(Role.FIGHT, party(hero(0, 1, spells=(own("scout"),)))).take("cast", H)
    assert (walk.progress.scouted, walk.option("cast"), walk.state.candle) == (True, None, WAX.full - WAX.spell)


@pytest.mark.parametrize(("spell", "wax"), [(own("lower", 2), 2), (own("lower"), 0), (HEX, 0)])
def test_only_a_large_spell_of_ones_own_burns_candle_in_a_fight(spell, wax):
    walk = inside(state=party(hero(0, 1, spells=(spell,)), FRIEND), foes=("ox",))
    assert walk.take("cast 0", H).state.candle == INSIDE - wax
