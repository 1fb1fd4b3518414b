"""The abilities of our own NPCs (MA6), one at a time."""

from fractions import Fraction

import pytest

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.might_mind_music.book import POINTS, Spell
from dungeon_tui.rules.might_mind_music.state import Points
from dungeon_tui.rules.might_mind_music.written.attack import Attack, NpcTurn
from dungeon_tui.rules.might_mind_music.written.defence import SacrificeToDefend, TakeBlow
from dungeon_tui.rules.might_mind_music.written.fleeing import Flee, Sneak
from dungeon_tui.rules.might_mind_music.written.rounds import NextRound
from dungeon_tui.rules.might_mind_music.written.spells import ApplySpell, Cast
from dungeon_tui.rules.might_mind_music.written.talk import Talk
from tests.rules.might_mind_music.parties import BOOK, HEX, INSIDE, H, T, before, fight, grok, hero, party, rungs


def test_every_npc_keeps_to_the_written_shape():
    assert all(npc.do in (1, 2, 3) and npc.states in (2, 3) and npc.abilities for npc in BOOK.foes.values())


@pytest.mark.parametrize(
    ("ability", "objections"), [("deaf", ["Grok is deaf", "", ""]), ("watchful", ["", "Grok is watchful", ""])]
)
def test_deaf_and_watchful_each_bar_one_way_round(ability, objections):
    game = fight([hero(1, 1, 1)], grok(ability))
    assert [game.objection(way(0)) for way in (Talk, Sneak, Flee)] == objections


def test_a_bully_strikes_the_worst_hurt():
    walk = before(Role.FIGHT, party(hero(0), hero(0, rung=1)), abilities=("bully",), feature="ambush")
    assert rungs(walk.enter(H)) == [0, 2]


def test_a_snuffer_burns_candle_even_through_a_good_defence():
    walk = before(Role.FIGHT, party(hero(1)), abilities=("snuffer",), feature="ambush")
    assert walk.enter(H, H).state.candle == INSIDE - 2 - BOOK.wax.round


@pytest.mark.parametrize(
    ("foe", "coins"), [(grok("fury"), 1), (grok("fury", rung=1), 2), (grok("plated"), 2), (grok(rung=1), 1)]
)
def test_fury_and_plating_add_a_coin(foe, coins):
    assert list(fight([hero(1)], foe).odds(Attack(0, 0)).values()) == [Fraction(1, 2) / 2**coins]


def test_plating_does_not_help_an_attack():
    assert rungs(fight([hero(0)], grok("plated")).do(NpcTurn(), T)) == [0]


def test_a_ward_takes_a_coin_from_spells():
    assert fight([hero(0, 2)], grok("warded")).odds(Cast(0, HEX, 0))["works"] == Fraction(1, 2)


def test_frenzy_strikes_twice_and_no_more():
    assert rungs(fight([hero(0)], grok("frenzy")).do(NpcTurn(), H).do(NpcTurn(), H).do(NpcTurn())) == [2]


def test_a_crushing_blow_takes_a_coin_from_the_defence():
    assert rungs(fight([hero(2)], grok("crushing")).do(NpcTurn(), H, T).do(TakeBlow(0, 0))) == [1]


def test_a_savage_blow_costs_two_rungs_and_says_when_that_is_death():
    game = fight([hero(0, 1, rung=2)], grok("savage")).do(NpcTurn(), H)
    assert TakeBlow(0, 0).caption(BOOK, game.state).warning == "Bram will die."
    assert game.do(TakeBlow(0, 0)).state.heroes[0].health == "Dead"


@pytest.mark.parametrize(("ability", "barred"), [("piercing", ["armour"]), ("heavy", ["mind", "music"])])
def test_some_blows_cannot_be_stopped_by_some_points(ability, barred):
    game = fight([hero(1, 1, 1, 1)], grok(ability))
    assert [point for point in POINTS if game.objection(SacrificeToDefend(0, 0, point))] == barred


def test_a_drain_takes_a_point_of_the_best_stat_with_the_rung():
    game = fight([hero(1, 3)], grok("drain")).do(NpcTurn(), H, T).do(TakeBlow(0, 0))
    assert (game.state.heroes[0].left, rungs(game)) == (Points(1, 2), [1])


def test_a_guard_lasts_while_another_foe_lives():
    game = fight([hero(1), hero(1)], grok("guarded"), "chihuaman")
    assert game.objection(Attack(1, 0)) == "guarded by the others"
    assert not game.do(Attack(0, 1), H, T).objection(Attack(1, 0))


def test_regrowth_closes_a_wound_two_rounds_later():
    game = fight([hero(1)], grok("regrow")).do(Attack(0, 0), H, T)
    assert [game.do(NextRound()).state.foes[0].health for _ in range(3)] == ["Bleeding", "Bleeding", "Alive"]


def test_a_sweep_is_one_throw_that_every_hero_defends():
    game = fight([hero(0), hero(1), hero(0)], grok("sweep"))
    assert rungs(game.do(NpcTurn(), H, H)) == [1, 0, 1]


@pytest.mark.parametrize(("faces", "kept"), [((H, H), ("hex",)), ((T,), ("hex", "mend"))])
def test_a_thief_s_hit_takes_the_newest_scroll_even_through_a_good_defence(faces, kept):
    walk = before(Role.FIGHT, party(hero(1), scrolls=("hex", "mend")), abilities=("thief",), feature="ambush")
    assert walk.enter(*faces).state.scrolls == kept


def test_a_burst_costs_the_killer_a_rung_and_is_warned_of():
    game = fight([hero(1), hero(1)], grok("bursts"))
    assert Attack(0, 0).caption(BOOK, game.state).warning == ""
    assert rungs(game.do(Attack(0, 0), H, T)) == [0, 0]
    assert Attack(1, 0).caption(BOOK, game.state).warning == "Its killer drops a rung."
    assert rungs(game.do(Attack(1, 0), H, T)) == [0, 1]


def test_a_brood_replaces_its_dead_at_the_end_of_the_next_round():
    game = fight([hero(1)], grok("brood"), "chihuaman").do(Attack(0, 1), H, T)
    assert [game.do(NextRound()).state.living_foes for _ in range(2)] == [[0], [0, 1]]


def test_a_brood_s_newborn_is_not_under_the_silence_of_the_one_it_replaces():
    game = fight([hero(1)], grok("brood"), "cofed")
    game.do(ApplySpell(0, Spell(name="Hush", stat="mind", kind="silence"), 1)).do(Attack(0, 1), H, T, T)
    assert game.do(NextRound()).do(NextRound()).state.foes[1].abilities == ("hold",)


def test_a_dirge_takes_music_from_all_and_a_rung_from_the_first_who_has_none():
    game = fight([hero(0, 0, 2), hero(0), hero(0)], grok("dirge")).do(NextRound())
    assert ([member.left.music for member in game.state.heroes], rungs(game)) == ([1, 0, 0], [0, 1, 0])


def test_no_two_npcs_have_the_same_abilities():
    assert len({frozenset(npc.abilities) for npc in BOOK.foes.values()}) == len(BOOK.foes) >= 12


@pytest.mark.parametrize(("ability", "left"), [("seizes", Points(2, 2)), ("numbs", Points(1, 3))])
def test_some_hits_take_a_point_even_through_a_good_defence(ability, left):
    coins = [H] * left.might
    assert fight([hero(2, 3)], grok(ability)).do(NpcTurn(), H, *coins).state.heroes[0].left == left


def test_poison_costs_a_rung_as_each_round_ends():
    game = fight([hero(1)], grok("venom")).do(NpcTurn(), H, H)
    assert [rungs(game.do(NextRound())) for _ in range(2)] == [[1], [2]]
