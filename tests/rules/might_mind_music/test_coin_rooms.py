"""Each role of room, the candle, and the repeated orders, with the ready party."""

from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.might_mind_music.party import ready_party
from dungeon_tui.rules.might_mind_music.state import House, Points
from dungeon_tui.rules.registry import listing
from dungeon_tui.storage import content
from tests.bench import Walk

BOOK = content.book(listing("mmm"))
READY = ready_party(BOOK, House())
INSIDE = BOOK.wax.full - BOOK.wax.door
T, H = 1, 2


def inside(role, state=READY, **room):
    return Walk("mmm", state, role, **room).enter()


def rungs(walk):
    return [hero.rung for hero in walk.state.heroes]


def test_a_bad_hazard_costs_everyone_a_rung_and_the_loot():
    walk = inside(Role.HAZARD, danger=3, prize=True).take("brave 0", T, T, T)  # Might 2, and the chain
    assert (rungs(walk), walk.state.scrolls, walk.progress.stage) == ([1, 1, 1], (), Stage.FORK)


def test_a_parley_wins_its_favour():
    assert inside(Role.PARLEY).take("parley 2", T, H).state.candle == INSIDE + BOOK.wax.gift


def test_a_camp_is_a_cheap_rest():
    walk = inside(Role.CAMP, READY.with_hero(0, left=Points())).take("camp")
    assert (walk.state.heroes[0].left, walk.state.candle) == (Points(2, 2, 1, 2), INSIDE - BOOK.wax.camp)


def test_a_shrine_heals_one_rung_for_candle():
    walk = inside(Role.SHRINE, READY.with_hero(1, rung=2)).take("pray 1")
    assert (rungs(walk), walk.state.candle) == ([0, 1, 0], INSIDE - BOOK.wax.shrine)


def test_a_pedlar_swaps_a_scroll_for_an_item():
    state = inside(Role.PEDLAR).take("buy-scroll 1 rope").state
    assert (state.scrolls, state.heroes[1].items) == (("hex",), ("dagger", "lockpicks"))


def test_a_cache_opens_to_mind_or_costs_a_rung():
    assert inside(Role.CACHE).take("open-cache 0", H, T).state.scrolls == ("hex",)
    assert rungs(inside(Role.CACHE).take("open-cache 0", T, T)) == [1, 0, 0]


def test_talk_only_weakens_a_boss():
    walk = inside(Role.BOSS, kin="folk").take("unnerve 2", H, T)
    assert ([effect.size for effect in walk.state.foes[0].effects], walk.state.round) == ([-1], 1)
    assert walk.option("unnerve") is None


def test_the_dark_bites_the_healthiest():
    dark = evolve(READY.with_hero(0, rung=1), candle=0, gloom=BOOK.wax.bite - 1)
    assert rungs(inside(Role.CAMP, dark)) == [1, 1, 0]


def test_repeated_orders_stop_at_the_first_wound():
    walk = inside(Role.FIGHT, kin="folk").take("fight-on", H, T, T)
    assert (walk.state.foes[0].health, walk.state.yet_to_act, walk.state.repeat) == ("Bleeding", [1, 2], None)
