"""Each thing to do between fights, in a shipped room where it is the best move."""

from functools import partial

import pytest
from attrs import evolve

from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.crawler.written.attack import Attack
from tests.bench import Walk
from tests.rules.crawler.parties import BOOK, HIT
from tests.rules.crawler.playouts import last_stand, lead, worn

HURT = {"Bram": (6, 0), "Oda": (3, 0), "Wren": (4, 0), "Ilse": (2, 1)}
POTION, TORCH, FLASK = (BOOK.wares[ware].price for ware in ("potion", "torch", "mana"))
BLESSED, CURSED = 0, 97  # lots


def stores(state, gold=1):
    """All that the party has, at the pedlar's prices: a potion is 7 HP, a torch 5 rooms, and a flask 8 points."""
    hp = sum(hero.hp for hero in state.heroes) + 7 * state.potions
    points = sum(hero.mana + hero.adrenaline for hero in state.heroes)
    return hp and hp * POTION / 7 + points * FLASK / 8 + sum(state.lights) * TORCH / 5 + state.gold * gold


def room(role, state, **more):
    return Walk("crawler", state, role, **more).enter()


def alarmed(camp):
    return camp.do(camp.options["alarm 3"].action)


@pytest.mark.parametrize(
    ("option", "game"),
    [
        ("rest", lambda: alarmed(room(Role.CAMP, worn(Bram=(10, 5), Oda=(5, 10), Wren=(6, 3), Ilse=(3, 12))))),
        ("alarm", lambda: room(Role.CAMP, worn(Bram=(9, 2), Oda=(4, 0), Wren=(6, 1), Ilse=(3, 7)))),
        ("bargain", lambda: room(Role.PARLEY, worn(Bram=(16, 0), Oda=(10, 0), Wren=(12, 0), Ilse=(7, 0)), lot=97)),
        ("pick-fight", lambda: room(Role.PARLEY, worn(), danger=2, kin="undead")),
        ("detect-magic", lambda: room(Role.CACHE, worn())),
        ("pray", lambda: room(Role.SHRINE, worn(**HURT), lot=BLESSED).take("detect-magic 3")),
        ("second-wind", lambda: room(Role.SHRINE, worn(Bram=(9, 5), Oda=(10, 0)), lot=BLESSED).take("detect-magic 3")),
        ("leave", lambda: room(Role.SHRINE, worn(), lot=CURSED).take("detect-magic")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_leaves_the_party_best_off(option, game):
    assert lead(game(), option, stores) > 1


@pytest.mark.parametrize(("option", "role"), [("buy", Role.PEDLAR), ("bribe", Role.PARLEY)])
def test_paying_is_best_for_a_hurt_party_that_has_no_other_use_for_gold(option, role):
    assert lead(room(role, worn(gold=POTION, **HURT)), option, partial(stores, gold=0)) > 1


def test_a_worn_party_does_best_to_walk_away_from_the_strongroom():
    deep = evolve(BOOK, fights=evolve(BOOK.fights, shallows=0))
    state = worn(Bram=(16, 2), Oda=(0, 0), Wren=(0, 0), Ilse=(7, 9))
    game = room(Role.FIGHT, state, book=deep, danger=2, kin="construct", lot=2)
    assert tuple(foe.kind for foe in game.state.foes) == BOOK.bands["strongroom"].foes
    assert lead(game, "flee") > 0.3


def test_the_dead_tell_of_a_weakness_for_mana_that_the_room_gives_back():
    def at_the_boss(*moves):
        game = room(Role.FIGHT, worn(), kin="undead")
        game.state = game.state.with_foes(range(1, len(game.state.foes)), hp=0).with_foe(0, hp=1)
        game.take("attack 1", *HIT, 8)
        for move in (*moves, "leave", "door 3"):
            game.take(move)
        return game

    asked, unasked = at_the_boss("speak-with-dead"), at_the_boss()
    assert stores(asked.state) == stores(unasked.state)
    assert asked.odds(Attack(0, 0))["dmg"] > unasked.odds(Attack(0, 0))["dmg"]


def test_a_crossbow_from_a_cache_gives_the_cleric_a_better_shot_than_her_sling():
    def shot(*moves):
        game = room(Role.CACHE, worn(), lot=3)
        for move in (*moves, "leave", "door 3", "swap 1 2"):
            game.take(move)
        return game.odds(Attack(1, 0))["dmg"]

    assert shot("take-weapon 1") > 1.5 * shot()


def test_a_spent_crossbow_is_best_reloaded_while_someone_holds_the_front():
    game = last_stand("nest", (2, 0, 0, 0), acted="Bram", Bram=(16, 0), Wren=(1, 0))
    game.state = game.state.with_hero(0, weapons=()).with_hero(2, weapons=("crossbow",), unloaded=True)
    assert lead(game, "reload") > 0.3
