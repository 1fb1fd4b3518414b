"""What a pack can do to this game's abilities, with the old keys and with effects."""

from fractions import Fraction

from dungeon_tui.rules.might_mind_music.written.attack import Attack
from tests.bench import MMM
from tests.rules.might_mind_music.parties import T, fight, grok, hero
from tests.storage.packing import stocked


def game_with(changes, foe):
    game = fight([hero(1)])
    game.book = stocked({"mmm": changes}).book(MMM)
    game.state = game.state.changed(foes=(foe,), round=1)
    return game


def test_a_size_still_changes_a_shipped_ability():
    game = game_with({"abilities": {"plated": {"size": 2}}}, grok("plated"))
    assert game.odds(Attack(0, 0)) == {"wound": Fraction(1, 2) / 8}


def test_a_new_ability_can_be_like_a_shipped_one():
    game = game_with({"abilities": {"scaly": {"like": "plated", "name": "scaly"}}}, grok("scaly"))
    assert game.odds(Attack(0, 0)) == {"wound": Fraction(1, 2) / 4}


def test_a_house_rule_needs_no_code():
    rule = {"name": "Fumbles", "text": "A miss hurts.", "effects": [{"when": "hero-misses", "then": ["harm-hero 1"]}]}
    assert game_with({"house_rules": {"fumbles": rule}}, grok()).do(Attack(0, 0), T).state.heroes[0].rung == 1
