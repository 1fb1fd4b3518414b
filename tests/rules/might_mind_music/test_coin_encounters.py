"""What a crawl adds to a fight: avoiding it, ground, extra coins, Fight on, tempers, bosses and the candle."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.steps import Ending
from dungeon_tui.rules.might_mind_music.crawl.encounters import foes_for
from dungeon_tui.rules.might_mind_music.state import Points
from dungeon_tui.storage.shipped import content
from tests.rules.might_mind_music.parties import BOOK, INSIDE, READY, WAX, H, T, before, hero, inside, party, rungs

BRAM = hero(1, 1, 1)
ALONE = party(BRAM)
KILL = H, T  # one coin against a rat


def odds(walk, key):
    return next(iter(walk.odds(walk.option(key).action).values()))


def carrying(*items):
    return party(BRAM.with_items(BOOK, ("sword", *items)))


@pytest.mark.parametrize(("prize", "wax"), [(False, 3), (True, 9)])
def test_a_fight_won_leaves_a_scroll_and_some_candle_once(prize, wax):
    walk = inside(state=ALONE, prize=prize).take("attack 0 0", *KILL).take("leave")
    assert (len(walk.state.scrolls), walk.state.candle) == (1, INSIDE + wax)


def test_peace_passes_the_room_for_candle_and_no_loot():
    walk = inside(state=ALONE, prize=True).take("talk-down 0", H)
    assert (walk.progress.route, walk.state.candle, walk.state.scrolls) == ((0, 1), INSIDE - WAX.talk, ())


def test_peace_by_a_short_candle_warns_of_the_dark():
    walk = inside(state=party(BRAM, candle=WAX.door + WAX.talk - 2 * WAX.bite))
    assert walk.option("talk-down 0").action.caption(BOOK, walk.state).warning == "The dark will take 2 rungs."
    assert rungs(walk.take("talk-down 0", H)) == [2]


def test_sneaking_passes_the_room_but_the_first_foe_joins_the_boss():
    walk = inside(state=ALONE, foes=("rat", "ox"), prize=True).take("sneak-by 0", H)
    assert (walk.progress.route, walk.state.scrolls) == ((0, 1), ())
    assert [foe.kind for foe in walk.take("door 3").state.foes] == ["rat", "ox", "rat"]


def test_a_follower_waits_for_room_and_is_not_shaken_off_by_flight():
    walk = inside(Role.BOSS, party(BRAM, BRAM, followers=("ox",)), foes=("rat",) * 3)
    assert len(walk.state.foes) == 3
    assert [foe.name for foe in walk.take("attack 0 1", *KILL).state.foes] == ["Rat 1", "Ox", "Rat 3"]
    walk.take("flee 1", H).enter(T, T, T)
    assert walk.take("attack 0 2", *KILL).state.foes[2].name == "Ox"


@pytest.mark.parametrize("way", ["talk-down", "sneak-by"])
def test_a_failed_way_round_gives_them_the_first_blow(way):
    walk = inside(state=party(BRAM, BRAM)).take(f"{way} 0", T, T)
    assert (walk.state.round, walk.option("talk-down"), walk.option("sneak-by")) == (2, None, None)


def test_talk_and_stealth_end_with_the_first_blow_struck():
    walk = inside(state=party(BRAM, BRAM)).take("attack 0 0", T)
    assert (walk.option("talk-down"), walk.option("sneak-by")) == (None, None)


def test_flight_leads_back_and_the_foes_recover_and_strike_first():
    walk = inside(state=party(BRAM, BRAM), foes=("rat", "rat")).take("attack 0 0", *KILL).take("flee 1", H)
    assert (walk.progress.stage, walk.progress.route, walk.state.scrolls) == (Stage.FORK, (0,), ())
    assert (walk.enter(T, T).state.living_foes, walk.state.round) == ([0, 1], 2)


def test_foes_share_out_the_party_in_marching_order():
    walk = before(Role.FIGHT, party(hero(0), hero(0), hero(0)), foes=("rat", "rat"), feature="ambush")
    walk.take("to formation").take("march 2 0").take("to fork")
    assert rungs(walk.enter(H, H)) == [0, 1, 1]


def test_in_a_narrow_place_only_the_first_foe_strikes():
    assert inside(state=ALONE, foes=("rat", "ox"), feature="narrow").take("attack 0 0", T, T).state.round == 2


def test_water_burns_candle():
    assert inside(feature="water").state.candle == INSIDE - 2


@pytest.mark.parametrize(("feature", "key"), [("low", "talk-down"), ("shadows", "sneak-by"), ("shadows", "flee")])
def test_ground_is_an_advantage(feature, key):
    assert [odds(inside(state=ALONE, feature=ground), key) for ground in ("", feature)] == [
        Fraction(1, 2),
        Fraction(3, 4),
    ]


def test_an_item_is_an_advantage_only_where_it_fits():
    chances = [odds(inside(state=carrying("sausage"), kin=kin), "talk-down") for kin in ("beast", "folk")]
    assert chances == [Fraction(3, 4), Fraction(1, 2)]


def test_advantages_do_not_add_up_but_a_coin_can_be_paid_for_on_top():
    walk = inside(state=carrying("slippers", "sausage"), feature="shadows")
    assert (odds(walk, "sneak-by"), odds(walk, "sneak-by 0 for sausage")) == (Fraction(3, 4), Fraction(7, 8))


def test_a_coin_costs_a_fitting_point():
    state = inside(state=ALONE).take("attack 0 0 for mind", T, T, H).state
    assert (state.heroes[0].left, state.foes[0].alive) == (Points(1, 0, 1), False)


def test_a_coin_costs_a_fitting_item():
    walk = inside(state=carrying("chain", "rope"))
    assert walk.option("attack 0 0 for rope") is None
    state = walk.take("attack 0 0 for chain", T, T, H).state
    assert (state.heroes[0].items, state.foes[0].alive) == (("sword", "rope"), False)


def test_a_bought_attack_throws_only_what_is_left_of_the_defence():
    state = inside(state=ALONE, foes=("ox",)).take("attack 0 0 sure", T).state
    assert (state.heroes[0].left.might, state.foes[0].alive) == (0, False)


def test_fight_on_stops_at_the_first_kill():
    walk = inside(state=party(BRAM, BRAM), foes=("rat", "rat")).take("fight-on", *KILL)
    assert (walk.state.living_foes, walk.state.yet_to_act, walk.progress.repeat_until) == ([1], [1], 0)


def test_fight_on_keeps_to_the_last_target():
    walk = inside(state=ALONE, foes=("rat", "rat")).take("attack 0 1", T, T, T).take("fight-on", *KILL, T, T)
    assert walk.state.living_foes == [0]


def without_openings(walk, **rooms):
    """With the book of a save from before there were any, whose tempers rose after every two rounds."""
    coins, rooms = evolve(BOOK.coins, openings={}, brace=0), evolve(BOOK.rooms, patience=2, brisk=False, **rooms)
    walk.crawl = evolve(walk.crawl, book=evolve(walk.book, coins=coins, rooms=rooms))
    return walk


def test_fight_on_stops_when_tempers_rise_among_several_foes():
    assert inside(state=ALONE, foes=("rat", "rat")).take("fight-on", T, T, T).state.temper == 1


def test_in_an_older_save_fight_on_runs_five_rounds_while_tempers_rise():
    walk = without_openings(inside(state=ALONE))
    walk.take("fight-on", *[T] * (5 + 1 + 1 + 2 + 2 + 3))  # five attacks, and each round's blows
    assert (walk.state.round, walk.state.candle, walk.state.temper) == (6, INSIDE - 5 * WAX.round, 2)
    assert walk.take("flee 0", H).state.temper == 0


def test_a_boss_cannot_be_avoided_but_talk_and_a_secret_each_weaken_it():
    walk = inside(Role.BOSS, party(BRAM, BRAM, knows_secret=True), foes=("ox",))
    assert (walk.option("talk-down"), walk.option("sneak-by"), odds(walk, "attack 1")) == (None, None, Fraction(1, 8))
    assert (odds(walk.take("unnerve 0", H), "attack 1"), walk.option("unnerve")) == (Fraction(1, 4), None)
    assert walk.take("attack 1", *KILL).asking == Ending(won=True)


def test_a_boss_listens_though_its_company_is_deaf():
    assert not inside(Role.BOSS, foes=("rat", "widow")).option("unnerve 0").barred


def test_rest_burns_candle_and_needs_it():
    tired = READY.with_hero(0, left=Points(), rung=1)
    walk = before(Role.CAMP, tired).take("rest-by-candle")
    assert (walk.state.heroes[0].points_spent, rungs(walk)[0], walk.state.candle) == (0, 1, WAX.full - WAX.rest)
    assert before(Role.CAMP, evolve(tired, candle=5)).option("rest-by-candle").barred == "needs 6 candle, has 5"


@pytest.mark.parametrize(("spare", "warning"), [(0, "That is the last of the candle."), (1, "")])
def test_a_rest_warns_if_it_would_put_the_candle_out(spare, warning):
    walk = before(Role.CAMP, evolve(READY.with_hero(0, left=Points()), candle=WAX.rest + spare))
    assert walk.option("rest-by-candle").action.caption(BOOK, walk.state).warning == warning


@pytest.mark.parametrize("role", [Role.FIGHT, Role.BOSS])
def test_a_foe_is_called_the_boss_only_in_the_boss_room(role):
    walk = inside(role, foes=("kahreyn",))
    (card,) = walk.crawl.ruleset.board(walk.crawl.book, walk.state, Stage.ROOM).foes[0].cards
    assert card.boss == (role is Role.BOSS)


def test_the_dark_bites_the_healthiest_for_every_two_that_would_burn():
    dark = evolve(READY.with_hero(0, rung=1), candle=0)
    assert [rungs(inside(Role.CAMP, evolve(dark, gloom=gloom))) for gloom in (0, 1)] == [[1, 0, 0], [1, 1, 0]]


def test_in_the_dark_foes_attack_with_an_extra_coin():
    assert rungs(inside(state=party(hero(0), candle=WAX.door)).take("attack 0 0", T, H)) == [1]


@pytest.mark.parametrize(("book", "rung"), [({}, 3), ({"temper_rungs": 0}, 2)], ids=["shipped", "an older save's"])
def test_tempers_add_a_blow_and_a_rung_to_each(book, rung):
    walk = without_openings(inside(state=party(hero(0), hero(0))), **book)
    walk.take("fight-on", T, H)  # two rounds, and a rung lost in the second
    assert rungs(walk.take("fight-on", H, H)) == [rung, rung - 1]


@pytest.mark.parametrize(
    ("count", "tags", "prompt"),
    [
        (1, ["foes angry", "1 joins boss"], "Angry foes: 1 more blow, 1 rung harder"),
        (2, ["foes angrier", "2 join boss"], "Angry foes: 2 more blows, 2 rungs harder"),
    ],
)
def test_tempers_and_followers_are_put_in_words(count, tags, prompt):
    walk = inside()
    walk.state = evolve(walk.state, temper=count, followers=("rat",) * count)
    _, *shown = walk.ruleset.board(walk.book, walk.state, walk.progress.stage).supplies
    assert ([tag.text for tag in shown], walk.asking.prompt) == (tags, prompt)


@pytest.mark.parametrize(
    ("name", "bosses"),
    [("The Deep Choir", {"precentor"}), ("A room from a pack", {"precentor", "pale-abbess", "chairman"})],
)
def test_a_boss_keeps_to_its_lair(name, bosses):
    room = Room(id=1, depth=7, lane=1, role=Role.BOSS, name=name, text="", kin="undead")
    assert {foes_for(BOOK, evolve(room, lot=lot))[0] for lot in range(6)} == bosses


def test_every_shipped_boss_room_is_the_lair_of_one_boss_of_its_kin():
    places = (place for theme in content.atlas().themes.values() for place in theme.places if place.role is Role.BOSS)
    for place in places:
        kindred = (band for band in BOOK.bands if band.boss and band.kin == place.kin)
        assert sum(not band.lairs or place.name in band.lairs for band in kindred) == 1, place.name
