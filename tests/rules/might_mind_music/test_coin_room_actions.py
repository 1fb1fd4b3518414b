"""Each role of room, and what is found there."""

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.might_mind_music.state import Points
from tests.rules.might_mind_music.parties import BOOK, INSIDE, READY, WAX, H, T, hero, inside, party, rungs

SECOND_PICK = 97  # a lot that draws the second favour, and an item for a cache


def test_a_bad_hazard_costs_everyone_a_rung_and_the_loot():
    walk = inside(Role.HAZARD, danger=3, prize=True).take("brave 0", T, T, T)  # Might 2, and the chain
    assert (rungs(walk), walk.state.scrolls, walk.progress.stage) == ([1, 1, 1], (), Stage.FORK)


def test_a_parley_wins_its_favour():
    assert inside(Role.PARLEY).take("parley 2", T, T, H).state.candle == INSIDE + WAX.gift


def test_a_camp_is_a_cheap_rest():
    walk = inside(Role.CAMP, READY.with_hero(0, left=Points())).take("camp")
    assert (walk.state.heroes[0].left, walk.state.candle) == (Points(2, 2, 1, 2), INSIDE - WAX.camp)


def test_a_shrine_heals_two_rungs_for_candle():
    walk = inside(Role.SHRINE, READY.with_hero(1, rung=3)).take("pray 1")
    assert (rungs(walk), walk.state.candle) == ([0, 1, 0], INSIDE - WAX.shrine)


def test_a_pedlar_swaps_a_scroll_for_an_item():
    state = inside(Role.PEDLAR).take("buy-scroll 1 rope").state
    assert (state.scrolls, state.heroes[1].items) == (("hex",), ("dagger", "lockpicks"))


def test_a_cache_opens_to_mind_or_costs_a_rung():
    assert inside(Role.CACHE).take("open-cache 0", H, T).state.scrolls == ("hex",)
    assert rungs(inside(Role.CACHE).take("open-cache 0", T, T)) == [1, 0, 0]


@pytest.mark.parametrize(("danger", "wax"), [(1, 0), (2, 2)])
def test_a_lesser_hazard_hurts_only_the_hero_who_tried(danger, wax):
    walk = inside(Role.HAZARD, danger=danger).take("brave 1", T)
    assert (rungs(walk), walk.state.candle, walk.progress.stage) == ([0, 1, 0], INSIDE - wax, Stage.FORK)


def test_a_hazard_passed_gives_its_loot():
    walk = inside(Role.HAZARD, prize=True).take("brave 1", H)
    assert (rungs(walk), len(walk.state.scrolls)) == ([0, 0, 0], 1)


@pytest.mark.parametrize("role", [Role.PARLEY, Role.CAMP, Role.PEDLAR, Role.SHRINE, Role.CACHE])
def test_a_quiet_room_can_be_left_for_nothing(role):
    walk = inside(role).take("leave")
    assert (walk.state, walk.progress.route) == (evolve(READY, candle=INSIDE), (0, 1))


def test_a_failed_parley_is_a_fight_that_they_begin():
    walk = inside(Role.PARLEY).take("parley 0", T, T)  # Music 1, then the rat's blow
    assert (walk.state.living_foes, walk.state.round, walk.option("talk-down")) == ([0], 2, None)


def test_a_parley_does_not_sell_a_secret_twice():
    told = inside(Role.PARLEY, lot=SECOND_PICK).take("parley 0", H).state
    assert (told.knows_secret, told.candle) == (True, INSIDE)
    again = inside(Role.PARLEY, evolve(READY, knows_secret=True), lot=SECOND_PICK).take("parley 0", H).state
    assert again.candle == INSIDE + WAX.gift


def test_a_shrine_needs_a_hurt_and_some_candle():
    assert inside(Role.SHRINE).option("pray 0").barred == "unhurt"
    assert inside(Role.SHRINE, party(hero(1, rung=1), candle=2)).option("pray 0").barred == "needs 2 candle, has 1"


def test_new_armour_is_whole_though_the_old_was_spent():
    dented = READY.with_hero(0, left=Points(2, 2, 1, 0))
    assert inside(Role.PEDLAR, dented).take("take 0 shield chainmail").state.heroes[0].left.armour == 1


def test_a_find_needs_a_slot_and_armour_stops_at_two():
    walk = inside(Role.CACHE, lot=SECOND_PICK).take("open-cache 0", H, T)
    barred = {key.strip(): option.barred for key, option in walk.options.items()}
    assert (barred["take 1 shield"], barred["take 0 shield chain"]) == ("no slot free", "too much armour")
    assert walk.take("take 1 shield rope").state.heroes[1].items == ("dagger", "lockpicks", "shield")


def test_a_scroll_takes_the_action_and_no_throw_and_is_used_up():
    state = inside(state=evolve(READY, scrolls=("bless", "bless"))).take("read-scroll 0 bless 1").state
    assert (state.scrolls, state.heroes[1].granted, state.yet_to_act) == (("bless",), 1, [1, 2])


def test_a_spell_can_prepare_a_throw_and_burns_candle_outside_a_fight():
    walk = inside(Role.CACHE, party(hero(0, 1, spells=(BOOK.spells["bless"],)))).take("cast 0 bless 0", H)
    state = walk.take("open-cache 0").state
    assert (len(state.scrolls), state.candle) == (1, INSIDE - WAX.spell)
