"""Stories whose every choice needs a token, and strandings that take more than one mishap."""

import pytest

from dungeon_tui import Game
from dungeon_tui.rules.core.adventures.warnings import warnings
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED
from tests.bench import SHIPPED_RULESETS
from tests.storage.test_adventure_files import BOSS, faults, locked, written


def offering(token, **success):
    return {"label": f"Offer {token}", "needs": token, "success": success}


def chance_of(token):
    return [{"label": f"Try for {token}", "test": "wits", "success": {"gives": [token]}, "failure": {}}]


def warned(rooms):
    return [problem.text for problem in warnings(with_adventure(SHIPPED, written(rooms)).adventure_for(""))]


ALTAR = {"choices": [offering("idol", ending="victory"), offering("bell", ending="victory")]}
TEMPLE = {"gate": {"exits": ["altar", "nave"]}, "altar": ALTAR, "nave": {"gives": ["bell"], "exits": ["crypt"]}}
TEMPLE |= {"crypt": {"gives": ["idol"]}}


@pytest.mark.parametrize("rules", [one.id for one in SHIPPED_RULESETS])
def test_it_is_shut_until_the_party_has_one_of_the_tokens_and_enter_fetches_one(rules):
    game = Game(rules, 1, adventure=written(TEMPLE))
    assert [option.barred for option in game.options if option.label == "altar"] == ["needs idol or bell"]
    for _ in range(5):
        if not game.ending:
            game.choose(next(option for option in game.options if option.default))
    assert game.ending.won


def test_check_passes_it_if_the_party_can_come_back_and_warns_if_not():
    assert warned(TEMPLE) == []
    dropped = TEMPLE | {"gate": {"exits": [{"to": "pit", "one_way": True}, "nave"]}, "pit": {"exits": ["altar"]}}
    assert warned(dropped) == ["a party that takes this one-way door to pit without bell and idol can reach no ending"]


def test_its_token_cannot_lie_beyond_it():
    altar = {"choices": [offering("idol")], "exits": ["crypt"]}
    (fault,) = faults(
        {"gate": {"exits": ["altar", "lair"]}, "altar": altar, "crypt": {"gives": ["idol"]}, "lair": BOSS}
    )
    assert "idol can never be had: it is given in crypt, behind its own door" in fault


def two_ways_in(**robbery):
    """Either key will do, and each is lost only by a choice that needs it."""
    rooms = {"gate": {"gives": ["red", "blue"], "exits": ["imp", "ape", locked("east", "red"), locked("west", "blue")]}}
    for room, key in ("imp", "red"), ("ape", "blue"):
        rooms[room] = {"choices": [{"label": "Pass", "success": {}}, offering(key, takes=[key])]}
    return rooms | {"east": BOSS, "west": BOSS} | robbery


def test_two_losses_that_strand_a_party_only_together_are_found():
    assert warned(two_ways_in()) == [
        "a party that chooses 'Offer red' in imp and chooses 'Offer blue' in ape, in that order, can reach no ending"
    ]
    assert warned(two_ways_in(ape={})) == []


def test_a_failure_and_then_a_one_way_door_are_found():
    rooms = {
        "gate": {"choices": chance_of("key"), "exits": ["hall"]},
        "hall": {"exits": ["lair", {"to": "pit", "one_way": True}]},
        "pit": {"exits": [locked("den", "key")]},
        "lair": BOSS,
        "den": BOSS,
    }
    assert warned(rooms) == [
        "a party that fails at 'Try for key' in gate and takes the one-way door to pit, in that order, "
        "can reach no ending"
    ]
