"""Moving from room to room, and a dungeon that the table holds."""

import re
from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.play.common.typed_faces import are_faces
from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.dungeon import choosing, moving, named_rooms, telling, tokens, views, ways
from dungeon_tui.play.table.dungeon.on_offer import offers
from dungeon_tui.play.table.dungeon.position import Position, position_of
from dungeon_tui.play.table.dungeon.room_names import BACK, find_room
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword
from dungeon_tui.play.table.keywords.party_moves import party_move
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import match, normalised, quoted, split, unquoted
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.errors import RefusedError

LONGEST_ROOM_NAME = 60
_ROOM = party_move("room", "enter the next, which you may name")


def _has_dungeon(snapshot: TableSnapshot) -> bool:
    return bool(snapshot.scene.expeditions)


def _needs_quotes(name: str) -> str:
    return f"a name that has a colon goes in quotes: {quoted(name[:LONGEST_ROOM_NAME])}"


def _phrase(given: Arguments) -> str:
    """The words as they were typed, less any faces. Splitting a line drops the space after a comma."""
    faces = split(given.text).faces
    if given.words and faces.strip() and not are_faces(faces):
        raise RefusedError(f"only faces can follow a colon; {_needs_quotes(given.text)}")
    return re.sub(r",(?=[^\s0-9])", ", ", " ".join(given.words)).strip()


def _next_room(snapshot: TableSnapshot, given: Arguments) -> Command:
    assert _ROOM.read
    return _ROOM.read(snapshot, evolve(given, words=()))


def _room(snapshot: TableSnapshot, given: Arguments) -> Command:
    name = _phrase(given)
    if len(name) > LONGEST_ROOM_NAME:
        raise RefusedError(f"a room's name has at most {LONGEST_ROOM_NAME} characters")
    if name and not any(map(str.isalpha, name)):
        raise RefusedError("a room's name needs a letter; faces follow a colon")
    if normalised(name) == BACK:
        raise RefusedError("go back returns to the room before; choose another name")
    if _has_dungeon(snapshot):
        return moving.make_up(Position(snapshot), name)
    return named_rooms.named(snapshot, _next_room(snapshot, given), name)


def _go(snapshot: TableSnapshot, given: Arguments) -> Command:
    mapped = Position(snapshot).rooms.values() if _has_dungeon(snapshot) else ()
    names = *snapshot.scene.named_rooms, *(room.name for room in mapped)
    if split(given.text).faces and normalised(given.text) in map(normalised, names):  # It may end like faces.
        raise RefusedError(_needs_quotes(given.text))
    if _has_dungeon(snapshot):
        return moving.go(Position(snapshot), _phrase(given))
    return named_rooms.go_back(snapshot, _next_room(snapshot, given), _phrase(given))


def _complete_room(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    """The exits come first."""
    if words or not _has_dungeon(snapshot):
        return [] if words else list(map(quoted, snapshot.scene.named_rooms))
    position = Position(snapshot)
    near = [way.end for way in ways.exits(position, position.room)]
    further = (room for room in position.rooms.values() if ways.is_a_stop(position, room) and room is not position.room)
    return [quoted(room.map_id) for room in (*near, *further)]


def _complete_go(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    rooms = _complete_room(snapshot, words, begun)
    if not _has_dungeon(snapshot):
        return rooms
    position = Position(snapshot)
    near = [way.end for way in ways.exits(position, position.room)]
    known = {quoted(room.map_id) for room in (*near, *filter(position.has_seen, position.rooms.values()))}
    return [room for room in rooms if room in known]


def _look(table: Table, given: Arguments) -> Reply:
    position = position_of(table.snapshot)
    room = find_room(position, unquoted(given.text))[0] if given.text else None
    return Reply(tuple(telling.look_lines(position, views.room_view(position, room))))


def _map(table: Table, given: Arguments) -> Reply:
    if given.text:
        raise RefusedError("map takes nothing after it; look ROOM shows one room")
    return Reply(tuple(telling.map_lines(views.whole_map(position_of(table.snapshot)))), is_map=True)


def _complete_choose(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    numbered = {str(number): one for number, one in enumerate(offers(position_of(snapshot)), start=1)}
    if not words or words[0] not in numbered:
        return [] if words else list(numbered)
    offer = numbered[words[0]]
    if len(words) == 1:
        return list(map(quoted, offer.heroes))
    who = match("hero", words[1], offer.heroes)
    return [quoted(one.how) for one in offer.takings if one.who == who and one.how and len(words) == 2]


def _complete_token(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    carried = snapshot.state.carried
    lacked = (name for name in tokens.known_tokens(position_of(snapshot).dungeon) if not carried.has_token(name))
    return [] if words else [*(f"+{name}" for name in lacked), *(f"-{token.name}" for token in carried.tokens)]


def _dungeons(snapshot: TableSnapshot) -> Iterator[str]:
    present = position_of(snapshot).held if _has_dungeon(snapshot) or not snapshot.dungeons else None
    for number, held in enumerate(snapshot.dungeons, start=1):
        yield f"{number}. {held.dungeon.byline}, seed {held.seed}{': the party is here' if held is present else ''}"


def _to_dungeon(snapshot: TableSnapshot, given: Arguments) -> Command:
    typed, names = _phrase(given), [held.dungeon.name for held in snapshot.dungeons]
    if not names:
        position_of(snapshot)  # This refuses the line.
    if typed.isdecimal() and not 0 < int(typed) <= len(names):
        raise RefusedError(f"there is no dungeon {typed[:20]}; dungeon alone lists them")
    index = int(typed) - 1 if typed.isdecimal() else names.index(match("dungeon", typed, names))
    if _has_dungeon(snapshot) and snapshot.scene.expeditions[-1].dungeon == index:
        raise RefusedError(f"the party is in {names[index]} already")
    return moving.set_out(snapshot, index)


KEYWORDS = (
    evolve(_ROOM, usage="room [NAME]", read=_room),
    Keyword(
        "go ROOM",
        "by name, door, exit's number, or back",
        read=_go,
        complete=_complete_go,
        applies=lambda snapshot: _has_dungeon(snapshot) or bool(snapshot.scene.named_rooms),
    ),
    Keyword(
        "look [ROOM]",
        "its text, secret, exits, foes and offers",
        answer=_look,
        complete=_complete_room,
        applies=_has_dungeon,
    ),
    Keyword("map", "every room, and what the party has seen", answer=_map, applies=_has_dungeon),
    Keyword(
        "choose N [WHO]",
        "take up one of the room's offers",
        read=lambda snapshot, given: choosing.choose(position_of(snapshot), list(given.words)),
        complete=_complete_choose,
        applies=_has_dungeon,
    ),
    Keyword(
        "token [+TEXT or -TEXT]",
        "give or take a key or clue, or list them",
        read=lambda snapshot, given: tokens.change(position_of(snapshot), given.text),
        answer=lambda table, given: Reply((telling.tokens_line(table.snapshot),)),
        complete=_complete_token,
        applies=_has_dungeon,
        free_text=True,
    ),
    Keyword(
        "dungeon [N]",
        "go to another dungeon, or list them",
        read=_to_dungeon,
        answer=lambda table, given: Reply(tuple(_dungeons(table.snapshot))),
        complete=lambda snapshot, words, begun: [] if words else map(str, range(1, len(snapshot.dungeons) + 1)),
        applies=lambda snapshot: len(snapshot.dungeons) > 1,
    ),
)
