"""Stocking an imported map, and the bot's way through one."""

from collections import Counter
from itertools import pairwise

import pytest

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.adventures import checks
from dungeon_tui.rules.core.adventures.model import Exit
from dungeon_tui.rules.core.adventures.warnings import warnings
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.known_map import known_map
from dungeon_tui.rules.core.sites.stocking import stocked
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.storage.adventures.loading import load_adventure
from dungeon_tui.storage.adventures.one_page import read_export
from dungeon_tui.storage.adventures.writing import adventure_text
from dungeon_tui.storage.packs.content_set import SHIPPED
from dungeon_tui.storage.shipped import content
from tests.bench import FIVE_MINUTE, SHIPPED_RULESETS
from tests.benchmarks.imports import enter_only, play
from tests.exports import WAY_IN, door, export, generated_export, note, rect, small_export, written
from tests.rules.core.test_exploring import Walker, room

HALL, KEY_ROOM, CLOSET, ENDING = (-1, 1, 3, 3), (-1, 8, 5, 3), (-4, 8, 2, 2), (3, 1, 3, 6)


@pytest.fixture
def stock(tmp_path):
    def stock(data, seed="a"):
        return stocked(read_export(written(tmp_path, data)), content.atlas(), RandomStream(seed, "stock").below)

    return stock


def at(adventure, place):
    return next(one for one in adventure.rooms.values() if one.rect == place)


def locks(adventure):
    return {one.at: one.tokens_needed for each in adventure.rooms.values() for one in each.exits if one.needs}


def can_win(adventure, avoiding=()):
    """Whether the boss can be reached without a search, and without entering some rooms."""
    reached = {adventure.first_room}
    while True:
        inside = [adventure.rooms[key] for key in reached]
        tokens = {token for one in inside for token in one.gives}
        doors = [door for one in inside for door in one.exits if not door.hidden and tokens >= set(door.tokens_needed)]
        if not (new := {door.to for door in doors} - reached - set(avoiding)):
            return any(one.role is Role.BOSS for one in inside)
        reached |= new


def test_the_title_the_story_and_the_plan_make_the_adventure(stock):
    adventure = stock(small_export() | {"title": "Library of the Rat King", "story": "The Rat King left it to ghosts."})
    assert (adventure.look, adventure.intro) == ("vault", "The Rat King left it to ghosts.")
    assert (at(adventure, ENDING).role, at(adventure, ENDING).kin) == (Role.BOSS, "undead")
    hall = at(adventure, HALL)
    assert (hall.number, hall.role, hall.feature) == ("2", Role.FIGHT, "water")
    assert hall.text.startswith("A tin gate with a keyhole in the east wall.")
    assert "The north portcullis" in [one.door for one in at(adventure, KEY_ROOM).exits]
    assert "The south portcullis" in [one.door for one in at(adventure, ENDING).exits]
    assert [one.hidden for one in at(adventure, CLOSET).exits] == [True]


def test_the_key_opens_the_gate_and_the_portcullis_that_leads_round_it(stock):
    adventure = stock(small_export())
    assert locks(adventure) == {(2, 2): ("the brass key",), (3, 7): ("the brass key",)}
    assert at(adventure, KEY_ROOM).gives == ("the brass key",)


def with_key_at(x, y):
    data = small_export(key="A wet hat.")
    data["notes"].append(note("A brass key on a nail.", 3, x, y))
    return data


@pytest.mark.parametrize(
    "data",
    [
        small_export(gate="A tin gate with two keyholes in the east wall."),
        small_export(gate="A tin gate with countless keyholes in the east wall."),
        small_export(gate="A tin gate with a keyhole in the west wall."),
        small_export(gate="A tin gate with a keyhole to the north."),
        small_export(key="A stuffed monkey."),
        small_export(key="A box with a keyhole, and a key."),
        with_key_at(-3.5, 8.5),
        with_key_at(4, 4),
    ],
    ids=["too few", "no number", "no door", "way in", "no key", "two locks", "secret key", "key behind it"],
)
def test_in_any_doubt_nothing_is_locked(stock, data):
    adventure = stock(data)
    assert not locks(adventure)
    assert not any(one.gives for one in adventure.rooms.values())
    assert "Nobody has thought to lock it." in at(adventure, HALL).text


def test_what_a_note_hides_is_told_only_by_a_search(stock):
    found = "A brass key hidden in a boot."
    key_room = at(stock(small_export(key=found)), KEY_ROOM)
    assert "key" not in f"{key_room.name} {key_room.text} {key_room.hint} {[one.label for one in key_room.choices]}"
    assert found in key_room.secret
    assert key_room.gives == ("the brass key",)
    assert key_room.choices
    assert all(found in outcome.text for choice in key_room.choices for outcome in choice.outcomes)


def test_what_a_thing_does_when_tried_is_the_game_masters_secret(stock):
    altar = at(stock(small_export(key="A mossy altar, sneezes when knelt at.")), KEY_ROOM)
    assert altar.text.startswith("A mossy altar.")
    assert "sneezes" not in altar.text
    assert "sneezes" in altar.secret


def test_a_traders_note_draws_the_pedlar(stock):
    data = generated_export(1, 30)
    assert any("for sale" in one["text"] for one in data["notes"])
    for seed in "abc":
        assert [one.role for one in stock(data, seed).rooms.values() if "for sale" in one.text] == [Role.PEDLAR]


def test_a_seed_always_stocks_alike_and_another_keeps_the_ids(stock):
    data = generated_export(2, 20)
    first, again, other = (stock(data, seed) for seed in "aab")
    assert first == again
    assert [one.role for one in first.rooms.values()] != [one.role for one in other.rooms.values()]
    assert list(first.rooms) == list(other.rooms)


@pytest.mark.parametrize("size", [6, 9, 14, 25, 45, 70])
def test_any_size_holds_one_crawl_and_can_be_won(stock, size):
    for seed in range(4):
        data = generated_export(seed, size)
        adventure = stock(data, str(seed))
        rooms = adventure.rooms
        roles = Counter(one.role for one in rooms.values())
        assert [*checks.problems(adventure), *warnings(adventure)] == []
        assert roles[Role.BOSS] == 1
        assert 2 <= roles[Role.FIGHT] <= 5
        assert len(rooms) - roles[Role.EMPTY] - roles[Role.CORRIDOR] <= 12
        assert (1 if size < 14 else 3) <= sum(bool(one.relic) for one in rooms.values()) <= 4
        assert all(one.lit for one in rooms.values() if one.role is Role.EMPTY)
        assert len({one.name for one in rooms.values()}) == len(rooms)
        assert {one.at for each in rooms.values() for one in each.exits} == {(d["x"], d["y"]) for d in data["doors"]}
        keys = sum("tin key" in one["text"] for one in data["notes"])
        assert {len(set(needs)) for needs in locks(adventure).values()} == {keys}
        assert can_win(adventure, [key for key, one in rooms.items() if one.loot])
        assert not can_win(adventure, [key for key, one in rooms.items() if one.role is Role.FIGHT])
        assert not can_win(adventure, [next(key for key, one in rooms.items() if one.gives)])


def test_one_room_is_enough_and_so_is_a_room_beyond_the_boss(stock):
    rects, doors = [rect(0, 1, 2, 2, ending=True), rect(0, 4, 2, 2)], [door(0, 0, "south", WAY_IN), door(0, 3, "south")]
    for data in (export(rects[:1], doors[:1]), export(rects, doors, [note("A tin trunk.", 1, 0.5, 4.5)])):
        adventure = stock(data)
        assert can_win(adventure)
        assert not list(checks.problems(adventure))


def test_a_stocked_map_can_be_written_as_a_file_and_read_back(stock, tmp_path):
    adventure = stock(generated_export(3, 20))
    path = tmp_path / "mine.toml"
    path.write_text(adventure_text(adventure, {}), encoding="utf-8")
    loaded = load_adventure(str(path), SHIPPED)
    assert loaded.faults == []
    assert loaded.sound == adventure


def test_a_large_plan_is_revealed_a_little_at_a_time(tmp_path):
    site = read_export(written(tmp_path, generated_export(5, 70)))
    seen = [0]

    def watching(crawl, game, choice):
        shapes = [one.rect for one in known_map(crawl.dungeon, game.progress, game.state.carried) if one.rect]
        if not game.progress.scouted and (cells := sum(width * height for *_, width, height in shapes)) > seen[-1]:
            seen.append(cells)
        return FIVE_MINUTE.bot().choose(crawl, game, choice)

    play(site, FIVE_MINUTE, "a", watching)
    steps = [after - before for before, after in pairwise(seen)]
    assert len(steps) > 5
    assert max(steps) < sum(area.size for area in site.areas) / 4


@pytest.mark.parametrize("ruleset_info", SHIPPED_RULESETS, ids=lambda info: info.id)
def test_the_bot_and_enter_alone_both_come_to_an_end(tmp_path, ruleset_info):
    for size in (6, 40):
        site = read_export(written(tmp_path, generated_export(size, size)))
        for choose in (ruleset_info.bot().choose, enter_only):
            run = play(site, ruleset_info, "a", choose)
            assert run.cause != "a dead end"
            assert run.decisions < 300


def bots_door(rooms):
    walker = Walker(rooms)
    action = FIVE_MINUTE.bot().choose(walker.crawl, walker.game, walker.pending)
    assert isinstance(action, Door)
    return action.room.key


BOSS = room(kind="boss")


@pytest.mark.parametrize(
    ("other", "wanted"),
    [
        (room(lit=True), "other"),
        (room(), "boss"),
        (room(kind="cache", relic=True), "other"),
        (room(kind="camp"), "other"),
        (room(kind="fight", danger=3), "boss"),
    ],
    ids=["lit", "unlit", "relic", "camp", "fight"],
)
def test_the_bot_faces_the_boss_when_nothing_else_is_worth_its_price(other, wanted):
    assert bots_door({"hall": room("boss", "other"), "boss": BOSS, "other": other}) == wanted


def test_a_door_may_need_several_tokens_and_have_a_name_on_each_side():
    walker = Walker(
        {
            "hall": room(Exit(to="boss", needs=("sun", "moon")), "east", Exit(to="west", door="Down")),
            "east": room(Exit(to="west", door="Left"), gives=("sun",)),
            "west": room(Exit(to="east", door="Right"), gives=("moon",)),
            "boss": BOSS,
        }
    )

    def doors():
        book, state = walker.crawl.book, walker.game.state
        actions = [one for one in walker.pending.actions if isinstance(one, Door)]
        return {one.caption(book, state).label: (one, one.objection(book, state)) for one in actions}

    assert doors()["boss"][1] == "needs sun and moon"
    walker.game, _ = walker.crawl.advance(walker.game, doors()["Down"][0], walker.dice.roll)
    assert doors()["boss"][1] == "needs sun"
    walker.game, _ = walker.crawl.advance(walker.game, doors()["Right"][0], walker.dice.roll)
    assert not doors()["boss"][1]
