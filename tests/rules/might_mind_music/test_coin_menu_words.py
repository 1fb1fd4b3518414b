"""What a crawl's menus say, and what Enter takes."""

import re

import pytest
from attrs import evolve

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.views import hero_card
from dungeon_tui.rules.might_mind_music import RULESET
from dungeon_tui.rules.might_mind_music.bot import BOT
from dungeon_tui.rules.might_mind_music.state import Points
from dungeon_tui.rules.might_mind_music.written.points import Regain
from tests.bench import Bench
from tests.rules.might_mind_music.parties import BOOK, READY, WAX, H, before, fight, hero, holding, inside, party

AN_ITEM = 97  # a lot that puts a shield in a cache


def opened_cache(*heroes):
    return inside(Role.CACHE, party(*heroes), lot=AN_ITEM).take("open-cache 0", H)


def caption(walk, key):
    return walk.option(key).action.caption(walk.book, walk.state)


@pytest.mark.parametrize(("items", "taker"), [((), 0), (("shield",), 1)])
def test_enter_takes_a_find_into_a_free_slot_from_the_first_page(items, taker):
    walk = opened_cache(hero(1, 1, items=items, spells=()), hero(1, spells=()))
    menu = Menu(walk.session())
    assert (menu.prompt, menu.page, menu.lines[0].label) == ("Who takes the shield?", hero_card(0), "Move on")
    assert walk.do(menu.line.selected.action).state.heroes[taker].items == ("shield",)


def test_enter_gives_nothing_up_for_a_find():
    assert opened_cache(hero(1, 1, items=("shield",), spells=())).asking.default.verb == "leave"


def test_the_bot_still_leaves_a_find_that_it_has_no_use_for():
    walk = opened_cache(hero(1, 1, spells=()))
    useless = evolve(walk.book, items={**walk.book.items, "shield": evolve(walk.book.items["shield"], armour=0)})
    crawl, game = evolve(walk.crawl, book=useless), walk.session().game
    choice = crawl.pending(game)
    assert (choice.default.verb, BOT.choose(crawl, game, choice).verb) == ("take", "leave")


@pytest.mark.parametrize(
    ("abilities", "prompt"),
    [
        ((), "Fight, talk or sneak?"),
        (("deaf",), "Fight or sneak?"),
        (("watchful",), "Fight or talk?"),
        (("deaf", "watchful"), "No talking or sneaking: who starts?"),
    ],
)
def test_the_first_prompt_names_only_what_can_be_tried(abilities, prompt):
    assert inside(abilities=abilities).asking.prompt == prompt


def test_a_parley_names_its_favour():
    assert inside(Role.PARLEY).asking.prompt == f"On offer: {WAX.gift} more candle"


def test_the_last_point_of_might_leaves_open_foes_to_attack():
    assert "attacks need an opening" in caption(inside(state=party(hero(1))), "attack 0 0 sure").warning


@pytest.mark.parametrize(("ground", "catch"), [("low", "if they can hear"), ("shadows", "if none is watchful")])
def test_a_door_does_not_promise_that_foes_can_be_avoided(ground, catch):
    assert catch in caption(before(Role.FIGHT, feature=ground), "door 1").detail


def test_a_story_says_whether_candle_is_gained_or_lost():
    said = [RULESET.story_terms.describe(BOOK, READY, "supplies", size) for size in (1, -1)]
    assert said == [f"gain {WAX.supply} candle", f"lose {WAX.supply} candle"]


def test_a_flare_shows_what_it_burns():
    walk = inside(state=holding(READY, "moth-lantern"), foes=("rat", "rat"))
    label = caption(walk, "use-relic").label
    assert label == f"Flare for {walk.state.candle - walk.take('use-relic').state.candle} candle"


@pytest.mark.parametrize("key", ["unnerve 0", "cast 1 hex 0", "cast 1 hex 0 sure", "cast 2 anthem 0"])
def test_a_change_of_stat_is_explained_in_coins(key):
    assert re.search("(fewer|More) coins", caption(inside(Role.BOSS, foes=("ox",)), key).detail)


def test_points_regained_are_counted_in_a_crawl_and_listed_at_a_table():
    spent = evolve(hero(2, 1), left=Points())
    assert Bench("mmm", party(spent)).do(Regain(0, 3)).events[0].points == "2 Might and Mind"
    assert fight([spent]).do(Regain(0, 3)).events[0].points == "Might and Might and Mind"


def test_enter_takes_no_hopeless_attack_after_a_turn_of_the_page():
    menu = Menu(inside(state=READY.with_hero(1, left=Points(0, 3, 1)), foes=("old-guard",)).session())
    menu.turn_page(1)
    assert (menu.page, menu.line.label) == (hero_card(1), "Hex")


def test_a_page_with_barred_lines_can_be_turned_to_from_any_line():
    spent = READY.with_hero(1, left=Points())
    session = inside(state=spent, foes=("old-guard",)).session()
    barred_lines = 0
    for cursor in range(len(Menu(session).lines)):
        menu = Menu(session)
        menu.cursor = cursor
        menu.turn_page(1)
        assert menu.page == hero_card(1)
        barred = [line.selected for line in menu.lines if line.selected.barred and line.selected.caption.stakes]
        assert not any(option.is_hopeless for option in barred)
        barred_lines += len(barred)
    assert barred_lines
