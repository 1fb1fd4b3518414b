"""Names for a site's rooms and doors. They owe nothing to the seed, so a map's rooms are always called the same."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, count
from typing import TypeVar

from dungeon_tui.rules.core.sites.notes import Reading
from dungeon_tui.rules.core.sites.site import WAY_IN, Doorway, Site
from dungeon_tui.rules.core.wording import joined

T = TypeVar("T")

SMALL, LARGE = 9, 30  # in cells
JUNCTION = 3  # doors


def shapes_of(site: Site) -> list[str]:
    """What is most striking about each area, as a key of the words' `rooms` and `lines`."""
    columns = set(site.columns)
    shapes = []
    for index, area in enumerate(site.areas):
        short, long = sorted((area.width, area.height))
        fits = {
            "way-in": index == WAY_IN,
            "way-out": area.outside,
            "ending": index == site.ending,
            "junction": short == 1 and len(site.doors_of[index]) >= JUNCTION,
            "corridor": short == 1,
            "round": area.round,
            "pillared": not columns.isdisjoint(area.cells),
            "flooded": index in site.flooded,
            "long": long >= 2 * short,
            "small": area.size <= SMALL,
            "large": area.size >= LARGE,
        }
        shapes.append(next((shape for shape, does_fit in fits.items() if does_fit), "plain"))
    return shapes


def room_names(site: Site, readings: Sequence[Reading], shapes: Sequence[str]) -> list[str]:
    words = site.words.rooms
    names: dict[str, None] = {}
    for index, (reading, shape) in enumerate(zip(readings, shapes, strict=True)):
        turn = index + len(site.title)
        from_note = reading.topic.names if reading.topic and not reading.is_hidden and shape != "ending" else ()
        nouns = _turned(words[shape], turn)
        alone = [f"The {noun}" for noun in nouns]
        described = (f"The {sort} {noun}" for sort in _turned(words["sorts"], turn) for noun in nouns)
        numbered = (f"{nouns[0]} {number}" for number in count(1))
        names[_first_unused(chain(_turned(from_note, turn), alone, described, numbered), names)] = None
    return list(names)


def door_names(site: Site) -> dict[tuple[Doorway, int], str]:
    """By door, and the area that it is seen from. The doors of rooms are named first, as they are chosen most."""
    names: dict[tuple[Doorway, int], str] = {}
    used: set[tuple[str, str, bool]] = set()
    doors = sorted(site.doors, key=lambda door: not any(site.areas[end].is_room for end in door.ends))
    for index, door in enumerate(doors):
        kind = "hidden" if door.hidden else door.kind
        noun, is_level = site.words.door_nouns[kind], door.heading[1] == 0
        sorts = site.words.doors[kind]
        if sorts[0]:
            sorts = _turned(sorts, index + len(site.title))
        sort = next((sort for sort in sorts if (sort, noun, is_level) not in used), sorts[0])
        used.add((sort, noun, is_level))
        for end in door.ends:
            names[door, end] = joined(" ", "The", sort, door.bearing(end), noun)
    return names


def _turned(things: tuple[T, ...], turn: int) -> tuple[T, ...]:
    first = turn % len(things) if things else 0
    return things[first:] + things[:first]


def _first_unused(names: Iterable[str], used: Collection[str]) -> str:
    return next(name for name in names if name not in used)
