"""What a generated dungeon's doors give away of relics and stories."""

import re

import pytest
from attrs import evolve

from dungeon_tui import Game
from dungeon_tui.random_stream import dungeon_for_seed
from dungeon_tui.rules.core.carried import NOTHING_CARRIED, Carried, Token
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.known_map import story_signs, story_tests
from dungeon_tui.rules.core.relics import OFFERED, relic_in_sight, relics_in
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome
from dungeon_tui.storage.shipped import content


def doors(game):
    return [option for option in game.options if option.kind == "door"]


def relic_named_by(door):
    found = re.search("relic: (.+)", door.text)
    return found[1] if found else None


def first_offer(game):
    """Enter is pressed until there is a pick, a fork or an end."""
    while not game.ending and not doors(game):
        if offered := [option.label for option in game.options if option.kind == "relic"]:
            return offered
        game.choose(next(option for option in game.options if option.default))
    return None


@pytest.mark.parametrize("trial", [0, 10])
def test_the_relic_that_a_door_names_is_on_offer_behind_it_and_behind_no_other(shipped_ruleset_info, trial):
    rules = shipped_ruleset_info.id
    named = [relic_named_by(door) for door in doors(Game(rules, "moss"))]
    assert len(set(filter(None, named))) == 3
    offers = {}
    for index, name in enumerate(named):
        game = Game(rules, "moss", trial=trial)
        game.choose(doors(game)[index])
        offers[name] = first_offer(game)
    won = {name: offer for name, offer in offers.items() if offer}
    assert won
    assert {name: [one for one in offer if one in named] for name, offer in won.items()} == {one: [one] for one in won}


def test_a_relic_in_sight_is_in_no_other_room_of_the_dungeon():
    relics = [f"relic-{number}" for number in range(27)]
    for seed in range(30):
        dungeon = dungeon_for_seed(content.atlas(), str(seed))
        rooms = [room for room in dungeon.rooms if room.role not in (Role.ENTRANCE, Role.BOSS)]
        offered = [relic for room in rooms for relic in relics_in(relics, dungeon, room)[:OFFERED]]
        counts = [offered.count(relic_in_sight(relics, dungeon, room)) for room in rooms]
        assert counts == [1 if room.relic else 0 for room in rooms]


def test_an_adventures_doors_name_no_relic():
    game = Game("five-minute", "a", adventure="the-late-lord-ambry")
    texts = []
    while not game.ending:
        texts += [door.text for door in doors(game)]
        game.choose(next(option for option in game.options if option.default))
    assert any("relic" in text.partition("\n")[0] for text in texts)
    assert not any("relic:" in text or "story:" in text for text in texts)


STORY = Room(
    role=Role.STORY,
    name="The Toll",
    text="",
    id=1,
    depth=1,
    lane=0,
    choices=(
        StoryChoice(label="Pay", needs="a coin", success=StoryOutcome(relic=True)),
        StoryChoice(label="Argue", test="charm", success=StoryOutcome(heal=1), failure=StoryOutcome(relic=True)),
        StoryChoice(label="Climb", test="body", success=StoryOutcome(supplies=2, scout=True, boss="roused")),
    ),
)


def test_a_storys_door_shows_the_two_best_things_that_this_party_could_win():
    assert story_signs(STORY, NOTHING_CARRIED) == "story: healing or loot"
    assert story_signs(STORY, Carried(tokens=(Token("A Coin"),))) == "story: relic or healing"
    assert story_tests(STORY, NOTHING_CARRIED) == "It may test charm or body."


def test_a_price_is_not_shown_as_loot():
    toll = evolve(STORY, choices=(StoryChoice(label="Pay", success=StoryOutcome(supplies=-1)),))
    assert (story_signs(toll, NOTHING_CARRIED), story_tests(toll, NOTHING_CARRIED)) == ("story", "")


def test_a_door_that_was_fled_keeps_its_signs():
    game = Game("five-minute", "moss")
    door = doors(game)[1]
    game.choose(door)
    game.choose(next(option for option in game.options if option.kind == "cloud-of-smoke"))
    assert doors(game)[1].text.partition("\n")[0] == "fled, " + door.text.partition("\n")[0]
