"""Which bare areas the party walks through unasked, so that a large site is neither a chore nor seen all at once."""

from collections.abc import Collection

from dungeon_tui.rules.core.sites.site import WAY_IN, Site

MOST_BARE_ROOMS = 10  # Past this many, a bare room is walked through as a corridor is, if it can be.
MOST_DOORS = 5  # that one stretch leads to
STRETCHES = 12  # No stretch is more than this part of the plan, unless it is short.
SHORT = 12  # cells


def walked_unasked(site: Site, stops: Collection[int]) -> set[int]:
    """Bare areas join into stretches, until one would grow too large. Junctions come last, so it breaks at one."""
    longest = max(SHORT, sum(area.size for area in site.areas) // STRETCHES)
    bare = [index for index in range(len(site.areas)) if index not in stops and index != WAY_IN]
    bare.sort(key=lambda index: (site.areas[index].is_room, len(site.doors_of[index]), site.areas[index].size))
    bare_rooms = sum(site.areas[index].is_room for index in bare)
    stretches: dict[int, set[int]] = {}  # by each area in them
    for index in bare:
        area = site.areas[index]
        if area.is_room and bare_rooms <= MOST_BARE_ROOMS:
            break
        stretch = {index}.union(*(stretches.get(beyond, ()) for beyond in _neighbours(site, index)))
        doors = sum(beyond not in stretch for one in stretch for beyond in _neighbours(site, one))
        is_small = doors <= MOST_DOORS and sum(site.areas[one].size for one in stretch) <= longest
        if is_small or area.outside:
            stretches |= dict.fromkeys(stretch, stretch)
            bare_rooms -= area.is_room
    return set(stretches)


def _neighbours(site: Site, area: int) -> list[int]:
    return [door.beyond(area) for door in site.doors_of[area] if not door.hidden]
