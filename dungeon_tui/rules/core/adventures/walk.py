"""Walking an adventure on paper, for the checks of its routes."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dungeon_tui.rules.core.adventures.model import Adventure, dungeon_of
from dungeon_tui.rules.core.dungeon import ENTRANCE, Dungeon, Role, Room
from dungeon_tui.rules.core.exploring import tokens_to_enter

# A trial walks the whole adventure. With a limit on their number, the time to check one grows in step with its size.
MOST_TRIALS = 100


class Means(NamedTuple):
    """How a room was first entered, or a token first got: from which room, and with which tokens."""

    room: int
    tokens: tuple[str, ...] = ()


def layout_of(adventure: Adventure) -> Dungeon:
    """Its rooms and doors, which are the same under every ruleset and seed."""
    return dungeon_of(adventure, "", lambda limit: 0)


def ends_at_once(room: Room) -> bool:
    """Whether nobody ever leaves it by its doors."""
    outcomes = [outcome for choice in room.choices for outcome in choice.outcomes]
    return room.role is Role.BOSS or (bool(outcomes) and all(outcome.ending for outcome in outcomes))


def yields(room: Room) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each token that a party can walk away with, and any that it needs for that. Both are in lower case."""
    if ends_at_once(room):
        return
    yield from ((token.casefold(), ()) for token in room.gives)
    for choice in room.choices:
        needs = (choice.needs.casefold(),) if choice.needs else ()
        for outcome in choice.outcomes:
            if not outcome.ending:
                yield from ((token.casefold(), needs) for token in outcome.gives)


def entries_of(dungeon: Dungeon, *, through_locks: bool) -> list[list[int]]:
    """For each room, those from which a party can step into it."""
    entries: list[list[int]] = [[] for _ in dungeon.rooms]
    for room in dungeon.rooms:
        for beyond in () if ends_at_once(room) else room.exits:
            door = dungeon.passage(room.id, beyond)
            if through_locks or not ((door and door.needs) or tokens_to_enter(dungeon.rooms[beyond])):
                entries[beyond].append(room.id)
    return entries


def rooms_leading_to(goals: Iterable[int], entries: list[list[int]]) -> set[int]:
    found = set(goals)
    queue = list(found)
    for here in queue:
        new = [room for room in entries[here] if room not in found]
        found.update(new)
        queue += new
    return found


class Walk:
    """A lucky party's way through a dungeon. Unlike `exploring.prospects`, it records how it came by everything."""

    def __init__(self, dungeon: Dungeon, tokens: Iterable[str] = (), *, avoiding: int | None = None) -> None:
        self.dungeon = dungeon
        self.rooms: dict[int, Means | None] = {ENTRANCE: None}
        self.tokens: dict[str, Means | None] = dict.fromkeys(tokens)
        self.waiting: dict[str, dict[int, None]] = {}  # by token, the rooms that have a use for it
        self.late: dict[tuple[int, str], None] = {}  # the stories that it entered without a token that they can use
        self._avoiding = avoiding
        self._queue, self._stories = deque([ENTRANCE]), deque[int]()
        self._go_on()

    def grant(self, token: str) -> None:
        self._gain(token, None)
        self._go_on()

    def support(self, rooms: Iterable[int], tokens: Iterable[str] = ()) -> tuple[set[int], set[str]]:
        """All the rooms and tokens that it used to come by these."""
        used_rooms: set[int] = set()
        used_tokens: set[str] = set()
        left = [*map(Means, rooms), Means(ENTRANCE, tuple(tokens))]
        while left:
            room, needs = left.pop()
            earlier = [self.tokens[token] for token in needs if token not in used_tokens]
            if room not in used_rooms:
                earlier.append(self.rooms[room])
            used_rooms.add(room)
            used_tokens.update(needs)
            left += filter(None, earlier)
        return used_rooms, used_tokens

    def _go_on(self) -> None:
        """A story that can use a token is left until last, when the party is likeliest to have it."""
        while self._queue or self._stories:
            room = self.dungeon.rooms[(self._queue or self._stories).popleft()]
            for choice in room.choices:
                if choice.needs and not self._has([choice.needs.casefold()], room):
                    self.late[room.id, choice.needs.casefold()] = None
            for token, needs in yields(room):
                if self._has(needs, room):
                    self._gain(token, Means(room.id, needs))
            if not ends_at_once(room):
                self._try_doors(room)

    def _try_doors(self, room: Room) -> None:
        for beyond in room.exits:
            door = self.dungeon.passage(room.id, beyond)
            needs = tuple(map(str.casefold, door.needs)) if door else ()
            if not self._has(needs, room) or beyond in self.rooms or beyond == self._avoiding:
                continue
            to_enter = [token.casefold() for token in tokens_to_enter(self.dungeon.rooms[beyond])]
            held = [token for token in to_enter if token in self.tokens]
            if held or self._has(to_enter, room):
                self.rooms[beyond] = Means(room.id, (*needs, *held[:1]))
                can_use_a_token = any(choice.needs for choice in self.dungeon.rooms[beyond].choices)
                (self._stories if can_use_a_token else self._queue).append(beyond)

    def _has(self, tokens: Iterable[str], room: Room) -> bool:
        lacking = [token for token in tokens if token not in self.tokens]
        for token in lacking:
            self.waiting.setdefault(token, {})[room.id] = None
        return not lacking

    def _gain(self, token: str, means: Means | None) -> None:
        if token not in self.tokens:
            self.tokens[token] = means
            self._queue += self.waiting.pop(token, ())
