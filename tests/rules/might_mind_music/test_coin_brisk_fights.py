"""What keeps a fight's questions worth asking: Fight on, bracing, and the sacrifices that go unasked."""

from fractions import Fraction

import pytest
from attrs import evolve

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.views import hero_card
from dungeon_tui.rules.might_mind_music.bot import BOT
from dungeon_tui.rules.might_mind_music.state import Points
from dungeon_tui.rules.might_mind_music.written.attack import Strike
from tests.rules.might_mind_music.parties import (
    BOOK,
    READY,
    H,
    T,
    before,
    fight,
    grok,
    hero,
    holding,
    inside,
    party,
    rungs,
)

BRAM = hero(1, 1, 1)
WHOLE, WOUNDS, BLEEDING = 0, 2, 3


def older(walk):
    rooms, coins = evolve(BOOK.rooms, brisk=False), evolve(BOOK.coins, brace=0)
    walk.crawl = evolve(walk.crawl, book=evolve(walk.crawl.book, rooms=rooms, coins=coins))
    return walk


def ambushed(points, rung=WHOLE, relic="", **room):
    state = party(hero(*points, rung=rung))
    return before(Role.FIGHT, holding(state, relic) if relic else state, feature="ambush", **room)


def struck(walk):
    """The first foe hits, and the hero throws nothing but tails."""
    return walk.enter(H, *[T] * walk.state.heroes[0].left.might)


@pytest.mark.parametrize(
    ("points", "rung", "more", "left"),
    [
        ((1, 1, 1, 2), WHOLE, {}, (1, 1, 1, 1)),
        ((1, 1, 1, 2), WHOLE, {"abilities": ("heavy",)}, (1, 1, 1, 1)),
        ((1, 1, 1, 2), WHOLE, {"relic": "slow-candle"}, (1, 1, 1, 1)),
        ((1, 0, 0, 1), WHOLE, {"abilities": ("savage",)}, (1, 0, 0, 0)),
        ((1, 0, 2), BLEEDING, {}, (1, 0, 1)),
        ((1, 2, 2), BLEEDING, {"abilities": ("heavy",)}, (0, 2, 2)),
        ((1,), BLEEDING, {"relic": "wolfs-tooth"}, (0,)),
    ],
)
def test_the_one_sensible_sacrifice_is_made_unasked_and_logged(points, rung, more, left):
    walk = struck(ambushed(points, rung, **more))
    assert (walk.steps, walk.state.heroes[0].left, rungs(walk)) == ((), Points(*left), [rung])
    assert any("sacrifices" in line for line in walk.log)


@pytest.mark.parametrize(
    ("points", "rung", "more"),
    [
        ((1, 1, 1), WHOLE, {}),
        ((1, 0, 1), WOUNDS, {}),
        ((1, 1, 1), BLEEDING, {}),
        ((2, 0, 1), BLEEDING, {}),
        ((1, 0, 0, 1), WHOLE, {}),
        ((1, 1, 1, 2), WHOLE, {"abilities": ("piercing",)}),
        ((1, 1, 1, 2), WHOLE, {"foes": ("rat", "bouncer")}),
        ((1, 1, 1, 2), WHOLE, {"relic": "bramble-shirt"}),
        ((1, 1, 1, 2), WHOLE, {"relic": "wolfs-tooth"}),
        ((1, 1, 1, 2), BLEEDING, {"relic": "spare-skull"}),
    ],
)
def test_a_blow_with_a_case_to_weigh_is_asked(points, rung, more):
    assert struck(ambushed(points, rung, **more)).option("take-blow")


def test_an_older_save_and_a_table_ask_about_armour():
    assert struck(older(ambushed((1, 1, 1, 2)))).option("take-blow")
    assert fight([hero(1, 1, 1, 2)], grok()).do(Strike(0, 0), H, T).asking.prompt == "Grok hits Bram"


def test_a_sacrifice_says_what_the_point_was_for():
    walk = struck(ambushed((1, 1, 1)))
    details = [option.action.caption(walk.book, walk.state).detail for option in walk.asking.options]
    assert [detail.removeprefix("The blow does no harm. ") for detail in details[1:4]] == [
        "A coin fewer to talk.",
        "A coin fewer for Hex, and a feint fewer.",
        "A coin fewer to hit and block.",
    ]


def test_fight_on_shows_the_odds_of_the_whole_round():
    # The first has one coin against one. If he fails with it, the second has two against none.
    walk = inside(state=party(BRAM, BRAM))
    assert walk.odds(walk.option("fight-on").action) == {"kill": Fraction(1, 4) + Fraction(3, 4) ** 2}
    walk.state = walk.state.with_foe(0, states=3)
    assert walk.odds(walk.option("fight-on").action) == {"wound": Fraction(13, 16), "kill": Fraction(3, 16)}


def test_fight_on_goes_on_past_a_wound():
    walk = inside(state=party(BRAM, BRAM), foes=("rat", "rat"))
    walk.state = walk.state.with_foe(0, states=3)
    assert walk.take("fight-on", H, T, H, H, T).state.living_foes == [1]


def test_against_one_foe_fight_on_goes_on_through_tempers_until_a_hero_is_hurt():
    walk = inside(state=party(BRAM)).take("fight-on", T, T, T, T, H, T)
    assert walk.take("sacrifice-to-defend 0 0 music").state.round == 3


def test_in_fight_on_a_hero_with_no_coins_waits_for_an_opening_or_else_braces():
    walk = inside(state=party(hero(0), BRAM), foes=("rat", "rat")).take("fight-on", T, H, T)
    assert walk.state.living_foes == [1]
    walk = inside(state=party(hero(0), hero(0)), foes=("rat", "rat")).take("fight-on", H, H, T)
    assert rungs(walk) == [0, 0]
    assert "Bram has everyone brace." in walk.log


def test_only_the_last_hero_can_brace_and_its_line_comes_last():
    walk = inside(state=party(BRAM, BRAM), foes=("rat", "rat"))
    assert walk.option("brace") is None
    brace = walk.take("attack 0 0", T).asking.actions[-1]
    assert (brace.key, brace.caption(walk.book, walk.state).note) == ("brace 1", "2 blows to come")
    assert older(walk).option("brace") is None


def test_bracing_gives_every_defence_a_coin_until_the_round_ends():
    walk = inside(state=party(BRAM, BRAM), foes=("rat", "rat")).take("attack 0 0", T)
    walk.take("brace 1", H, T, H, H, T, H)
    assert (rungs(walk), walk.state.round) == ([0, 0], 2)
    assert walk.take("attack 0 0", T).take("attack 1 0", T, T, H, T).option("take-blow")


@pytest.mark.parametrize(("openings", "verb"), [(0, "brace"), (3, "fight-on")])
def test_the_bot_braces_in_place_of_a_poor_attack(openings, verb):
    walk = inside(Role.BOSS, party(hero(2, spells=()), hero(1, spells=())), foes=("ox",), abilities=("frenzy",))
    walk.state = walk.state.with_hero(0, acted=True).with_hero(1, full=Points()).with_foe(0, openings=openings)
    assert BOT.choose(walk.crawl, walk.session().game, walk.asking).verb == verb


@pytest.mark.parametrize("brisk", [True, False])
def test_a_hero_who_is_blessed_for_a_hazard_faces_it_unasked(brisk):
    walk = before(Role.HAZARD, party(BRAM, BRAM, scrolls=("bless",)))
    walk.crawl = evolve(walk.crawl, dungeon=evolve(walk.crawl.dungeon, brisk=brisk))
    assert (walk.enter().take("read-scroll 0 bless 1").progress.stage is Stage.FORK) == brisk
    assert rungs(walk) == [0, 0]


def caption(walk, key):
    return walk.option(key).action.caption(walk.book, walk.state)


def test_a_standing_order_spends_anyones_music_until_the_fight_ends():
    walk = before(Role.FIGHT, party(BRAM, BRAM), feature="ambush", foes=("rat", "rat", "rat")).enter(H, T)
    assert walk.asking.actions[-1].key == "sacrifice-to-defend 0 0 music always"
    walk.take("sacrifice-to-defend 0 0 music always", H, T, H, T)  # The third rat hits a hero who has none left.
    assert ([member.left.music for member in walk.state.heroes], rungs(walk)) == ([0, 0], [0, 0])
    assert walk.take("take-blow").take("flee 0 sure").state.standing_order == ()


def test_no_standing_order_is_offered_for_the_partys_last_point():
    assert struck(ambushed((1, 1, 1))).option("sacrifice-to-defend 0 0 music always") is None


def test_going_all_in_has_the_others_follow_until_the_foe_dies():
    walk = inside(state=party(BRAM, BRAM, BRAM), foes=("rat", "rat"))
    assert walk.option("attack 0 1 sure all") is None
    walk.state = walk.state.with_foe(1, states=3)
    # The press is sure to wound, and each of the others has two coins against none.
    assert walk.odds(walk.option("attack 0 1 sure all").action) == {"kill": Fraction(15, 16), "wound": 1}
    walk.take("attack 0 1 sure all", T, H)
    assert (walk.state.living_foes, walk.state.yet_to_act, walk.state.heroes[0].left.might) == ([0], [2], 0)


@pytest.mark.parametrize(
    ("role", "relics", "foes", "is_free"),
    [
        (Role.BOSS, (), ("rat",), True),
        (Role.FIGHT, ("undertakers-cup",), ("rat", "rat"), True),
        (Role.FIGHT, (), ("rat",), False),
        (Role.BOSS, (), ("rat", "rat"), False),
        (Role.BOSS, (), ("ox",), False),  # It would still have a coin to defend with.
    ],
)
def test_enter_and_fight_on_take_a_sure_kill_only_if_it_is_free(role, relics, foes, is_free):
    walk = inside(role, holding(party(BRAM), *relics), foes=foes)
    assert (walk.asking.default.key == "attack 0 0 sure") == is_free
    assert (walk.odds(walk.option("fight-on").action)["kill"] == 1) == is_free


def test_enter_feints_sooner_than_pass_and_an_attack_with_no_coins_says_so():
    walk = inside(state=party(hero(0, 1), hero(0, 1)))
    assert walk.asking.default.key == "attack 0 0 for mind"
    assert [caption(walk, key).warning for key in ("attack 0 0", "fight-on", "attack 0 0 for mind")] == [
        "No coins to throw.",
        "Nobody has a coin to attack with.",
        "",
    ]
    assert walk.take("attack 0 0").log[0] == "There is no coin to throw."


def test_fight_on_warns_of_a_foe_that_bursts():
    assert caption(inside(foes=("kettle",)), "fight-on").warning == "Its killer drops a rung."


def test_a_cache_opens_on_the_likeliest_hero_and_shows_the_risk():
    walk = inside(Role.CACHE)
    assert Menu(walk.session()).page == hero_card(1)
    assert walk.odds(walk.option("open-cache 1").action) == {"open": Fraction(15, 16), "hurt": Fraction(1, 16)}


@pytest.mark.parametrize(
    ("role", "state", "ending"),
    [
        (Role.CAMP, evolve(READY, candle=2), "not 6. You would have only 1."),
        (Role.CAMP, evolve(READY, candle=3), "not 6."),
        (Role.SHRINE, READY, "candle. Nobody is hurt."),
        (Role.SHRINE, READY.with_hero(0, rung=1), "for 2 candle."),
    ],
)
def test_a_door_says_if_its_room_would_be_of_no_use(role, state, ending):
    assert caption(before(role, state), "door 1").detail.endswith(ending)
