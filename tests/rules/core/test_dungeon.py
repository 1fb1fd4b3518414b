import pytest

from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.atlas import make_dungeon
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.known_map import RoomStatus, known_map
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.storage.shipped import art, content
from tests.bench import play_until, unsaved

DUNGEONS = [make_dungeon(content.atlas(), RandomStream(str(seed), "map").below) for seed in range(100)]


def routes(dungeon, room=0):
    here = dungeon.rooms[room]
    return [[dungeon.rooms[door], *rest] for door in here.exits for rest in routes(dungeon, door)] or [[]]


def test_every_route_is_seven_rooms_with_two_or_three_fights_and_the_boss_last():
    for route in (route for dungeon in DUNGEONS for route in routes(dungeon)):
        roles = [room.role for room in route]
        assert (len(roles), roles.index(Role.BOSS)) == (7, 6)
        assert roles.count(Role.FIGHT) in (2, 3)


def test_every_room_can_be_reached_and_every_fork_but_the_last_is_a_choice():
    for dungeon in DUNGEONS:
        assert {room.id for route in routes(dungeon) for room in route} == set(range(1, len(dungeon.rooms)))
        assert all(len(room.exits) >= 2 for room in dungeon.rooms if room.depth < 6)


def test_no_room_or_door_appears_twice_in_a_dungeon():
    for dungeon in DUNGEONS:
        assert len({room.name for room in dungeon.rooms}) == len({room.door for room in dungeon.rooms}) == 20


def test_seeds_give_different_dungeons_of_every_theme():
    assert len(set(DUNGEONS)) == len(DUNGEONS)
    assert {dungeon.theme for dungeon in DUNGEONS} == set(content.atlas().themes) == set(art.art().looks)


def test_the_dice_never_change_what_a_room_holds(ruleset_info):
    def foes(burned):
        session = unsaved(ruleset_info, "same")
        session._dice.position += burned
        play_until(session, lambda session: session.board.foes)
        return session.room, [card.name for row in session.board.foes for card in row.cards]

    assert foes(0)[1]
    assert foes(0) == foes(5)


@pytest.mark.parametrize("dungeon", DUNGEONS[:5])
def test_the_chart_shows_the_next_doors_and_the_boss_and_no_more_until_scouted(dungeon):
    def known(progress):
        return {at for at, spot in enumerate(known_map(dungeon, progress)) if spot.role or spot.signs or spot.danger}

    assert known(Progress(Stage.FORK)) == {0, 1, 2, 3, 19}
    assert known(Progress(Stage.FORK, (0, 1), 1)) == {0, 1, 2, 3, *dungeon.rooms[1].exits, 19}
    assert known(Progress(Stage.FORK, scouted=True)) == set(range(20))
    marks = [spot.mark for spot in known_map(dungeon, Progress(Stage.FORK, (0, 1), 1))]
    assert marks[:5] == [
        RoomStatus.CLEARED,
        RoomStatus.HERE,
        RoomStatus.PASSED_BY,
        RoomStatus.PASSED_BY,
        RoomStatus.AHEAD,
    ]
