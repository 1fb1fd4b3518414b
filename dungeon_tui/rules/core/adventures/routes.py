"""Whether a party can come to every room, token and ending of an adventure, if all goes its way."""

from collections.abc import Iterator
from itertools import islice

from dungeon_tui.rules.core.adventures.model import Adventure
from dungeon_tui.rules.core.adventures.tokens import Use, tokens_given, tokens_needed
from dungeon_tui.rules.core.adventures.walk import (
    MOST_TRIALS,
    Means,
    Walk,
    ends_at_once,
    entries_of,
    layout_of,
    rooms_leading_to,
    yields,
)
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.exploring import tokens_to_enter
from dungeon_tui.rules.core.pack_checks import Problem
from dungeon_tui.rules.core.wording import listed, some_of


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
    reachable_keys = {dungeon.rooms[room].key for room in reachable}
    yield from _given_too_late(adventure, needed, givers, reachable_keys)
    # A token that no room within reach gives has been reported by now, and so it stops nobody.
    granted = every_token - givers.keys()
    walk = Walk(dungeon, granted)
    while walk.waiting:
        token, problem = _locked_away(walk, needed, givers)
        yield problem
        granted.add(token)
        walk.grant(token)
    may_be_had = [use for use in needed if use.folded not in granted and use.room in reachable_keys]
    never_brought = {one.key: one for one in _left_beyond_one_way_doors(adventure, dungeon, may_be_had, givers)}
    yield from never_brought.values()
    yield from (one for one in _choices_never_open(walk, needed, givers, granted) if one.key not in never_brought)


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
                needs = *door.needs, *tokens_to_enter(dungeon.rooms[beyond])
                lacking = (token for token in map(str.casefold, needs) if token not in walk.tokens)
                behind[beyond] = behind.get(here) or next(lacking)
                queue.append(beyond)
    return behind


def _left_beyond_one_way_doors(
    adventure: Adventure, dungeon: Dungeon, needed: list[Use], givers: dict[str, list[Means]]
) -> Iterator[Problem]:
    """A token is of no use if there is no way back from it to where it is needed."""
    if not any(door.one_way for door in dungeon.passages):
        return
    ids, entries = {room.key: room.id for room in dungeon.rooms}, entries_of(dungeon, through_locks=True)
    for use in needed[:MOST_TRIALS]:
        places = [use.room]
        if use.key[2] == "exits" and not (door := adventure.rooms[use.room].exits[int(use.key[3]) - 1]).one_way:
            places.append(door.to)
        sources = [giver.room for giver in givers[use.folded]]
        if rooms_leading_to((ids[place] for place in places), entries).isdisjoint(sources):
            where = dungeon.rooms[sources[0]].key
            yield Problem(use.key, f"{use.token} can never be brought here from {where}, as one-way doors lie between")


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
