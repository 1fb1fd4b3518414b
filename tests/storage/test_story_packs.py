"""Stories in a pack: adding one, changing one, and each mistake that `check` knows."""

import re

import pytest

from dungeon_tui.cli.check import check
from dungeon_tui.random_stream import dungeon_for_seed
from tests.storage.packing import faults, stocked, written

PLAIN = {"label": "Look", "success": {"text": "You look.", "scout": True}}


def story(*choices, **keys):
    return {"name": "The Jar", "text": "A jar.", "door": "The jar's door", "choices": [PLAIN, *choices]} | keys


def pack(**stories):
    return {"dungeon": {"stories": stories}}


def second(**keys):
    return story({"label": "Open it", "success": {}} | keys)


@pytest.mark.parametrize(
    ("jar", "fault"),
    [
        (second(test="wits"), ".choices[2]: has a test, so it needs a failure"),
        (second(failure={}), ".choices[2]: has a failure, so it needs a test: body, wits or charm"),
        (
            second(success={"boss": "slowed"}),
            ".choices[2].success: changes the boss, so it needs gives: the token that does it",
        ),
        (
            second(needs="the bone kye"),
            ".choices[2].needs: no other story gives the token 'the bone kye'; did you mean the bone key?",
        ),
        (
            second(test="body", failure={"takes": ["a dog"]}),
            ".choices[2].failure.takes: no other story gives the token 'a dog'; did you mean the dog?",
        ),
        (second(label="Look"), ".choices[2].label: is the same as an earlier choice's"),
        (
            story(choices=[PLAIN | {"needs": "The Dog"}]),
            ".choices: every one needs a token, so a party with none could not go on",
        ),
        (story(door=""), ": needs a door"),
        (story(door="The red door"), ".door: is the door of The Powder Store already"),
        (story(door="The orchard gate"), ".door: is the door of The Pear Tree already"),
        (story(role="fight"), ".role: can only be story; a room of another role belongs in a theme's places"),
        (story(kin="beest"), ".kin: unknown kin 'beest'; did you mean beast?"),
        (story(art="mirrror"), ".art: unknown sprite 'mirrror'; did you mean mirror?"),
    ],
)
def test_a_mistake_in_a_story_is_named_once(jar, fault):
    assert faults(pack(jar=jar)) == [f"dungeon.stories.jar{fault}"]


def test_all_of_a_story_s_mistakes_come_in_one_pass():
    jar = second(test="wits", needs="the bone kye", success={"boss": "slowed"}) | {"door": "", "kin": "x", "art": "x"}
    assert len(faults(pack(jar=jar))) == 6


def test_a_story_cannot_ask_for_a_token_that_only_it_gives():
    (fault,) = faults(pack(jar=second(needs="the lid", success={"gives": ["the lid"]})))
    assert "no other story gives the token 'the lid'" in fault


def test_a_changed_door_is_blamed_and_not_the_story_that_had_it_first():
    assert faults(pack(egg={"door": "The orchard gate"})) == [
        "dungeon.stories.egg.door: is the door of The Pear Tree already"
    ]


def test_a_bag_or_a_theme_cannot_hold_a_story():
    bag = [{"role": "story"}, {"role": "camp"}, {"role": "camp"}]
    assert faults({"dungeon": {"bags": {"lull": bag}}}) == [
        "dungeon.bags.lull: cannot hold a story; name the bag in story_bags instead"
    ]
    place = {"role": "story", "name": "The Jar", "text": "A jar.", "door": "The jar's door"}
    (fault,) = faults({"dungeon": {"themes": {"mine": {"places": [place]}}}})
    assert fault.endswith("The Jar cannot be a story, as stories belong to no theme; write it under [dungeon.stories]")


def test_a_theme_written_before_there_were_stories_may_have_a_story_s_door():
    place = {"role": "camp", "name": "The Orchard", "text": "Trees.", "door": "The orchard gate"}
    assert faults({"dungeon": {"themes": {"mine": {"places": [place]}}}}) == []


def test_a_pack_changes_only_the_keys_that_it_gives():
    before = stocked({}).atlas.stories["egg"]
    after = stocked(pack(egg={"text": "An egg.", "more_choices": [PLAIN]})).atlas.stories["egg"]
    assert (after.text, after.door, after.choices[:-1]) == ("An egg.", before.door, before.choices)


def test_check_gives_a_seed_that_holds_a_new_opener_and_its_sequel(capsys):
    opener = second(success={"gives": ["The Lid"]})
    sequel = second(needs="the lid") | {"door": "The other jar's door"}
    stories = pack(opener=opener, sequel=sequel)
    assert check(written(stories)) == 0
    seed = re.search(r"sequel is in \d+ of 300 dungeons, such as --seed (\d+)", capsys.readouterr().out)[1]
    told = [room.story for room in dungeon_for_seed(stocked(stories).atlas, seed).rooms]
    assert told.index("opener") < told.index("sequel")
