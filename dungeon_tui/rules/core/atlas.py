"""The atlas, which holds the written themes and layouts, and how a seed generates a dungeon from it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from attrs import asdict, evolve, field, frozen

from dungeon_tui.rules.core.dungeon import DEPTH, ENTRANCE, LANES, Dungeon, Place, Role, Room, Story
from dungeon_tui.rules.core.memo import cache_last_call

T = TypeVar("T")
RandomBelow = Callable[[int], int]

MIDDLE = LANES // 2
LOTS = 2**48  # how many values a room's `lot` can have


@frozen
class Slot:
    """A kind of room that a layout calls for. A theme's `Place` of the same role gives it its words."""

    role: Role
    danger: int = 1
    prize: bool = False
    relic: bool = False  # whether clearing it earns a choice of relics


@frozen
class Theme:
    name: str
    places: tuple[Place, ...]
    look: str = ""  # the theme whose walls it borrows, if it has none of its own


@frozen
class Atlas:
    themes: dict[str, Theme]
    bags: dict[str, tuple[Slot, ...]]  # the rooms that one depth may have, of which three are drawn
    layouts: tuple[tuple[str, ...], ...]  # for each depth before the boss, the bag that its rooms come from
    stories: dict[str, Story] = field(factory=dict)
    story_bags: tuple[str, ...] = ()  # the bags whose rooms may give way to stories


@frozen
class _PlacedRoom:
    """A room whose doors are yet to be drawn."""

    id: int
    depth: int
    lane: int
    lot: int
    place: Place
    slot: Slot

    def room(self, exits: tuple[int, ...]) -> Room:
        written = asdict(self.place, recurse=False) | asdict(self.slot, recurse=False)
        return Room(**written, id=self.id, depth=self.depth, lane=self.lane, lot=self.lot, exits=exits)


def make_dungeon(atlas: Atlas, below: RandomBelow, *, relics: bool = True) -> Dungeon:
    """`below(n)` must give a number from 0 to n - 1. The same numbers give the same dungeon.

    Without `relics` it has no stories either. Those are drawn last, so the rest of the map is the same either way.
    """
    theme_id = sorted(atlas.themes)[below(len(atlas.themes))]
    theme = atlas.themes[theme_id]
    unused = _shuffled(theme.places, below)
    placed: list[_PlacedRoom] = []

    def add(slot: Slot, depth: int, lane: int) -> None:
        place = unused.pop(next(index for index, place in enumerate(unused) if place.role is slot.role))
        # A theme that runs out of places for a role starts on them again.
        unused.append(place)
        placed.append(_PlacedRoom(len(placed), depth, lane, below(LOTS), place, slot))

    add(Slot(Role.ENTRANCE), 0, MIDDLE)
    layout = atlas.layouts[below(len(atlas.layouts))]
    for depth, bag in enumerate(layout, start=1):
        for lane, slot in enumerate(_shuffled(atlas.bags[bag], below)[:LANES]):
            add(slot if relics else evolve(slot, relic=False), depth, lane)
    add(Slot(Role.BOSS, danger=3), DEPTH, MIDDLE)
    rooms = [placed_room.room(_exits(placed_room, placed, below)) for placed_room in placed]
    if relics:
        stories = _story_places(atlas, layout, below)
        rooms = [_as_story(room, stories.get((room.depth, room.lane), ""), atlas) for room in rooms]
    return Dungeon(theme.look or theme_id, theme.name, tuple(rooms), has_relics=relics, brisk=True)


def _story_places(atlas: Atlas, layout: tuple[str, ...], below: RandomBelow) -> dict[tuple[int, int], str]:
    """Stories by depth and lane. They fill one depth and the middle of a later one, so every route meets one or two.

    Every room has a door to the middle lane. So that a token can always be used, the first depth holds at most one
    story that leads to a sequel, and the later story is then that sequel.
    """
    depths = [depth for depth, bag in enumerate(layout, start=1) if bag in atlas.story_bags]
    if not depths:
        return {}
    first_depth = depths[below(max(len(depths) - 1, 1))]
    later_depths = [depth for depth in depths if depth > first_depth]
    stories = _shuffled(atlas.stories, below)
    needed, given_by = _tokens_of_stories(atlas)
    asked_for = {token for tokens in needed.values() for token in tokens}
    openers = [name for name in stories if not needed[name]]
    leading = [name for name in openers if given_by[name] & asked_for]
    left_out = leading[1:] if later_depths else leading
    first = [name for name in openers if name not in left_out][:LANES]
    places = {(first_depth, lane): name for lane, name in enumerate(_shuffled(first, below))}
    given = {token for name in first for token in given_by[name]}
    sequels = [name for name in stories if needed[name] & given]
    later = sequels or [name for name in openers if name not in first and name not in leading]
    if later and later_depths:
        places[later_depths[below(len(later_depths))], MIDDLE] = later[0]
    return places


@cache_last_call
def _tokens_of_stories(atlas: Atlas) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """Those that each story needs, and those that it gives."""
    stories = atlas.stories.items()
    return {name: one.tokens_needed for name, one in stories}, {name: one.tokens_given for name, one in stories}


def _as_story(room: Room, story_id: str, atlas: Atlas) -> Room:
    if not story_id:
        return room
    written = asdict(atlas.stories[story_id], recurse=False)
    return evolve(room, **written, story=story_id, danger=1, prize=False, relic=False)


def _exits(room: _PlacedRoom, rooms: list[_PlacedRoom], below: RandomBelow) -> tuple[int, ...]:
    """Doors lead straight on and one lane aside, so all rooms can be reached and only the last fork has one door."""
    doors = [ahead for ahead in rooms if ahead.depth == room.depth + 1 and abs(ahead.lane - room.lane) <= 1]
    if len(doors) == LANES and room.id != ENTRANCE:
        walled_up = (0, LANES - 1, None)[below(3)]
        doors = [door for door in doors if door.lane != walled_up]
    return tuple(door.id for door in doors)


def _shuffled(things: Iterable[T], below: RandomBelow) -> list[T]:
    left = list(things)
    return [left.pop(below(size)) for size in range(len(left), 0, -1)]
