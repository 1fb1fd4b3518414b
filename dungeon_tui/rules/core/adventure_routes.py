"""Whether a party can come to every room, token and ending of an adventure, if all goes its way."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from dungeon_tui.rules.core.adventure import Adventure, dungeon_of
from dungeon_tui.rules.core.adventure_tokens import Use, tokens_given, tokens_needed
from dungeon_tui.rules.core.dungeon import ENTRANCE, Dungeon, Role, Room
from dungeon_tui.rules.core.pack_checks import Problem
from dungeon_tui.rules.core.wording import listed, some_of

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
            if self._has(needs, room) and beyond not in self.rooms and beyond != self._avoiding:
                self.rooms[beyond] = Means(room.id, needs)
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


def route_problems(adventure: Adventure) -> Iterator[Problem]:
    dungeon = layout_of(adventure)
    needed = list(tokens_needed(adventure))
    every_token = {use.folded for use in needed}
    reachable = Walk(dungeon, every_token).rooms
    yield from _cut_off(adventure, dungeon, set(reachable))
    givers: dict[str, list[Means]] = {}
    for room in reachable:
        for token, needs in yields(dungeon.rooms[room]):
            givers.setdefault(token, []).append(Means(room, needs))
    yield from _given_too_late(adventure, needed, givers, {dungeon.rooms[room].key for room in reachable})
    # A token that no room within reach gives has been reported by now, and so it stops nobody.
    granted = every_token - givers.keys()
    walk = Walk(dungeon, granted)
    while walk.waiting:
        token, problem = _locked_away(walk, needed, givers)
        yield problem
        granted.add(token)
        walk.grant(token)
    yield from _choices_never_open(walk, needed, givers, granted)


def _cut_off(adventure: Adventure, dungeon: Dungeon, reachable: set[int]) -> Iterator[Problem]:
    """Rooms that are cut off together are one problem."""
    neighbours: list[list[int]] = [[] for _ in dungeon.rooms]
    for here, beyond in (door.ends for door in dungeon.passages):
        neighbours[here].append(beyond)
        neighbours[beyond].append(here)
    seen = set(reachable)
    for first in dungeon.rooms:
        if first.id in seen:
            continue
        seen.add(first.id)
        group, reason = [first.id], "no door leads to it"
        for here in group:
            for beyond in neighbours[here]:
                if beyond in reachable:
                    reason = _why_not_from(dungeon.rooms[beyond], dungeon.rooms[here])
                elif beyond not in seen:
                    seen.add(beyond)
                    group.append(beyond)
        # A plan may show corridors that lead on from an ending, such as the stairs out, and nothing is lost in them.
        is_scenery = all(dungeon.rooms[room].role is Role.CORRIDOR for room in group)
        if is_scenery and any(not reachable.isdisjoint(neighbours[room]) for room in group):
            continue
        keys = [dungeon.rooms[room].key for room in group]
        text = f"cannot be reached from {adventure.first_room}: {reason}"
        if keys[1:]:
            text += f"; nor can {some_of(keys[1:])}"
        if endings := [key for key in keys if adventure.rooms[key].can_end]:
            text += f"; so the ending in {some_of(endings)} cannot be reached"
        yield Problem(("rooms", first.key), text)


def _why_not_from(reached: Room, cut_off: Room) -> str:
    if cut_off.id in reached.exits:
        return f"the way lies through {reached.key}, where the crawl ends"
    return f"the door between {cut_off.key} and {reached.key} is one_way, and leads out"


def _given_too_late(
    adventure: Adventure, needed: list[Use], givers: dict[str, list[Means]], reachable: set[str]
) -> Iterator[Problem]:
    given = [use for use in tokens_given(adventure) if use.folded not in givers]
    out_of_reach = {use.folded for use in given if use.room not in reachable}
    at_the_end = {use.folded: use.room for use in given if use.folded not in out_of_reach}
    for use in needed:
        if room := at_the_end.pop(use.folded, ""):
            yield Problem(use.key, f"{use.token} is given only as the crawl ends, in {room}")


def _locked_away(walk: Walk, needed: list[Use], givers: dict[str, list[Means]]) -> tuple[str, Problem]:
    """A token that the walk cannot get without having it. Those that only wait for such a one are not at fault."""
    rooms, behind = walk.dungeon.rooms, _locks_before(walk)
    chain: dict[str, None] = {}
    token = next(iter(walk.waiting))
    while token not in chain:
        chain[token] = None
        giver = givers[token][0]
        token = behind.get(giver.room) or giver.tokens[0]
    others = list(chain)[list(chain).index(token) + 1 :]
    giver = givers[token][0]
    waiting = {rooms[room].key for room in walk.waiting.get(token, ())}
    uses = [use for use in needed if use.folded == token]
    use = next((use for use in uses if use.room in waiting), uses[0])
    if others:
        reason = f"which takes {listed(others)} to get, and that in turn takes {use.token}"
    elif giver.room in behind:
        reason = "behind its own door"
    else:
        reason = "by a choice that needs it"
    return token, Problem(use.key, f"{use.token} can never be had: it is given in {rooms[giver.room].key}, {reason}")


def _locks_before(walk: Walk) -> dict[int, str]:
    """For each room that the walk has not come to, a token that it lacks for the first lock on the way."""
    dungeon = walk.dungeon
    behind: dict[int, str] = {}
    queue = list(walk.rooms)
    for here in queue:
        for beyond in () if ends_at_once(dungeon.rooms[here]) else dungeon.rooms[here].exits:
            if beyond not in walk.rooms and beyond not in behind and (door := dungeon.passage(here, beyond)):
                lacking = (token for token in map(str.casefold, door.needs) if token not in walk.tokens)
                behind[beyond] = behind.get(here) or next(lacking)
                queue.append(beyond)
    return behind


def _choices_never_open(
    walk: Walk, needed: list[Use], givers: dict[str, list[Means]], granted: set[str]
) -> Iterator[Problem]:
    """One choice ends a story, so a token that is got in that room or beyond it comes too late."""
    rooms = walk.dungeon.rooms
    uses = {(use.room, use.folded): use for use in needed if "choices" in use.key[2:]}
    doubtful = ((room, token) for room, token in walk.late if token not in granted)
    for room, token in islice(doubtful, MOST_TRIALS):
        if token not in Walk(walk.dungeon, granted, avoiding=room).tokens:
            use, giver = uses[rooms[room].key, token], rooms[givers[token][0].room]
            yield Problem(
                use.key,
                f"the choice can never be taken: {use.token} is given in {giver.key}, "
                "and cannot be had until a choice has ended this room",
            )
