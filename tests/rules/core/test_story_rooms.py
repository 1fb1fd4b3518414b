"""The shipped stories as they are written, and where a seed puts them."""

import re
from collections import Counter
from hashlib import sha256

import pytest
from attrs import evolve

from dungeon_tui.random_stream import dungeon_for_seed
from dungeon_tui.rules.core.dungeon import DEPTH, Role
from dungeon_tui.rules.core.relics import OFFERED, relics_in
from dungeon_tui.rules.core.story_choices import StoryOutcome
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.shipped import art, content
from tests.rules.core.test_dungeon import routes

ATLAS = content.atlas()
STORIES = ATLAS.stories
DUNGEONS = [dungeon_for_seed(ATLAS, str(seed)) for seed in range(150)]
ASKED_FOR = {token for story in STORIES.values() for token in story.tokens_needed}


def outcomes(story):
    return [outcome for choice in story.choices for outcome in choice.outcomes]


def failing(holds):
    return [name for name, story in STORIES.items() if not holds(story)]


def has_price(outcome):
    return outcome.harm or outcome.fight or outcome.supplies < 0 or outcome.boss == "roused"


def test_there_are_enough_stories_and_enough_that_remember():
    assert len(STORIES) >= 36
    assert sum(bool(story.tokens_given & ASKED_FOR) for story in STORIES.values()) >= 10
    assert sum(any(outcome.boss for outcome in outcomes(story)) for story in STORIES.values()) >= 10


def test_a_story_is_two_sentences_and_two_or_three_choices():
    assert failing(lambda story: len(re.findall(r"[.?!](?: |$)", story.text)) == 2) == []
    assert failing(lambda story: len(story.choices) in (2, 3)) == []
    assert failing(lambda story: sum(not choice.needs for choice in story.choices) >= 2) == []


def test_the_words_fit_a_small_screen():
    assert failing(lambda story: len(story.text) <= 150 and len(story.door) <= 21 and story.hint) == []
    assert failing(lambda story: all(len(choice.label) <= 30 for choice in story.choices)) == []
    assert failing(lambda story: all(0 < len(outcome.text) <= 90 for outcome in outcomes(story))) == []


@pytest.mark.parametrize("key", ["name", "door", "hint"])
def test_a_story_shares_no_words_with_another_room(key):
    places = [*STORIES.values(), *(place for theme in ATLAS.themes.values() for place in theme.places)]
    used = Counter(getattr(place, key) for place in places)
    assert failing(lambda story: used[getattr(story, key)] == 1) == []


def test_every_story_has_a_picture_and_a_kin_for_its_fights():
    assert failing(lambda story: art.sprite(story.art)) == []
    assert failing(lambda story: story.kin or not any(outcome.fight for outcome in outcomes(story))) == []


def test_every_choice_has_a_price_or_a_risk():
    assert failing(lambda story: all(one.needs or any(map(has_price, one.outcomes)) for one in story.choices)) == []
    assert failing(lambda story: all(bool(one.test) == bool(one.failure) for one in story.choices)) == []


def test_a_party_with_no_supplies_still_has_a_choice():
    assert failing(lambda story: any(not one.needs and one.success.supplies >= 0 for one in story.choices)) == []


def test_no_two_choices_differ_only_in_their_words():
    def terms(choice):
        return choice.needs, choice.test, *(evolve(outcome, text="") for outcome in choice.outcomes)

    assert failing(lambda story: len(set(map(terms, story.choices))) == len(story.choices)) == []


def test_the_tests_are_used_about_equally_and_every_kind_of_outcome_is_used():
    tests = Counter(choice.test for story in STORIES.values() for choice in story.choices if choice.test)
    assert len(tests) == 3
    assert max(tests.values()) <= 1.25 * min(tests.values())
    every = [outcome for story in STORIES.values() for outcome in outcomes(story)]
    for key in StoryOutcome.__annotations__.keys() - {"ending"}:  # Only the boss ends a generated dungeon.
        assert any(getattr(outcome, key) for outcome in every), key
    assert {outcome.boss for outcome in every} == {None, "wounded", "exposed", "slowed", "roused"}


def test_every_token_leads_somewhere_and_each_that_is_asked_for_has_two_givers():
    def leads_somewhere(outcome):
        return set(outcome.gives[1:] if outcome.boss else outcome.gives) <= ASKED_FOR

    assert failing(lambda story: all(map(leads_somewhere, outcomes(story)))) == []
    givers = Counter(token for story in STORIES.values() for token in story.tokens_given)
    assert [token for token in ASKED_FOR if givers[token] < 2] == []


def test_every_story_comes_up():
    assert {room.story for dungeon in DUNGEONS for room in dungeon.rooms} == {"", *STORIES}


def test_every_route_meets_one_or_two_stories_and_a_relic_by_its_second_room():
    met = Counter()
    for route in (route for dungeon in DUNGEONS for route in routes(dungeon)):
        met[sum(room.role is Role.STORY for room in route)] += 1
        assert route[0].relic or route[1].relic
    assert set(met) == {1, 2}


def test_whoever_gets_a_token_can_reach_a_story_that_asks_for_it():
    checked = 0
    for dungeon in DUNGEONS:
        for room in (room for room in dungeon.rooms if room.story):
            asked_ahead = {one.needs for route in routes(dungeon, room.id) for ahead in route for one in ahead.choices}
            for token in STORIES[room.story].tokens_given & ASKED_FOR:
                assert token in asked_ahead
                checked += 1
    assert checked > len(DUNGEONS) / 2


def test_a_sequel_comes_up_only_after_a_story_that_gives_its_token():
    for dungeon in DUNGEONS:
        told = [(room.depth, STORIES[room.story]) for room in dungeon.rooms if room.story]
        for depth, story in told:
            assert story.tokens_needed <= {token for at, other in told if at < depth for token in other.tokens_given}


def test_no_route_is_offered_a_relic_twice():
    relics = [f"relic-{number}" for number in range(min(len(content.book(info).relics) for info in RULESETS))]
    for dungeon in DUNGEONS[:20]:
        offers = {room.id: relics_in(relics, dungeon, room)[:OFFERED] for room in dungeon.rooms}
        for route in routes(dungeon):
            offered = [relic for room in route if 0 < room.depth < DEPTH for relic in offers[room.id]]
            assert len(set(offered)) == (DEPTH - 1) * OFFERED


def test_no_token_has_a_relics_name():
    names = {f"the {relic.name}".casefold() for info in RULESETS for relic in content.book(info).relics.values()}
    assert [token for story in STORIES.values() for token in story.tokens_given if token in names] == []


def test_a_seed_always_gives_the_same_stories():
    assert [dungeon_for_seed(ATLAS, str(seed)) for seed in range(10)] == DUNGEONS[:10]


def test_with_relics_off_a_seed_gives_the_map_that_it_gave_before_there_were_stories():
    dungeons = [dungeon_for_seed(ATLAS, str(seed), relics=False) for seed in range(100)]
    maps = [
        [(room.name, str(room.role), room.danger, room.prize, room.exits, room.lot) for room in dungeon.rooms]
        for dungeon in dungeons
    ]
    # The first release gives this digest for the same seeds.
    assert sha256(repr(maps).encode()).hexdigest()[:16] == "c54edddfb00658b9"
    assert not any(room.relic for dungeon in dungeons for room in dungeon.rooms)


def test_an_atlas_with_one_depth_for_stories_gives_no_token_that_cannot_be_used():
    atlas = evolve(ATLAS, story_bags=("wayside",))
    for seed in range(20):
        told = [STORIES[room.story] for room in dungeon_for_seed(atlas, str(seed)).rooms if room.story]
        assert len(told) == 3
        assert not any(story.tokens_given & ASKED_FOR for story in told)
