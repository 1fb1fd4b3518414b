"""Rooms without shapes, laid out on a grid. Rooms stand where x and y are both even, and doors run between them."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, islice

from dungeon_tui.play.maps.shapes import COMPASS, Point, dog_leg
from dungeon_tui.rules.core.dungeon import ENTRANCE, Dungeon

Ends = tuple[str, str]

PLACES_TRIED = 12
TURN_COST, CROWDING_COST = 1, 10
LONGEST_SEARCH = 16  # A door between rooms that are further apart takes the plainest route, whatever it crosses.
HASTE = 2  # The search for a route leans this hard towards its goal, which keeps it short on a crowded map.


def room_places(dungeon: Dungeon, found: Iterable[int]) -> dict[str, Point]:
    """What lies behind a hidden door is placed only once that is `found`, so it leaves no gap and moves no room."""
    plain = tuple((door.ends, door.one_way) for door in dungeon.passages if not door.hidden)
    places = _places(plain, tuple(dungeon.passages[door].ends for door in found))
    return {dungeon.rooms[room].map_id: place for room, place in places.items()}


@lru_cache(4)
def _places(plain: tuple[tuple[tuple[int, ...], bool], ...], found: tuple[tuple[int, ...], ...]) -> dict[int, Point]:
    neighbours = defaultdict(list)
    for (here, beyond), is_one_way in plain:
        neighbours[here].append(beyond)
        if not is_one_way:  # A hidden room may have such a door as its way out.
            neighbours[beyond].append(here)
    places = {ENTRANCE: (0, 0)}
    taken = {(0, 0)}

    def place(room: int, beside: int) -> None:
        """It goes near its neighbours, and near theirs, so that a loop closes."""
        near = [places[one] for one in {beside, *neighbours[room]} if one in places]
        unplaced = (one for one in neighbours[room] if one not in places)
        later = [places[other] for one in unplaced for other in neighbours[one][:4] if other in places]

        def strain(spot: Point) -> int:
            return sum(3 * _apart(spot, one) for one in near) + sum(_apart(spot, one) for one in later)

        places[room] = min(islice(_free_around(places[beside], taken), PLACES_TRIED), key=strain)
        taken.add(places[room])

    def spread_from(start: int) -> None:
        queue = deque([start])
        while queue:
            here = queue.popleft()
            for beyond in neighbours[here]:
                if beyond not in places:
                    place(beyond, here)
                    queue.append(beyond)

    spread_from(ENTRANCE)
    for ends in found:
        for here, beyond in (ends, ends[::-1]):
            if here in places and beyond not in places:
                place(beyond, here)
                spread_from(beyond)
    return places


def free_place_beside(middle: Point, taken: Container[Point]) -> Point:
    return next(_free_around(middle, taken))


def _apart(first: Point, second: Point) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def _free_around(middle: Point, taken: Container[Point]) -> Iterator[Point]:
    """Nearest first, and then from east to west, as a map is read."""
    for distance in count(1):
        for across in range(distance, -distance - 1, -1):
            for down in dict.fromkeys((distance - abs(across), abs(across) - distance)):
                if (spot := (middle[0] + 2 * across, middle[1] + 2 * down)) not in taken:
                    yield spot


def door_routes(places: dict[str, Point], doors: Iterable[Ends]) -> dict[Ends, list[Point]]:
    """Each door's way from one room to the other. The short ones go first, and the rest keep clear of them."""
    rooms = set(places.values())
    used: set[Point] = set()
    routes = {}
    for ends in sorted(doors, key=lambda ends: _apart(places[ends[0]], places[ends[1]])):
        routes[ends] = _route(places[ends[0]], places[ends[1]], rooms, used)
        used.update(routes[ends][1:-1])
    return routes


def _route(start: Point, goal: Point, rooms: set[Point], used: set[Point]) -> list[Point]:
    if _apart(start, goal) > LONGEST_SEARCH:
        return [start, *dog_leg((start[0], start[1] + 1), (goal[0] + 1, goal[1])), goal]
    came_from: dict[Point, Point] = {}
    heap = [(0, 0, start, start)]
    while goal not in came_from:
        _, spent, point, before = heappop(heap)
        if point in came_from:
            continue
        came_from[point] = before
        for across, down in COMPASS:
            onward = point[0] + across, point[1] + down
            if onward in came_from or (onward in rooms and onward != goal):
                continue
            cost = spent + 1
            if before not in (point, (point[0] - across, point[1] - down)):
                cost += TURN_COST
            if onward in used:
                cost += CROWDING_COST
            heappush(heap, (cost + HASTE * _apart(onward, goal), cost, onward, point))
    route = [goal]
    while route[-1] != start:
        route.append(came_from[route[-1]])
    return route[::-1]
