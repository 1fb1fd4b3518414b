"""The worked scenes coin for coin, the switches, the odds, and the worst parties."""

import random
from fractions import Fraction

import icepool
import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.steps import Ending, Roll
from dungeon_tui.rules.might_mind_music.defence import SacrificeToDefend, TakeBlow, ThrowDefence
from dungeon_tui.rules.might_mind_music.exits import Flee
from dungeon_tui.rules.might_mind_music.fight import Appear, Attack, NextRound, NpcTurn
from dungeon_tui.rules.might_mind_music.magic import Cast
from dungeon_tui.rules.might_mind_music.points import Rest, Sacrifice
from dungeon_tui.rules.might_mind_music.state import Foe, Hero, House, Points, State
from dungeon_tui.rules.registry import listing
from dungeon_tui.storage import content
from tests.bench import Bench, Walk

BOOK = content.book(listing("mmm"))
HEX = BOOK.spells["hex"]
T, H = 1, 2
GROK = Foe(name="Grok", do=1, states=3)


def hero(*points, armed=True, **more):
    return Hero(name="Bram", full=Points(*points), left=Points(*points), armed=armed, spells=(HEX,), **more)


def fight(heroes, *foes, **house):
    game = Bench("mmm", State(house=House(**house), heroes=tuple(heroes), order=tuple(range(len(heroes)))))
    for foe in foes:
        game.do(Appear(Foe.of(BOOK, foe) if isinstance(foe, str) else foe))
    return game


def test_barrius_meets_cofed():
    game = fight([Hero.of(BOOK, BOOK.party.ready["barrius"])], "cofed")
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
    pairs = might if unarmed == "each-coin" else min(might, 1)
    hits = ((pairs @ coin.lowest(2)) > 0).probability(True) if pairs else Fraction(0)
    game = fight([hero(might, armed=False)], "cofed", unarmed=unarmed)
    assert game.odds(Attack(0, 0)) == {"kill": hits * (2 @ coin).probability(0)}


def test_the_other_switches():
    assert fight([hero(1)], "kahreyn", kahreyn_floor=1).odds(Attack(0, 0)) == {"wound": Fraction(1, 16)}
    assert fight([hero(1, 1)], GROK, backfire="narrated").do(Cast(0, HEX, 0), T).state.heroes[0].health == "Whole"
    assert fight([hero(1, rung=2)], rest_heals="one-rung").do(Rest()).state.heroes[0].health == "Scratches"
    early = fight([hero(1)], GROK, defence_sacrifice="before").do(NpcTurn(), H).do(ThrowDefence(0, 0), T)
    assert (early.asking, early.state.heroes[0].health) == (None, "Scratches")


@pytest.mark.parametrize(
    ("kind", "chance"), [("tin-usher", Fraction(1, 8)), ("chihuaman", Fraction(1, 4)), ("kahreyn", 0)]
)
def test_an_ability_changes_the_odds_of_one_coin(kind, chance):
    assert list(fight([hero(1)], kind).odds(Attack(0, 0)).values()) == [chance]


def test_drain_piercing_frenzy_guard_and_regrowth():
    drained = fight([hero(1, 3)], "mourner").do(NpcTurn(), H, T, T).do(TakeBlow(0, 0))
    assert drained.state.heroes[0].left == Points(1, 2)
    assert fight([hero(1, 0, 0, 2)], "widow").objection(SacrificeToDefend(0, 0, "armour")) == "it pierces"
    assert fight([hero(1)], "thresher").do(NpcTurn(), T).do(NpcTurn(), T).do(NpcTurn()).events == []
    assert fight([hero(1)], "precentor", GROK).objection(Attack(0, 0)) == "guarded by the others"
    engine = fight([hero(1)], "great-engine").do(Attack(0, 0), H, T, T, T, T)
    assert [engine.do(NextRound()).state.foes[0].health for _ in range(3)] == ["Bleeding", "Bleeding", "Alive"]


@pytest.mark.parametrize("role", [role for role in Role if role is not Role.ENTRANCE])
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
