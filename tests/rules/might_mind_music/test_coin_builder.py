"""M1, M3, MA1, MA7: building a party."""

import pytest

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.might_mind_music.book import STATS, Spell
from dungeon_tui.rules.might_mind_music.state import Points
from tests.rules.might_mind_music.parties import BOOK, READY, before


def builder():
    walk = before(Role.FIGHT)
    walk.progress = Progress(Stage.PARTY)
    return walk


def bare():
    """Barrius with nothing that calls for a stat."""
    return builder().take("pack 0 sword none").take("pack 0 chain none")


def test_the_ready_heroes_are_legal():
    assert [(sum(hero.full[stat] for stat in STATS), hero.free_slots(BOOK)) for hero in READY.heroes] == [(5, 0)] * 3


@pytest.mark.parametrize("stat", STATS)
@pytest.mark.parametrize("score", [0, 3, 5])
def test_the_points_always_come_to_five(stat, score):
    barrius = bare().take(f"set-stat 0 {stat} {score}").state.heroes[0]
    assert (barrius.full[stat], sum(barrius.full[name] for name in STATS), barrius.left) == (score, 5, barrius.full)


def test_kit_must_suit_the_stats():
    assert builder().option("set-stat 1 mind 0").barred == "Hex needs Mind"
    assert bare().take("set-stat 0 might 0").option("pack 0 weapon sword").barred == "sword needs Might"


def test_a_spell_takes_two_slots():
    walk = builder().take("pack 0 chain none")
    assert walk.option("learn 0 0 hex").barred == "free 1 slot first"
    assert walk.take("pack 0 leather-jacket none").take("learn 0 0 hex").state.heroes[0].free_slots(BOOK) == 0


def test_armour_takes_a_slot_a_point_and_the_jacket_is_none():
    walk = builder().take("pack 0 chainmail shield")
    assert (walk.state.heroes[0].left, walk.state.heroes[0].free_slots(BOOK)) == (Points(2, 2, 1, 1), 1)
    assert walk.take("pack 0 shield none").state.heroes[0].left.armour == 0


def test_a_hero_without_a_weapon_is_unarmed():
    assert [hero.armed for hero in bare().state.heroes] == [False, True, True]


def test_a_party_is_one_to_three():
    walk = builder()
    assert walk.option("recruit").barred == "the party is full"
    assert walk.take("dismiss 0").take("dismiss 0").option("dismiss 0").barred == "someone has to go"
    state = walk.take("recruit").take("recruit").state
    assert ([hero.name for hero in state.heroes], state.order) == (["Odo", "Barrius", "Sefa"], (0, 1, 2))


def test_making_a_spell():
    walk = builder().take("learn 1 0 own").take("set-power 1 music").take("set-kind 1 raise mind").take("set-size 1 2")
    walk.do(walk.option("name-spell 1").action.with_text("Tea"))
    made = Spell(name="Tea", stat="music", kind="raise", raises="mind", size=2, made=True)
    assert (walk.state.heroes[1].spells, walk.option("set-size 1 3")) == ((made,), None)


@pytest.mark.parametrize("name", ["hex", "Attack", ""])
def test_a_made_spell_needs_a_name_of_its_own(name):
    walk = builder().take("learn 1 0 own")
    assert walk.objection(walk.option("name-spell 1").action.with_text(name))
