"""MA13: openings, and what paying for an attack buys. Also the moves that Enter takes, and how rare Heavy is."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.might_mind_music.state import House
from dungeon_tui.rules.might_mind_music.written.attack import Attack, Strike
from tests.rules.might_mind_music.parties import BOOK, H, T, before, chance, fight, grok, hero, inside, party
from tests.seats import say, seated

BRAM = hero(1, 1, 1)


def test_each_attack_takes_a_coin_from_the_defence_and_the_first_adds_one_to_the_attack():
    walk = inside(state=party(BRAM, BRAM, BRAM), foes=("ox",))
    assert chance(walk, "attack 0") == Fraction(1, 2) / 8
    assert chance(walk.take("attack 0", T), "attack 1") == Fraction(3, 4) / 4
    assert chance(walk.take("attack 1", H, H, H, H), "attack 2") == Fraction(3, 4) / 2


def test_openings_close_as_the_foe_s_turn_begins():
    walk = inside(state=party(BRAM), foes=("ox",)).take("attack 0", T, T, T, T)
    assert chance(walk, "attack 0") == Fraction(1, 2) / 8


def test_an_attack_with_no_coins_makes_no_opening():
    assert inside(state=party(hero(0), BRAM)).take("attack 0").state.foes[0].openings == 0


@pytest.mark.parametrize(
    ("payment", "expected"),
    [("for mind", Fraction(7, 8) / 4), ("for chain", Fraction(7, 8) / 2), ("sure", Fraction(1, 2))],
)
def test_paying_opens_the_foe_before_the_throw(payment, expected):
    walk = inside(state=party(BRAM.with_items(BOOK, ("sword", "chain"))), foes=("ox",))
    assert chance(walk, f"attack 0 0 {payment}") == expected


def test_a_table_has_no_openings():
    game = fight([BRAM, BRAM], grok(do=2)).do(Attack(0, 0), T)
    assert game.odds(Attack(1, 0)) == {"wound": Fraction(1, 2) / 4}


def test_heavy_is_in_at_most_a_quarter_of_the_serious_bands():
    serious = [band for band in BOOK.bands if band.boss or band.danger > 1]
    heavy = [band for band in serious if any("heavy" in BOOK.foes[foe].abilities for foe in band.foes)]
    assert 0 < 4 * len(heavy) <= len(serious)


def struck(rung, abilities=(), faces=(H, T), **house):
    state = evolve(party(hero(1, 1, 1, rung=rung)), house=House(**house))
    return before(Role.FIGHT, state, feature="ambush", abilities=abilities).enter(*faces)


@pytest.mark.parametrize(
    ("rung", "abilities", "default"),
    [
        (2, (), "take-blow 0 0"),
        (3, (), "sacrifice-to-defend 0 0 music"),
        (2, ("savage",), "sacrifice-to-defend 0 0 music"),
        (2, ("heavy",), "take-blow 0 0"),
    ],
)
def test_enter_takes_a_blow_unless_it_is_fatal(rung, abilities, default):
    assert struck(rung, abilities).asking.default.key == default


def test_enter_does_not_risk_a_fatal_throw_when_the_sacrifice_comes_first():
    defaults = [struck(rung, faces=(H,), defence_sacrifice="before").asking.default.verb for rung in (2, 3)]
    assert defaults == ["throw-defence", "sacrifice-to-defend"]


def test_the_odds_still_decline_the_sacrifice_when_the_blow_is_fatal():
    assert fight([hero(1, 1, rung=3)], grok()).odds(Strike(0, 0)) == {"hurt": Fraction(1, 4)}


@pytest.mark.parametrize(
    "lines", [["Grok attack Bram: h t", "pass"], ["foes: h t h"]], ids=["pass", "faces that run on"]
)
def test_a_table_still_declines_a_sacrifice_that_would_save_a_life(lines):
    table = seated(
        "mmm", "hero Bram might=1 health=bleeding", "hero Ann might=0 mind=0 music=0", "room", "foe Grok do=1"
    )
    if len(lines) == 1:
        say(table, "foe Snag do=1")
    say(table, *lines)
    assert table.snapshot.state.heroes[0].health == "Dead"


def test_enter_passes_over_attacks_that_have_no_chance():
    assert inside(state=party(hero(0), BRAM)).asking.default.key == "attack 1 0"
    assert inside(state=party(BRAM), foes=("kahreyn", "rat")).asking.default.key == "attack 0 1"


def test_enter_keeps_to_the_open_foe():
    walk = inside(state=party(BRAM, BRAM), foes=("rat", "ox")).take("attack 0 1", T)
    assert walk.asking.default.key == "attack 1 1"


def test_with_no_chance_at_all_enter_passes_the_stone_and_then_braces():
    assert inside(state=party(BRAM)).option("pass-the-stone") is None
    walk = inside(state=party(hero(0), hero(0)))
    assert walk.asking.default.key == walk.asking.actions[-1].key == "pass-the-stone 0"
    assert walk.take("pass-the-stone").asking.default.key == "brace 1"


def test_enter_keeps_a_bleeding_hero_from_a_hazard():
    walk = inside(Role.HAZARD, party(hero(2, 2, 2, rung=3), BRAM))
    assert walk.asking.default.key == "brave 1"
