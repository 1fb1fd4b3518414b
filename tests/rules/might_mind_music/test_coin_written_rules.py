"""The worked scenes coin for coin, the switches, the odds, and the worst parties."""

import random
from fractions import Fraction

import icepool
import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import THEME_ROLES, Role
from dungeon_tui.rules.core.steps import Ending, Roll
from dungeon_tui.rules.might_mind_music.book import POINTS
from dungeon_tui.rules.might_mind_music.state import Hero, House, Points, State
from dungeon_tui.rules.might_mind_music.written.attack import Attack, NpcTurn, Strike
from dungeon_tui.rules.might_mind_music.written.defence import SacrificeToDefend, TakeBlow, ThrowDefence
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee, Sneak
from dungeon_tui.rules.might_mind_music.written.points import Rest, Sacrifice
from dungeon_tui.rules.might_mind_music.written.rounds import NextRound
from dungeon_tui.rules.might_mind_music.written.spells import Cast
from dungeon_tui.rules.might_mind_music.written.stat_checks import Throw
from dungeon_tui.rules.might_mind_music.written.talk import Talk
from tests.bench import Walk
from tests.rules.might_mind_music.parties import BOOK, HEX, H, T, fight, grok, hero

GROK = grok()


def test_barrius_meets_cofed():
    game = fight([Hero.from_recruit(BOOK, BOOK.party.ready["barrius"])], "cofed")
    assert game.state.heroes[0].left == Points(2, 2, 1, 2)
    assert game.objection(Flee(0)) == "Cofed holds you"
    assert game.do(Attack(0, 0), T, H, H, T).state.foes[0].health == "Alive"
    barrius = game.do(NpcTurn(), H, T, T, T).do(SacrificeToDefend(0, 0, "armour")).state.heroes[0]
    assert (barrius.left.armour, barrius.health) == (1, "Whole")
    game.do(NextRound()).do(Attack(0, 0), T, T).do(NpcTurn(), H, H, T, T).do(TakeBlow(0, 0)).do(NextRound())
    assert game.objection(Rest())
    assert game.do(Attack(0, 0), H, H, T, T).state.foes[0].health == "Dead"
    barrius = game.do(Rest()).state.heroes[0]
    assert (barrius.left.armour, barrius.health) == (2, "Scratches")


def test_kahreyn_takes_a_coin_and_a_hex_takes_two_of_hers():
    game = fight([hero(2, 2, 1), hero(1, 2, 2)], "kahreyn").do(Attack(0, 0), H, T, T, T)
    assert game.objection(Attack(0, 0)) == "Bram has acted this round"
    assert game.do(Attack(1, 0)).state.foes[0].health == "Bleeding"
    game.do(NextRound()).do(Cast(1, HEX, 0), T, H).do(Attack(0, 0), H, T)
    assert game.state.foes[0].health == "Dead"


def test_a_pack_until_it_is_not():
    game = fight([hero(1, 2, 2)], "chihuaman", "chihuaman").do(Attack(0, 0), H, T, T)
    game.do(NextRound()).do(Attack(0, 1), H, T)
    assert [foe.health for foe in game.state.foes] == ["Dead", "Dead"]


def test_fists_a_bought_success_and_a_backfire():
    game = fight([hero(2, 2, 1, armed=False)], GROK).do(Attack(0, 0), H, T, T, H)
    assert game.state.foes[0].health == "Alive"
    game.do(NextRound()).do(Sacrifice(0, "might")).do(Attack(0, 0), T)
    assert (game.state.heroes[0].left.might, game.state.foes[0].health) == (1, "Bleeding")
    assert game.do(NextRound()).do(Cast(0, HEX, 0), T, T).state.heroes[0].health == "Scratches"


@pytest.mark.parametrize("unarmed", ["each-coin", "one-pair"])
@pytest.mark.parametrize("might", range(6))
def test_unarmed_odds_match_icepool(might, unarmed):
    coin = icepool.Die([0, 1])
    pairs = might if unarmed == "each-coin" else 1
    hits = ((pairs @ coin.lowest(2)) > 0).probability(True) if pairs else Fraction(0)
    game = fight([hero(might, armed=False)], "cofed", unarmed=unarmed)
    assert game.odds(Attack(0, 0)) == {"kill": hits * (2 @ coin).probability(0)}


def test_the_other_switches():
    assert fight([hero(1)], "kahreyn", kahreyn_floor=1).odds(Attack(0, 0)) == {"wound": Fraction(1, 16)}
    assert fight([hero(1, 1)], GROK, backfire="narrated").do(Cast(0, HEX, 0), T).state.heroes[0].health == "Whole"
    assert fight([hero(1, rung=2)], rest_heals="one-rung").do(Rest()).state.heroes[0].health == "Scratches"
    early = fight([hero(1)], GROK, defence_sacrifice="before").do(NpcTurn(), H).do(ThrowDefence(0, 0), T)
    assert (early.asking, early.state.heroes[0].health) == (None, "Scratches")


@pytest.mark.parametrize("stat", range(4))
def test_any_head_succeeds_and_no_coins_fail(stat):
    assert fight([hero(0, stat)]).odds(Throw(0, "mind")) == {"pass": 1 - Fraction(1, 2**stat)}


def test_the_ladder_has_five_rungs_and_the_last_loses_the_game():
    game, seen = fight([hero(0)], GROK), []
    for _ in range(4):
        assert not game.ruleset.defeat_cause(game.state)
        seen.append(game.do(NpcTurn(), H).do(NextRound()).state.heroes[0].health)
    assert (seen, game.ruleset.defeat_cause(game.state)) == (["Scratches", "Wounds", "Bleeding", "Dead"], "Grok")


def test_a_sacrifice_needs_a_point_and_buys_only_its_own_stat():
    game = fight([hero(1, 1)], GROK).do(Sacrifice(0, "mind"))
    assert game.objection(Sacrifice(0, "mind")) == "no Mind left"
    assert game.do(Attack(0, 0), T).state.heroes[0].bought == ("mind",)


def test_heroes_act_in_any_order_and_each_npc_once():
    game = fight([hero(1), hero(1)], GROK).do(Attack(1, 0), T).do(NpcTurn(), T)
    assert (game.state.yet_to_act, game.objection(Strike(0, 0))) == ([0], "Grok has acted this round")


def test_fists_defend_with_single_coins():
    assert fight([hero(1, armed=False)], GROK).do(NpcTurn(), H, H).state.heroes[0].health == "Whole"


@pytest.mark.parametrize("point", POINTS)
def test_any_point_stops_a_blow(point):
    bram = fight([hero(1, 1, 1, 1)], GROK).do(NpcTurn(), H, T).do(SacrificeToDefend(0, 0, point)).state.heroes[0]
    assert (bram.health, bram.left[point], bram.points_spent) == ("Whole", 0, 1)


def test_the_last_point_of_might_is_offered_last_and_with_a_warning():
    game = fight([hero(1, 1, 1, 1)], GROK).do(NpcTurn(), H, T)
    warned = [action for action in game.asking.legal if action.caption(BOOK, game.state).warning]
    assert warned == game.asking.legal[-1:] == [SacrificeToDefend(0, 0, "might")]


def test_talk_is_one_throw_an_encounter():
    two = [hero(0, 0, 1), hero(0, 0, 1)]
    assert fight(two, GROK).do(Talk(0), T).objection(Talk(1)) == "they have heard enough"
    state = fight(two, GROK).do(Talk(0), H).state
    assert (state.foes[0].at_peace, state.round) == (True, 0)


@pytest.mark.parametrize("way_out", [Sneak, Flee])
def test_sneaking_and_fleeing_throw_mind_and_a_failure_wastes_the_action(way_out):
    state = fight([hero(1, 3)], GROK).do(way_out(0), T, T, T).state
    assert (state.yet_to_act, state.living_foes, state.heroes[0].rung) == ([], [0], 0)
    assert fight([hero(1, 3)], GROK).do(way_out(0), T, T, H).state.foes == ()


def test_cofed_holds_only_while_it_lives():
    game = fight([hero(1, 1, 1), hero(1, 1)], "cofed", GROK)
    assert (game.objection(Sneak(1)), game.objection(Talk(0))) == ("Cofed holds you", "")
    assert not game.do(Attack(0, 0), H, T, T).objection(Flee(1))


def test_a_pack_is_of_one_kind_and_counts_before_a_hex():
    assert fight([hero(1)], "chihuaman", "rattler").odds(Attack(0, 0)) == {"kill": Fraction(1, 4)}
    hexed = fight([hero(0, 1), hero(1)], "chihuaman", "chihuaman").do(Cast(0, HEX, 0), H)
    assert [hexed.odds(Attack(1, foe))["kill"] for foe in (0, 1)] == [Fraction(1, 4), Fraction(1, 8)]


def test_kahreyn_takes_the_last_coin_but_only_from_attacks_on_her():
    game = fight([hero(1)], "kahreyn", GROK)
    assert [game.odds(Attack(0, foe))["wound"] for foe in (0, 1)] == [0, Fraction(1, 4)]


@pytest.mark.parametrize("role", [role for role in THEME_ROLES if role is not Role.ENTRANCE])
@pytest.mark.parametrize("points", [(0, 5, 0), (0, 0, 5), (5, 0, 0), (1, 2, 2, 2)])
@pytest.mark.parametrize("at_random", [False, True])
def test_the_worst_parties_reach_an_ending(role, points, at_random):
    chance, lone = random.Random(1), evolve(hero(*points, armed=False), spells=(BOOK.spells["mend"],))
    state = State(house=House(), heroes=(lone,), order=(0,), candle=BOOK.wax.full, full_candle=BOOK.wax.full)
    walk = Walk("mmm", state, role, kin="folk")
    for _ in range(1000):
        asked = walk.asking
        if isinstance(asked, Ending):
            return
        if isinstance(asked, Roll):
            walk._give(tuple(chance.choices((T, H), k=asked.dice.count)))
        else:
            walk._give(chance.choice(asked.legal) if at_random else asked.default)
    pytest.fail("the crawl has not ended")
