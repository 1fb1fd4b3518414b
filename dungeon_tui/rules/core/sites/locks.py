"""The door with keyholes, and its keys. Wherever the notes leave any doubt, nothing is locked."""

import re
from typing import NamedTuple

from dungeon_tui.rules.core.sites.site import COMPASS, Doorway, Site
from dungeon_tui.rules.core.sites.words import mentions

_KEYHOLES = re.compile(r"(\w+) keyholes?\b")
_KEY = re.compile(r"\b(?:an?|the) ((?:[\w-]+ )?key)\b")
_NUMBERS = {"a": 1, "one": 1, "single": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


class Lock(NamedTuple):
    doors: frozenset[Doorway]
    keys: dict[int, str]  # tokens, by the area that holds each


NO_LOCK = Lock(frozenset(), {})


def lock_of(site: Site) -> Lock:
    notes = [area.note.casefold() for area in site.areas]
    gates = [(area, found[1]) for area, note in enumerate(notes) if (found := _KEYHOLES.search(note))]
    if len(gates) != 1:
        return NO_LOCK
    area, number = gates[0]
    gate = _door_meant(site, area, notes[area])
    if gate is None or number not in _NUMBERS:
        return NO_LOCK
    doors = frozenset({gate, *_ways_round(site, gate)})
    in_front = site.reach(doors | site.hidden_doors)
    keys = [(area, found[1]) for area in in_front if area != site.ending and (found := _KEY.search(notes[area]))]
    if len(keys) < _NUMBERS[number]:
        return NO_LOCK
    if _NUMBERS[number] == 1:
        return Lock(doors, {area: f"the {key}" for area, key in keys[:1]})
    return Lock(
        doors, {area: key for (area, _), key in zip(keys[: _NUMBERS[number]], site.words.lines["keys"], strict=False)}
    )


def _door_meant(site: Site, area: int, note: str) -> Doorway | None:
    """The one door on the wall that the note names, or else the one double door there."""
    walls = [wall for wall in COMPASS.values() if mentions(note, (wall, f"{wall}ern"))]
    doors = [door for door in site.doors_of[area] if not door.hidden and (not walls or door.bearing(area) in walls)]
    doors = [door for door in doors if not site.areas[door.beyond(area)].outside]
    doors = [door for door in doors if door.kind == "double"] or doors
    return doors[0] if len(doors) == 1 else None


def _ways_round(site: Site, gate: Doorway) -> list[Doorway]:
    """The portcullises and barred doors that lead behind the gate. Left open, they would make its keys pointless."""
    bars = [door for door in site.doors if door.kind in ("portcullis", "barred")]
    in_front = site.reach({gate, *bars}, past_the_ending=True)
    behind = site.reach(bars, past_the_ending=True).keys() - in_front.keys()
    return [door for door in bars if len(behind.intersection(door.ends)) == 1]
