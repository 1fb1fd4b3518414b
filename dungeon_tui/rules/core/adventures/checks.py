"""The problems of an adventure that no single value shows. Each mistake is reported once, without its consequences."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from attrs import define, evolve, field

from dungeon_tui.rules.core import atlas_checks
from dungeon_tui.rules.core.adventures.limits import MOST_DOORS
from dungeon_tui.rules.core.adventures.model import Adventure, Exit, WrittenRoom
from dungeon_tui.rules.core.adventures.plan_checks import plan_problems
from dungeon_tui.rules.core.adventures.routes import route_problems
from dungeon_tui.rules.core.adventures.tokens import Use, tokens_asked_for, tokens_given
from dungeon_tui.rules.core.dungeon import Role
from dungeon_tui.rules.core.errors import nearest_name, unknown_name
from dungeon_tui.rules.core.pack_checks import KeyPath, Problem
from dungeon_tui.rules.core.wording import listed

MOST_GUESSES = 40  # Finding the nearest of many names is slow, so later mistakes go without one.

_BARE = (Role.EMPTY, Role.CORRIDOR)
_FURNISHED = tuple(role for role in Role if role not in _BARE)
_NOT_CORRIDOR = (*_FURNISHED, Role.EMPTY)
# For each key that only some kinds of room can use: those kinds, and what to do about any other.
_USED_BY: dict[str, tuple[tuple[Role, ...], str]] = {
    "choices": ((Role.STORY,), "only a story has them"),
    "art": ((Role.STORY,), "only a story has a prop"),
    "foes": ((Role.FIGHT, Role.BOSS, Role.PARLEY, Role.CAMP, Role.STORY), "no fight can start there"),
    "loot": (_FURNISHED, 'say what it is, as in kind = "fight"'),
    **dict.fromkeys(("gives", "relic"), (_NOT_CORRIDOR, "the party never stops there")),
    "lit": (_BARE, "only an empty room can be free to enter"),
}
# If a key in one of these groups could not be read, the file may well have what seems to be missing.
_STORY_KEYS = {"choices", "success", "failure"}
_DOOR_KEYS = {"exits", "to", "start", "one_way"}
_TOKEN_KEYS = {"gives", *_STORY_KEYS}
_PLAN_KEYS = {"rect", "at", "water", "columns"}
_ENDING_KEYS = {"kind", "ending", *_STORY_KEYS}


def problems(adventure: Adventure, unread: Collection[KeyPath] = ()) -> Iterator[Problem]:
    """`unread` are the keys whose values could not be read, and have been reported already."""
    # A choice cannot be judged without its test and its failure, nor a place on the plan without all its numbers.
    spoilt = {key[:-1] for key in unread if key[-1] in ("test", "failure") or not _PLAN_KEYS.isdisjoint(key[-3:-1])}
    for problem in _Checker(adventure, unread).problems():
        within_unread = any(problem.key[:length] in unread for length in range(1, len(problem.key) + 1))
        if not within_unread and problem.key not in spoilt:
            yield problem


@define
class _Checker:
    adventure: Adventure
    unread: Collection[KeyPath]
    guesses: int = 0
    # What each unknown name was most likely meant to be. The routes are judged as if it had been written so.
    meant_rooms: dict[str, str] = field(factory=dict)

    def problems(self) -> Iterator[Problem]:
        rooms = self.adventure.rooms
        if not rooms:
            yield Problem(("rooms",), "there are none; write one as [rooms.hall]")
            return
        if (start := self.adventure.start) and start not in rooms:
            yield self._unknown_room(("adventure", "start"), start)
        of_unknown_kind = {
            key[1] for key in self.unread if key[2:3] in (("kind",), ("foes",)) or key[2:] == ("choices",)
        }
        for key, room in rooms.items():
            yield from self._exit_problems(key, room)
            found = [*([] if key in of_unknown_kind else _useless_keys(room)), *_story_problems(room)]
            yield from (Problem(("rooms", key, *one.key), one.text) for one in found)
        yield from _door_conflicts(self.adventure)
        yield from plan_problems(self.adventure)
        if not self._may_have_missed(_TOKEN_KEYS):
            yield from self._ungiven_tokens()
        if not self._may_have_missed(_ENDING_KEYS) and not any(room.can_end for room in rooms.values()):
            yield Problem(("rooms",), 'there is no ending; give a room kind = "boss", or an outcome ending = "victory"')
        if not self._may_have_missed(_DOOR_KEYS) and (mended := self._mended()):
            yield from route_problems(mended)

    def _may_have_missed(self, names: set[str]) -> bool:
        for key in self.unread:
            last_name = next(part for part in reversed(key) if isinstance(part, str))
            is_whole_room = key[0] == "rooms" and len(key) == 2
            if is_whole_room or last_name in names:
                return True
        return False

    def _exit_problems(self, key: str, room: WrittenRoom) -> Iterator[Problem]:
        earlier = set()
        for number, one in enumerate(room.exits, start=1):
            path = "rooms", key, "exits", number
            if one.to == key:
                yield Problem(path, "a door cannot lead to its own room")
            elif one.to in earlier:
                yield Problem(path, f"is a second door to {one.to}, and two rooms can have only one between them")
            elif one.to and one.to not in self.adventure.rooms:
                yield self._unknown_room(path, one.to, key)
            if one.to:
                earlier.add(one.to)

    def _unknown_room(self, path: KeyPath, name: str, here: str = "") -> Problem:
        """An author may well have written a room's name for its id."""
        others = {key: room for key, room in self.adventure.rooms.items() if key != here}
        if not self._can_guess():
            return Problem(path, f"unknown room {name[:40]!r}")
        by_name = {room.name.casefold().replace(" ", "-"): key for key, room in others.items()}
        meant = by_name.get(name) or nearest_name(name, others)
        if not meant:
            return Problem(path, str(unknown_name("room", name, others)))
        self.meant_rooms[name] = meant
        return Problem(path, f"unknown room {name[:40]!r}; did you mean {meant}?")

    def _ungiven_tokens(self) -> Iterator[Problem]:
        given = {use.folded: use.token for use in tokens_given(self.adventure)}
        for use in tokens_asked_for(self.adventure):
            if use.folded not in given:
                yield Problem(use.key, self._ungiven(use, given.values()))

    def _ungiven(self, use: Use, given: Iterable[str]) -> str:
        if not self._can_guess():
            return f"nothing gives the token {use.token!r}"
        return str(unknown_name("token", use.token, given, lead="nothing gives the"))

    def _can_guess(self) -> bool:
        self.guesses += 1
        return self.guesses <= MOST_GUESSES

    def _mended(self) -> Adventure | None:
        """The adventure with its doors as they were likely meant, unless there is no telling where it starts."""
        rooms = self.adventure.rooms
        start = self.meant_rooms.get(self.adventure.start, self.adventure.start)
        if (start and start not in rooms) or self.guesses > MOST_GUESSES:
            return None
        written = {(key, one.to) for key, room in rooms.items() for one in room.exits}

        def mended(one: Exit, key: str) -> Exit:
            to = self.meant_rooms.get(one.to, one.to)
            # A door to nowhere leads back to its own room, so that the others keep their places in the list.
            return evolve(one, to=to if to in rooms else key, one_way=one.one_way and (to, key) not in written)

        exits = {key: tuple(mended(one, key) for one in room.exits) for key, room in rooms.items()}
        return evolve(self.adventure, start=start, rooms={key: evolve(rooms[key], exits=exits[key]) for key in rooms})


def _useless_keys(room: WrittenRoom) -> Iterator[Problem]:
    for name, (roles, reason) in _USED_BY.items():
        if getattr(room, name) and room.role not in roles:
            yield Problem((name,), f"a room of kind {room.role} cannot use it; {reason}")


def _story_problems(room: WrittenRoom) -> Iterator[Problem]:
    if room.role is not Role.STORY:
        return
    if not room.choices:
        yield Problem(("choices",), "a story needs at least one")
    elif room.foes and not any(outcome.fight for outcome in room.outcomes):
        yield Problem(("foes",), "no outcome of this story starts a fight; give one fight = 1")
    yield from atlas_checks.choice_problems(room.choices)


def _door_conflicts(adventure: Adventure) -> Iterator[Problem]:
    written: dict[tuple[str, str], Exit] = {}
    for key, room in adventure.rooms.items():
        for number, one in enumerate(room.exits, start=1):
            if one.to == key or one.to not in adventure.rooms:
                continue
            written[key, one.to] = one
            if (other := written.get((one.to, key))) and (conflict := _conflict(one, other, key)):
                yield Problem(("rooms", key, "exits", number), f"{conflict}; write the door on one side only")
    doors = Counter(end for pair in dict.fromkeys(tuple(sorted(pair)) for pair in written) for end in pair)
    for key, count in doors.items():
        if count > MOST_DOORS:
            yield Problem(("rooms", key, "exits"), f"the room has {count} doors in all, and the limit is {MOST_DOORS}")


def _conflict(one: Exit, other: Exit, key: str) -> str:
    """`one` leads from the room `key`, and `other` is the same door as the room beyond describes it."""
    if other.one_way:
        return f"the door from {one.to} is one_way, so none can lead back"
    if one.one_way:
        return f"it is one_way, but {one.to} has a door back to {key}"
    needs, other_needs = ({token.casefold() for token in side.tokens_needed} for side in (one, other))
    if needs and other_needs and needs != other_needs:
        return f"it needs {listed(one.tokens_needed)} here, and {listed(other.tokens_needed)} from {one.to}"
    if one.at and other.at and one.at != other.at:
        return f"it is at {list(one.at)} here, and at {list(other.at)} from {one.to}"
    if one.kind != other.kind and "door" not in (one.kind, other.kind):
        return f"its kind is {one.kind} here, and {other.kind} from {one.to}"
    return ""
