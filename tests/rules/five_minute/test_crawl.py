"""The additions: every room role, the ground, running away, and party building."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import DEPTH, Role, Room
from dungeon_tui.rules.core.party_actions import Rename
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.rules.five_minute.crawl.encounters import foes_for
from dungeon_tui.rules.five_minute.crawl.formation import March
from dungeon_tui.rules.five_minute.crawl.party import ChooseClass, SetStat, builder_options
from dungeon_tui.storage.shipped import content
from tests.rules.five_minute.parties import BOOK, bench, hero, hps, only, party, walk

OGRE = {"book": only("hired-ogre", defense=2, save=2, hp=2, trait="")}


def fighters(room):
    return [action.hero for action in room.asking.legal if action.verb == "melee"]


def parley(state, favour):
    book = evolve(OGRE["book"], rooms=evolve(BOOK.rooms, favours=(favour,)))
    return walk(state, Role.PARLEY, book=book).enter()


def test_every_written_room_has_a_foe_of_its_kin_at_every_danger():
    places = [place for theme in content.atlas().themes.values() for place in theme.places if place.kin]
    for place, danger in product(places, (1, 2, 3)):
        room = Room(id=1, depth=1, lane=0, role=place.role, name=place.name, text="", kin=place.kin, danger=danger)
        (kind,) = foes_for(BOOK, room)
        foe = BOOK.foes[kind]
        assert (foe.kin, foe.boss) == (place.kin, place.role is Role.BOSS)
        assert foe.boss or foe.danger == danger


def test_the_best_fighter_is_the_plain_move():
    assert walk(party("thief", "barbarian"), Role.FIGHT).enter().asking.default.hero == 1


@pytest.mark.parametrize(("danger", "prize"), [(3, 0), (2, 1), (3, 2)])
def test_a_fight_gives_its_loot_once(danger, prize):
    room = walk(
        party("barbarian", hero("thief", hp=0), potions=1), Role.FIGHT, danger=danger, prize=prize > 0, **OGRE
    ).enter()
    room.take("melee", 1).take("melee", 1)
    assert room.state.potions == 1 + prize
    room.take("potion").take("leave")
    assert (room.state.potions, room.progress.route) == (prize, (0, 1))


def test_killing_the_boss_wins():
    room = walk(party("barbarian"), Role.BOSS, book=only("goblin-squad", hp=4)).enter()
    for _ in range(3):
        assert not isinstance(room.take("melee", 1).asking, Ending)
    assert room.take("melee", 1).asking == Ending(won=True)


def test_a_bad_hazard_is_a_point_harder_and_guards_a_potion():
    trap = walk(party("thief"), Role.HAZARD, danger=3, prize=True).enter()
    assert trap.odds(trap.asking.default)["pass"] == Fraction(3, 6)
    assert trap.take("trap", 3).state.potions == 1


@pytest.mark.parametrize("role", [Role.PARLEY, Role.CAMP, Role.PEDLAR, Role.SHRINE, Role.CACHE])
def test_a_quiet_room_can_be_left_for_nothing_and_that_is_the_plain_move(role):
    before = party("thief", hero("priest", hp=0), potions=1)
    room = walk(before, role).enter()
    room.do(room.asking.default)
    assert (room.state.heroes, room.state.potions, room.progress.route) == (before.heroes, 1, (0, 1))


def test_a_parley_is_the_leaders_and_can_win_a_potion_or_the_map():
    talk = parley(party(hero("barbarian", hp=0), "priest", "thief"), "potion")
    assert [key for key in talk.options if key.startswith("parley")] == ["parley 1"]
    assert talk.take("parley", 3).state.potions == 1
    assert parley(party("thief"), "map").take("parley", 4).progress.scouted


def test_a_parley_can_win_the_boss_s_weak_spot():
    boss = parley(party("thief"), "secret").take("parley", 4).take("door 3").state.foes[0]
    assert boss.defense == 2 - 1


def test_a_failed_parley_is_a_fight_and_stays_one():
    talk = parley(party("thief"), "potion").take("parley", 5)
    assert (hps(talk), talk.state.foes[0].name) == ([1], "Hired Ogre")
    assert talk.take("flee", 1).enter().option("parley") is None


def test_a_camp_shows_the_rooms_ahead():
    camp = walk(party("thief"), Role.CAMP).enter().take("scout")
    assert (camp.progress.scouted, camp.progress.stage) == (True, Stage.FORK)


def test_a_pedlar_takes_reserve_and_never_the_pool():
    shop = walk(party("mage"), Role.PEDLAR).enter(6).take("buy-potion")
    assert (shop.state.heroes[0].reserve, shop.state.potions, shop.progress.stage) == (1, 1, Stage.FORK)
    poor = walk(party(hero("mage", reserve=1)), Role.PEDLAR).enter(6)
    assert poor.option("buy-potion").barred == "needs 2 reserve, has 1"
    assert walk(party("thief"), Role.PEDLAR).enter().option("buy-potion").barred == "needs a mage"


@pytest.mark.parametrize(("face", "after"), [(4, [1, 1, 1]), (5, [0, 0, 1])])
def test_a_shrine_is_one_gamble(face, after):
    shrine = walk(party("thief", hero("priest", hp=0), "barbarian"), Role.SHRINE).enter().take("pray 0 1", face)
    assert (hps(shrine), shrine.progress.stage) == (after, Stage.FORK)


def test_a_cache_is_a_trapped_potion():
    cache = walk(party("thief", "barbarian"), Role.CACHE).enter().take("open-cache 0", 5)
    assert (hps(cache), cache.state.potions, cache.asking.default.verb) == ([0, 1], 0, "leave")
    assert (cache.take("open-cache 1", 3).state.potions, cache.progress.stage) == (1, Stage.FORK)


def test_only_the_leader_fights_in_a_narrow_place():
    room = walk(party("thief", "priest", "barbarian"), Role.FIGHT, feature="narrow", **OGRE).enter()
    assert (fighters(room), fighters(room.take("melee 0", 6))) == ([0], [1])


def test_the_rearguard_meets_an_ambush_for_one_round():
    room = walk(party("barbarian", "thief"), Role.FIGHT, feature="ambush", **OGRE).enter()
    assert (fighters(room), fighters(room.take("melee 1", 1))) == ([1], [0, 1])


def test_a_low_roof_bars_the_barbarian_until_nobody_else_stands():
    room = walk(party("barbarian", "thief"), Role.FIGHT, feature="low", **OGRE).enter()
    assert (fighters(room), fighters(room.take("melee 1", 6))) == ([1], [0])


def test_shadows_favour_the_thief():
    room = walk(party("barbarian", "thief"), Role.FIGHT, feature="shadows", **OGRE).enter()
    assert (room.asking.default.hero, room.odds(room.asking.default)["hit"]) == (1, Fraction(4 + 2 - 2, 6))


def test_a_fled_room_keeps_its_pools_and_its_foes_recover():
    room = walk(party("mage", "barbarian"), Role.FIGHT, prize=True, **OGRE).enter(6)
    room.take("weakness", 6).take("melee 1", 1).take("cloud-of-smoke")
    assert (room.state.potions, room.progress.fled, room.state.heroes[0].pool) == (0, (1,), 0)
    assert {"door 1", "door 2"} == {key for key in room.options if key.startswith("door")}
    room.take("door 2", 5).take("flee 1", 1).enter()
    assert (room.state.heroes[0].pool, room.state.foes[0].hp, room.state.foes[0].defense) == (2, 2, 2)


def test_choosing_a_class_brings_its_stats_and_keeps_the_name():
    assert bench(party("thief")).do(ChooseClass(0, "mage")).state.heroes == (hero("mage", name="Thief"),)


def test_a_point_above_the_class_s_own_costs_two_of_the_other_stat():
    def stats(game):
        return game.state.heroes[0].fight, game.state.heroes[0].save

    game = bench(party("mage"))
    assert stats(game.do(SetStat(0, "fight", 4))) == (4, 1)
    assert stats(game.do(SetStat(0, "save", 4))) == (1, 4)
    assert stats(game.do(SetStat(0, "fight", 3))) == (3, 3)
    assert game.objection(SetStat(0, "fight", 5)) == "would leave no Save"


@pytest.mark.parametrize(
    ("name", "objection"),
    [
        ("", "a name needs at least one letter"),
        ("MAGE", "there is already a MAGE"),
        ("x" * 25, "a name has at most 24 characters"),
        ("Thief", ""),
    ],
)
def test_names_are_checked(name, objection):
    assert bench(party("thief", "mage")).objection(Rename(0, text=name)) == objection


def test_a_party_is_one_to_four_with_names_of_their_own():
    game = bench(party(hero("thief", name="bram"), "mage"))

    def option(key):
        return next(action for action in builder_options(BOOK, game.state) if action.key == key)

    game.do(option("dismiss 1"))
    assert game.objection(option("dismiss 0")) == "someone has to go"
    for _ in range(3):
        game.do(option("recruit"))
    assert [member.name for member in game.state.heroes] == ["bram", "Mira", "Oda", "Tam"]
    assert game.objection(option("recruit")) == "the party is full"


def test_marching_order():
    assert bench(party("thief", "mage", "priest")).do(March(2, 0)).state.order == (2, 0, 1)


def test_a_priest_prays_at_two_better():
    shrine = walk(party("thief", "priest", hero("barbarian", hp=0)), Role.SHRINE).enter()
    first = shrine.option("pray").action
    assert (first.hero, shrine.odds(first)["revive"]) == (1, Fraction(3 + 2, 6))


def last_camp(state):
    camp = walk(state, Role.CAMP, **OGRE)
    entrance, *inside = camp.crawl.dungeon.rooms
    rooms = (entrance, *(evolve(room, depth=room.depth + DEPTH - 2) for room in inside))
    camp.crawl = evolve(camp.crawl, dungeon=evolve(camp.crawl.dungeon, rooms=rooms))
    return camp.enter()


@pytest.mark.parametrize(("face", "after", "defense"), [(4, [1, 1], 1), (5, [0, 1], 2)])
def test_the_camp_at_the_boss_s_door_gives_one_try_at_its_secret(face, after, defense):
    boss = last_camp(party("thief", "barbarian")).take("spy 0", face).take("door 3")
    assert (hps(boss), boss.state.foes[0].defense) == (after, defense)


def test_a_secret_is_learned_once():
    assert last_camp(evolve(party("thief"), knows_secret=True)).option("spy").barred == "you know its secret"
