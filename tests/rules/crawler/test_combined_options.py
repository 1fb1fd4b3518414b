"""CA12: the options that make several moves at once."""

from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.progress import Stage
from tests.rules.crawler.parties import BOOK, HIT, MISS, foe_hps, hero, hps, party, walk
from tests.rules.crawler.test_brisk_fights import OLD_BOOK, PALADIN, facing

MAGE = hero("mage", row="back")


def caption(game, key):
    return game.option(key).action.caption(game.book, game.state)


def labels(game, **how):
    return [line.label for line in Menu(game.session(), **how).lines]


def test_a_surge_at_a_foe_makes_both_attacks_with_the_odds_of_both():
    game = facing(PALADIN, MAGE, hp=15)
    hit = Fraction(21, 36)
    blows = [(0, 1 - hit), *((face, hit / 12) for face in range(1, 13))]
    both = [(min(one + other, 15), first * second) for (one, first), (other, second) in product(blows, blows)]
    assert game.odds(game.option("action-surge 0 at 0").action) == {
        "dmg": sum(damage * chance for damage, chance in both),
        "kill": sum(chance for damage, chance in both if damage == 15),
    }
    paladin = game.take("action-surge 0 at 0", *HIT, 4, *HIT, 5).state.heroes[0]
    assert (foe_hps(game), paladin.adrenaline, paladin.has_turn) == ([6], 8, False)


@pytest.mark.parametrize(
    ("others", "faces", "left", "is_asked"),
    [
        (("rat",), (*HIT, 2), [0, 4], False),
        (("rat", "rat"), (), [0, 6, 6], True),
        (("cutthroat",), (), [0, 0], False),  # It bolts first.
    ],
)
def test_after_a_kill_the_second_attack_is_asked_about_only_if_there_is_a_choice(others, faces, left, is_asked):
    game = facing(PALADIN, MAGE, foes=("dummy", *others)).take("action-surge 0 at 0", *HIT, 1, *faces)
    assert (foe_hps(game), bool(game.option("attack 0"))) == (left, is_asked)


def test_a_surge_can_still_be_taken_one_attack_at_a_time():
    game = facing(PALADIN)
    game.do(game.options["action-surge 0"].action)
    assert game.state.heroes[0].surge == 2


def test_burning_hands_from_the_back_leaves_everyone_in_place_and_the_ally_to_act():
    game = facing(PALADIN, MAGE, hp=20).take("burning-hands 1 past 0", 1, 2, 3)
    paladin, mage = game.state.heroes
    assert (foe_hps(game), game.state.foes[0].mark) == ([14], 0)
    assert (paladin.row, paladin.has_turn, mage.row, mage.mana) == ("front", True, "back", 16)


def test_burning_hands_is_barred_from_the_back_once_the_front_row_has_acted():
    assert facing(PALADIN, MAGE, hp=20).take("attack 0", *MISS).option("burning-hands").barred == "front row only"


def test_hold_portal_and_flee_gets_away_even_as_the_last_move_of_a_round():
    game = facing(hero("mage"))
    assert game.odds(game.option("hold-portal 0 behind and flee").action) == {"escape": 1}
    game.take("hold-portal 0 behind and flee")
    assert (game.progress.stage, game.state.heroes[0].mana) == (Stage.FORK, 17)


def test_whole_turns_add_no_line_and_move_none():
    for page in ("hero-0", "hero-1"):
        menus = [Menu(facing(PALADIN, MAGE, book=book).session()) for book in (BOOK, OLD_BOOK)]
        for menu in menus:
            menu.open_page(page)
        assert [line.label for line in menus[0].lines] == [line.label for line in menus[1].lines]


def battered(book=BOOK):
    heroes = evolve(PALADIN, hp=6), hero("cleric", mana=8), hero("mage", mana=5)
    return walk(party(*heroes, potions=1, torches=(3,)), book=book)


def test_patch_up_says_what_it_will_spend_and_spends_it():
    game = battered()
    said = caption(game, "patch-up")
    assert said.cost == "1 potion, 7 mana"
    assert said.detail == "Potion: Paladin. Healing Hands: Cleric on Paladin. Light: Cleric."
    game.take("patch-up", 2, 3, 1, 1)
    assert (hps(game)[0], game.state.potions, game.state.lights) == (17, 0, (3, 3))
    assert [one.mana for one in game.state.heroes] == [0, 1, 5]


def test_patch_up_leaves_out_what_good_dice_make_needless():
    assert battered().take("patch-up", 4, 4).state.heroes[1].mana == 8 - 2  # for the Light


def test_patch_up_is_not_offered_for_one_move_or_in_an_older_save():
    assert not walk(party(evolve(PALADIN, hp=6), potions=1)).option("patch-up")
    assert not battered(OLD_BOOK).option("patch-up")


def test_patch_up_is_numbered_last_but_shown_after_the_doors():
    assert labels(battered()) == [*labels(battered(OLD_BOOK)), "Patch up"]
    shown = labels(battered(), numbered=False)
    assert shown[shown.index("Patch up") + 1] == "Potion"


def at_the_pedlar(gold, torches):
    return walk(party(evolve(MAGE, mana=1), gold=gold, torches=torches), Role.PEDLAR).enter()


def test_stock_up_lists_the_baskets_that_leave_too_little_for_anything_useful():
    # Mana costs 6, a potion 5 and a torch 2, and only one more light is needed.
    baskets = [key.removeprefix("stock-up ") for key in at_the_pedlar(12, (9, 9)).options if "stock-up" in key]
    assert baskets == ["mana potion", "mana torch", "potion potion torch"]


def test_stock_up_buys_the_basket_and_moves_on():
    game = at_the_pedlar(13, (9, 9))
    assert caption(game, "stock-up mana potion torch").cost == "13 gold"
    state = game.take("stock-up mana potion torch").state
    assert (state.gold, state.potions, len(state.torches), game.progress.stage) == (0, 1, 3, Stage.FORK)


def test_an_alarm_can_go_straight_on_to_the_rest():
    game = walk(party(evolve(hero("mage"), hp=5, mana=2)), Role.CAMP).enter().take("alarm 0 and rest", 4, *MISS)
    assert (hps(game), game.state.heroes[0].mana, game.progress.stage) == ([9], 2 - 1 + 4 + 1, Stage.FORK)


def test_a_surge_counts_only_the_damage_to_its_own_foe():
    game = facing(PALADIN, MAGE, foes=("dummy", "ogre"))
    odds = game.odds(game.option("action-surge 0 at 0").action)
    assert odds["dmg"] == odds["kill"] == 1 - Fraction(15, 36) ** 2
