"""Walking an adventure: loops, locks, hidden doors, corridors and endings."""

import random

import pytest
from attrs import evolve

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.adventures.model import Adventure, Exit, WrittenRoom, dungeon_of
from dungeon_tui.rules.core.crawl import Crawl
from dungeon_tui.rules.core.known_map import known_doors, known_map
from dungeon_tui.rules.core.steps import Choice, Ending
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.storage.shipped import content
from tests.bench import CRAWLER, FIVE_MINUTE


def room(*exits, **more):
    return WrittenRoom(exits=tuple(Exit(to=one) if isinstance(one, str) else one for one in exits), **more)


def story(*exits, **outcome):
    return room(*exits, choices=(StoryChoice(label="Do it", success=StoryOutcome(**outcome)),))


class Walker:
    def __init__(self, rooms, ruleset_info=FIVE_MINUTE, seed="a"):
        adventure = Adventure(title="A test", victory="Well done.", defeat="Oh dear.", rooms=rooms)
        dungeon = dungeon_of(adventure, ruleset_info.id, RandomStream(seed, "map").below)
        self.crawl = Crawl(ruleset_info.ruleset(), content.book(ruleset_info), dungeon)
        self.game = self.crawl.start(self.crawl.ruleset.house_type(), quick=True)
        self.dice = RandomStream(seed, "dice")

    @property
    def pending(self):
        return self.crawl.pending(self.game)

    @property
    def doors(self):
        """Why each door is barred, by the room behind it."""
        return {one.action.room.key: one.barred for one in self.pending.options if isinstance(one.action, Door)}

    @property
    def mapped(self):
        return {one.id for one in known_map(self.crawl.dungeon, self.game.progress, self.game.state.carried)}

    def do(self, action):
        self.game, _ = self.crawl.advance(self.game, action, self.dice.roll)

    def take(self, *names):
        """Each is a room to go to, or an option's key."""
        for name in names:
            self.do(
                next(one for one in self.pending.legal if name == (one.room.key if isinstance(one, Door) else one.key))
            )
        return self


BOSS = room(kind="boss")


def test_a_door_written_on_one_side_goes_both_ways_and_every_known_door_is_offered_nearest_first():
    rooms = {"hall": room("east", "west"), "east": room(), "west": room("end"), "attic": room("east"), "end": BOSS}
    assert list(Walker(rooms).take("east").doors) == ["attic", "west"]


def test_a_one_way_door_leaves_the_rooms_behind_out_of_reach():
    rooms = {"hall": room(Exit(to="pit", one_way=True), "west"), "pit": room("end"), "west": room(), "end": BOSS}
    assert list(Walker(rooms).take("pit").doors) == ["end"]


def test_corridors_and_rooms_already_seen_cost_no_light():
    rooms = {
        "hall": room("a", "b"),
        "a": room("east", kind="corridor"),
        "b": room("west", "lamp", kind="corridor"),
        "east": room(),
        "west": room("end"),
        "lamp": room(lit=True),
        "end": BOSS,
    }
    walker = Walker(rooms, CRAWLER)
    before = max(walker.game.state.torches)
    walker.take("east", "lamp", "west")
    assert max(walker.game.state.torches) == before - 2


def test_a_locked_door_opens_with_its_token_and_stays_open_without_it():
    rooms = {
        "hall": room(Exit(to="vault", needs="Iron Key"), "loft", "end"),
        "loft": room(gives=("iron key",)),
        "vault": story("closet", takes=("iron key",)),
        "closet": room(),
        "end": BOSS,
    }
    walker = Walker(rooms)
    assert walker.doors == {"loft": "", "end": "", "vault": "needs Iron Key"}
    assert walker.take("loft", "vault", "story 0").doors == {"closet": "", "end": ""}


def test_a_hidden_door_is_nowhere_to_be_seen_until_its_room_is_searched():
    rooms = {"hall": room("den", "end"), "den": room(Exit(to="nook", hidden=True)), "nook": room(), "end": BOSS}
    walker = Walker(rooms).take("search", "den")
    assert (list(walker.doors), walker.mapped) == (["end"], {"hall", "den", "end"})
    assert len(known_doors(walker.crawl.dungeon, walker.game.progress, walker.game.state.carried)) == 2
    assert list(walker.take("search").doors) == ["nook", "end"]
    assert not [action for action in walker.pending.actions if action.key.startswith("search")]


def test_running_away_leads_to_the_room_that_the_door_is_in():
    rooms = {"hall": room("east", "den"), "east": room(), "den": room("end", kind="fight"), "end": BOSS}
    walker = Walker(rooms).take("east", "den")
    while walker.game.state.round:
        walker.do(next(action for action in walker.pending.legal if action.verb in ("flee", "cloud-of-smoke")))
    assert walker.crawl.room(walker.game).key == "hall"


def test_enter_does_not_lead_straight_back_into_a_room_that_was_fled():
    walker = Walker({"hall": room("den", "end"), "den": room(kind="fight"), "end": BOSS})
    assert walker.pending.default.room.key == "den"
    walker.game = evolve(walker.game, progress=evolve(walker.game.progress, fled=(1,)))
    assert walker.pending.default.room.key == "end"


@pytest.mark.parametrize(
    ("ending", "expected"),
    [("victory", Ending(True, text="So. Well done.")), ("defeat", Ending(False, "their own choice", "So. Oh dear."))],
)
def test_a_choice_can_end_the_crawl(ending, expected):
    assert (
        Walker({"hall": room("end"), "end": story(text="So.", ending=ending)}).take("end", "story 0").pending
        == expected
    )


def test_a_party_that_can_reach_no_ending_is_told_so_at_once():
    rooms = {
        "hall": room("loft", "shop", "cupboard", Exit(to="end", needs="key")),
        "loft": room(gives=("key",)),
        "shop": story(takes=("key",)),
        "cupboard": room(),
        "end": BOSS,
    }
    assert isinstance(Walker(rooms).take("shop", "story 0").pending, Choice)
    assert Walker(rooms).take("loft", "shop", "story 0").pending.cause == "a dead end"


def test_a_first_room_with_something_in_it_lies_behind_the_first_door():
    assert Walker({"den": room("end", kind="fight"), "end": BOSS}).doors == {"den": ""}


def tangle(chance):
    """A dozen rooms, each joined to earlier ones by doors of every sort."""
    rooms = {"0": room()}
    for number in range(1, 12):
        doors = [
            Exit(
                to=str(number),
                hidden=chance.random() < 0.3,
                one_way=chance.random() < 0.2,
                needs=chance.choice(["", "", "k"]),
            )
            for _ in range(2)
        ]
        for door, earlier in zip(doors, chance.sample(list(rooms), min(2, len(rooms))), strict=False):
            rooms[earlier] = evolve(rooms[earlier], exits=(*rooms[earlier].exits, door))
        kind = chance.choice(["empty", "empty", "corridor", "corridor", "cache"]) if number < 11 else "story"
        gives = ("k",) if kind != "corridor" and chance.random() < 0.3 else ()
        rooms[str(number)] = story(ending="victory") if kind == "story" else room(kind=kind, gives=gives)
    return rooms


def test_enter_alone_and_the_bot_reach_an_ending_in_any_tangle(shipped_ruleset_info):
    won = set()
    for seed in range(25):
        for by_bot in (False, True):
            walker = Walker(tangle(random.Random(seed)), shipped_ruleset_info)
            for _ in range(80):
                if isinstance(asked := walker.pending, Ending):
                    break
                walker.do(
                    shipped_ruleset_info.bot().choose(walker.crawl, walker.game, asked) if by_bot else asked.default
                )
            won.add(walker.pending.won)
    assert won == {True, False}
