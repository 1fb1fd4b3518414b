"""Each trial does what its line says, and the builder could have made each company."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.relics import OFFERED, SetOut
from dungeon_tui.rules.five_minute import RULESET
from dungeon_tui.rules.five_minute.crawl.loot import loot_for
from dungeon_tui.rules.five_minute.crawl.party import SetStat
from dungeon_tui.rules.five_minute.moments import WORDS
from dungeon_tui.rules.five_minute.state import House
from dungeon_tui.rules.five_minute.written.attack import Melee
from tests.bench import Bench
from tests.rules.five_minute.parties import BOOK, FOUR, bench, hero, holding, hps, marked, only, party, walk


def under(trial, role=Role.FIGHT, **foe):
    """With that trial alone in force, two potions, and a 6 on the pool's die."""
    book = evolve(only("goblin-squad", **{"hp": 9} | foe), trials={trial: BOOK.trials[trial]})
    return walk(holding(party(*FOUR, potions=2), trial=1), role, book=book).enter(6)


def test_short_measure():
    assert under("short-measure").state.heroes[3].pool == 4
    book = evolve(BOOK, trials={"short-measure": BOOK.trials["short-measure"]})
    setting_out = Bench("five-minute", holding(party(*FOUR, potions=2), trial=1), book)
    assert setting_out.do(SetOut(WORDS, vigil=False)).state.potions == 1


def test_hair_triggers():
    assert under("hair-triggers", Role.HAZARD).take("trap 1", 5).state.potions == 1
    assert under("hair-triggers").take("melee", 6).state.potions == 2


def test_from_behind():
    room = under("from-behind", Role.BOSS)
    assert (marked(room), room.odds(Melee(3, 0))["hit"]) == (["Mage"], Fraction(3 - 1 - 1, 6))
    assert room.odds(Melee(0, 0))["Mage falls"] == 1 - Fraction(3 - 1, 6)
    assert room.take("melee 3", 1).odds(Melee(1, 0))["Barbarian falls"] == 1 - Fraction(3, 6)


def test_strong_draught():
    assert under("strong-draught").take("cloud-of-smoke").enter().state.heroes[3].pool == 6 - 5
    assert hps(under("strong-draught").take("flee 1", 3)) == [1, 0, 1, 1]


def test_stubborn_ends():
    room = under("stubborn-ends", hp=2)
    assert room.odds(room.option("magic-missile").action) == {"hit": Fraction(3, 6)}
    assert room.take("melee", 1).odds(room.option("magic-missile").action) == {"kill": Fraction(1, 6)}
    last_hp = [under("stubborn-ends", role, hp=1) for role in (Role.FIGHT, Role.BOSS)]
    assert [room.odds(Melee(0, 0))["kill"] for room in last_hp] == [Fraction(4, 6), Fraction(3, 6)]


def test_slim_pickings():
    room = under("slim-pickings")
    assert WORDS.relic_choices.value(room.book, room.state, OFFERED) == 2
    assert loot_for(room.book, room.state, Role.FIGHT, danger=3) == 1


def test_bitter_dregs():
    room = under("bitter-dregs").take("melee 0", 6).take("potion")
    assert room.odds(Melee(0, 0))["hit"] == Fraction(2, 6)
    assert room.take("melee 0", 1).odds(Melee(0, 0))["hit"] == Fraction(4, 6)


def test_answered_in_kind():
    assert hps(under("answered-in-kind", Role.BOSS).take("magic-missile", 1)) == [1, 1, 1, 0]
    assert hps(under("answered-in-kind", undead=True).take("magic-missile", 1).take("turn-undead", 1)) == [1, 1, 1, 1]


def test_butterfingers():
    room = under("butterfingers").take("melee 0", 1).take("melee 0", 1)
    assert [room.take(f"melee {index}", face).state.foes[0].hp for index, face in ((0, 5), (1, 6), (2, 6))] == [7, 8, 9]


def test_no_patience():
    room = under("no-patience").take("melee 0", 1)
    assert marked(room) == ["Mage", "Priest", "Thief"]
    assert hps(room.take("melee 0", 1, 3, 3, 3)) == [1, 1, 0, 0]


def test_there_are_ten_trials_and_each_is_tested_here():
    assert len(BOOK.trials) == 10
    assert all(f"test_{name.replace('-', '_')}" in globals() for name in BOOK.trials)


def test_the_four_companies_differ_and_the_first_is_the_ready_party():
    parties = [RULESET.company_party(BOOK, House(), company) for company in BOOK.companies]
    assert parties[0] == RULESET.ready_party(BOOK, House())
    assert len({tuple(sorted(member.calling for member in state.heroes)) for state in parties}) == len(parties) == 4


@pytest.mark.parametrize("other", [calling for calling in BOOK.classes if calling != "barbarian"])
def test_no_other_class_can_be_built_into_a_barbarian(other):
    game = bench(party(hero(other)))
    builds = [SetStat(0, stat, score) for stat in ("fight", "save") for score in range(1, 7)]
    built = [game.do(build).state.heroes[0] for build in builds if not game.objection(build)]
    assert not any(member.fight >= 5 and member.save >= 3 for member in built)
