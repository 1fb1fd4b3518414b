"""A search for runs of mishaps that strand a party, where no one of them would."""

from collections import deque
from collections.abc import Collection, Iterator
from typing import NamedTuple

from dungeon_tui.rules.core.carried import Carried, Token
from dungeon_tui.rules.core.dungeon import ENTRANCE, Dungeon, Role, Room
from dungeon_tui.rules.core.exploring import Survey, Way, prospects, survey
from dungeon_tui.rules.core.progress import Progress

# Each position costs a walk over the rooms. The search stops when they come to this many, so its time is bounded.
MOST_ROOMS_WALKED = 50_000


class _Position(NamedTuple):
    room: int = ENTRANCE
    cleared: frozenset[int] = frozenset([ENTRANCE])
    tokens: frozenset[str] = frozenset()  # in lower case, and only those that something needs
    opened: frozenset[int] = frozenset()


class _Move(NamedTuple):
    after: _Position
    deeds: tuple[str, ...]  # the choices and one-way doors in it, which cannot be taken back


def stranding_deeds(dungeon: Dungeon, wanted: Collection[str]) -> tuple[str, ...]:
    """What a party does, in order, to be left with no ending to reach. It is empty if no such way is found.

    A thorough party, which picks up every token that it can, has few ways to go, so it is tried first.
    """
    return _Search(dungeon, wanted, thorough=True).run() or _Search(dungeon, wanted, thorough=False).run()


class _Search:
    def __init__(self, dungeon: Dungeon, wanted: Collection[str], *, thorough: bool) -> None:
        self._dungeon, self._wanted, self._thorough = dungeon, frozenset(wanted), thorough
        self._hidden = tuple(door.id for door in dungeon.passages if door.hidden)

    def run(self) -> tuple[str, ...]:
        dungeon = self._dungeon
        queue, seen = deque([_Move(_Position(), ())]), {_Position()}
        for _ in range(MOST_ROOMS_WALKED // len(dungeon.rooms)):
            if not queue:
                break
            at, deeds = queue.popleft()
            progress = Progress(room=at.room, route=tuple(at.cleared), opened=tuple(at.opened), found=self._hidden)
            carried = Carried(tokens=tuple(map(Token, at.tokens)))
            if not prospects(dungeon, progress, carried).can_end:
                return deeds
            for move in self._moves(at, survey(dungeon, progress, carried)):
                if move.after not in seen:
                    seen.add(move.after)
                    queue.append(_Move(move.after, deeds + move.deeds))
        return ()

    def _moves(self, at: _Position, around: Survey) -> list[_Move]:
        """Rooms in which nothing can go wrong are cleared together, as their order makes no difference."""
        branches: list[_Move] = []
        safe = at
        for way in around.ways_on:
            room = self._dungeon.rooms[way.room]
            if way.locked or room.role is Role.BOSS:
                continue
            moves = list(self._entering(at, room, way, around))
            if len(moves) == 1 and self._is_safe(at, moves[0]):
                after = moves[0].after
                safe = _Position(
                    at.room, safe.cleared | {room.id}, safe.tokens | after.tokens, safe.opened | after.opened
                )
            else:
                branches += moves
        return branches if safe == at else [_Move(safe, ())]

    def _is_safe(self, at: _Position, move: _Move) -> bool:
        """To any but a thorough party, even a key or an open lock is something that it might go without."""
        return not move.deeds and (self._thorough or (move.after.tokens, move.after.opened) == (at.tokens, at.opened))

    def _entering(self, at: _Position, room: Room, way: Way, around: Survey) -> Iterator[_Move]:
        doors = tuple(reversed(list(self._one_way_doors(way, around))))
        inside = _Position(room.id, at.cleared | {room.id}, at.tokens, at.opened | {door.id for door in way.locks})
        for tokens, deed in self._outcomes(room, at.tokens).items():
            yield _Move(inside._replace(tokens=tokens), (*doors, deed) if deed else doors)

    def _outcomes(self, room: Room, held: frozenset[str]) -> dict[frozenset[str], str]:
        """The tokens that a party can leave a room with, and how. That is blank if the room decides nothing."""
        gifts = self._wanted.intersection(map(str.casefold, room.gives))
        if not any(
            outcome.ending or not self._wanted.isdisjoint(map(str.casefold, (*outcome.gives, *outcome.takes)))
            for choice in room.choices
            for outcome in choice.outcomes
        ):
            return {held | gifts: ""}
        results: dict[frozenset[str], str] = {}
        for choice in room.choices:
            for outcome in choice.outcomes:
                if not outcome.ending and (not choice.needs or choice.needs.casefold() in held):
                    kept = held.difference(map(str.casefold, outcome.takes))
                    tokens = kept | gifts | self._wanted.intersection(map(str.casefold, outcome.gives))
                    deed = "fails at" if outcome is choice.failure else "chooses"
                    results.setdefault(tokens, f"{deed} {choice.label!r} in {room.key}")
        return results

    def _one_way_doors(self, way: Way, around: Survey) -> Iterator[str]:
        """Those on the walk to a room, last first."""
        while way.room != way.before:
            if way.passage and way.passage.one_way:
                yield f"takes the one-way door to {self._dungeon.rooms[way.room].key}"
            way = around.walkable[way.before]
