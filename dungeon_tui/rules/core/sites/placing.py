"""Where in a site each share of the danger and reward goes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dungeon_tui.rules.core.adventures.model import RoomKind
from dungeon_tui.rules.core.atlas import RandomBelow
from dungeon_tui.rules.core.sites.locks import Lock
from dungeon_tui.rules.core.sites.notes import Reading
from dungeon_tui.rules.core.sites.site import WAY_IN, Site, path_to
from dungeon_tui.rules.core.sites.words import Share

WHIM = 5  # the most that the seed adds to a spot's fitness, and one more


class Spot(NamedTuple):
    """An area that could be stocked."""

    reading: Reading
    is_room: bool
    has_note: bool
    has_key: bool
    is_secret: bool  # It lies behind a hidden door.
    is_on_route: bool  # It lies on the shortest way to a key or the ending.
    is_forced: bool  # There is no way round it.
    along: int  # how far in it lies, as a percentage of the way to the ending


class Placed(NamedTuple):
    share: Share
    kind: RoomKind


def place_shares(site: Site, readings: Sequence[Reading], lock: Lock, below: RandomBelow) -> dict[int, Placed]:
    """By area. The shares are placed in order, so a site with few rooms goes without the last of them."""
    free = _spots(site, readings, lock)
    placed: dict[int, Placed] = {}
    for share in site.words.shares:
        used = {one.kind for one in placed.values()}
        kinds = [kind for kind in share.kinds if kind not in used] or share.kinds
        fitness = {
            area: _fitness(share, kinds, spot) + below(WHIM) for area, spot in free.items() if _may_hold(share, spot)
        }
        # Two dangers that can each be walked round may still close a loop between them.
        aside = [area for area, one in placed.items() if one.share.where == "aside"]
        for area in sorted(fitness, key=fitness.__getitem__, reverse=True):
            if share.where == "aside" and not _can_walk_round(site, lock, [*aside, area]):
                continue
            suggested = free.pop(area).reading.suggests
            placed[area] = Placed(share, suggested if suggested and suggested in kinds else kinds[below(len(kinds))])
            break
    return placed


def _spots(site: Site, readings: Sequence[Reading], lock: Lock) -> dict[int, Spot]:
    everywhere = site.reach()
    hidden = site.needless_hidden_doors
    in_the_open, in_front = site.reach(hidden), site.reach(hidden | lock.doors)
    to_the_ending = path_to(site.ending, in_the_open)
    route = {*to_the_ending, *(area for key in lock.keys for area in path_to(key, in_front))}

    rooms_before = _rooms_before(site, everywhere) | _rooms_before(site, in_the_open)
    return {
        area: Spot(
            reading=readings[area],
            is_room=site.areas[area].is_room,
            has_note=bool(site.areas[area].note),
            has_key=area in lock.keys,
            is_secret=area not in in_the_open,
            is_on_route=area in route,
            is_forced=area in route and not _can_walk_round(site, lock, [area]),
            along=min(100, 100 * rooms_before[area] // max(1, rooms_before[site.ending] - 1)),
        )
        for area in everywhere
        if area != site.ending and not site.areas[area].outside
    }


def _rooms_before(site: Site, reached: dict[int, int]) -> dict[int, int]:
    """How many rooms lie on the way to each area, by what `Site.reach` gave."""
    counts = {WAY_IN: 0}
    for area, before in reached.items():
        if area != WAY_IN:
            counts[area] = counts[before] + site.areas[before].is_room
    return counts


def _can_walk_round(site: Site, lock: Lock, areas: Iterable[int]) -> bool:
    shut = site.needless_hidden_doors.union(*(site.doors_of[area] for area in areas))
    return site.ending in site.reach(shut) and lock.keys.keys() <= site.reach(shut | lock.doors).keys()


def _may_hold(share: Share, spot: Spot) -> bool:
    if share.where == "in a hiding place":
        return spot.reading.is_hidden
    if "story" in share.kinds and spot.has_note:
        return False
    if spot.reading.is_hidden and spot.has_key:
        return False
    if share.where == "on the way":
        return spot.is_on_route
    if share.where == "in secret":
        return spot.is_secret and spot.is_room
    return spot.is_room


def _fitness(share: Share, kinds: Sequence[RoomKind], spot: Spot) -> int:
    cues, suggested = spot.reading.cues, spot.reading.suggests
    is_guarded_chest = suggested == "cache" and (share.loot or share.relic)
    points = {
        "on the way": 14 * spot.is_forced + 2 * spot.has_key - 8 * (not spot.is_room),
        "aside": -6 * spot.is_on_route - 8 * spot.is_secret,
        "in secret": 0,
        "in the open": -12 * spot.is_secret,
        "in a hiding place": 12 * spot.has_key - 6 * spot.is_secret,
    }[share.where]
    if share.along is not None:
        points -= abs(share.along - spot.along) // 8
    if suggested in kinds:
        points += 8
    elif suggested and not is_guarded_chest:
        points -= 2 if suggested == "cache" else 6
    if share.relic and "marvel" in cues:
        points += 5
    if share.loot and "treasure" in cues:
        points += 2
    return points - 4 * spot.reading.is_hidden
