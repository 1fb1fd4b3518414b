"""Reading the JSON that Watabou's One Page Dungeon generator exports."""

import json
from collections.abc import Iterator
from functools import cache
from math import floor
from pathlib import Path
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core.dungeon import Cell, DoorKind
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.sites.site import COMPASS, Area, Doorway, Site
from dungeon_tui.rules.core.sites.words import SiteWords
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.storage.files.serialization import described
from dungeon_tui.storage.shipped.content import SHARED
from dungeon_tui.storage.shipped.parts import load_part

LARGEST_FILE = 2 * 2**20
MOST_AREAS = 600  # rooms, corridors, and ways in or out
MOST_DOORS = 1200
MOST_CELLS = 20_000  # of floor, of water or with columns
FARTHEST = 400  # cells from 0,0
LONGEST_TITLE = 80
LONGEST_TEXT = 1000
LONGEST_NUMBER = 8

SECRET_DOOR = 6
# A type that is not here is an ordinary door.
DOOR_KINDS: dict[int, DoorKind] = {
    0: "opening",
    2: "narrow",
    3: "steps",
    4: "portcullis",
    5: "double",
    7: "barred",
    8: "steps",
    9: "steps",
}


def read_export(path: Path) -> Site:
    try:
        with path.open("rb") as stream:
            raw = stream.read(LARGEST_FILE + 1)
        if len(raw) > LARGEST_FILE:
            raise RefusedError(f"larger than the limit of {LARGEST_FILE // 2**20} MB")
        return _site(_Object(json.loads(raw), ""), path.stem)
    except OSError as error:
        raise RefusedError(f"{path}: {error.strerror or error}") from error
    except UnicodeDecodeError as error:
        raise RefusedError(f"{path}: not UTF-8 text") from error
    except ValueError as error:
        raise RefusedError(f"{path}: not valid JSON: {error}") from error
    except RecursionError as error:
        raise RefusedError(f"{path}: nested too deeply") from error
    except RefusedError as error:
        raise RefusedError(f"{path}: {error}") from error


@cache
def site_words() -> SiteWords:
    return load_part(SHARED, "sites", SiteWords)


class _Object:
    """A JSON object that knows where in the file it is, so that it can say what is wrong with its keys."""

    def __init__(self, data: Any, place: str) -> None:
        if not isinstance(data, dict):
            raise _unexpected("an object in braces", data, place or "the top")
        self.data, self.place = data, place

    def _at(self, key: str) -> str:
        return joined(".", self.place, key)

    def part(self, key: str) -> "_Object":
        return _Object(self.data.get(key), self._at(key))

    def parts(self, key: str, most: int) -> list["_Object"]:
        items = self.data.get(key)
        if items is None:
            return []
        if not isinstance(items, list):
            raise _unexpected("a list", items, key)
        if len(items) > most:
            raise RefusedError(f"{len(items)} {key} entries are more than the limit of {most}")
        return [_Object(item, f"{key}[{index}]") for index, item in enumerate(items)]

    def number(self, key: str, least: int = -FARTHEST) -> float:
        value = self.data.get(key)
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= FARTHEST:
            raise _unexpected(f"a number from {least} to {FARTHEST}", value, self._at(key))
        return value

    def whole(self, key: str, least: int = -FARTHEST) -> int:
        value = self.number(key, least)
        if value != int(value):
            raise _unexpected("a whole number", value, self._at(key))
        return int(value)

    def cell(self) -> Cell:
        return self.whole("x"), self.whole("y")

    def text(self, key: str, longest: int) -> str:
        value = self.data.get(key)
        if value is None:
            return ""
        if type(value) not in (str, int):
            raise _unexpected("text in quotes", value, self._at(key))
        if len(str(value)) > longest:
            raise RefusedError(f"text is longer than the limit of {longest} characters at {self._at(key)}")
        return printable(str(value))


def _unexpected(wanted: str, value: Any, place: str) -> RefusedError:
    found = "an object" if isinstance(value, dict) else "nothing" if value is None else described(value)
    return RefusedError(f"expected {wanted}, not {found} at {place}")


def _site(export: _Object, file_name: str) -> Site:
    rects, doors = export.parts("rects", MOST_AREAS + MOST_DOORS), export.parts("doors", MOST_DOORS)
    if not rects or not doors:
        raise RefusedError(f"not a One Page Dungeon export, as it has no {'doors' if rects else 'rects'}")
    door_cells = {door.cell() for door in doors}
    rects = [rect for rect in rects if _area(rect).size > 1 or rect.cell() not in door_cells]
    inside = _with_notes([_area(rect) for rect in rects], export.parts("notes", MOST_AREAS))
    areas, doorways = _joined_up(inside, doors)
    if len(areas) > MOST_AREAS:
        raise RefusedError(f"{len(areas)} rooms and corridors are more than the limit of {MOST_AREAS}")
    columns = export.parts("columns", MOST_CELLS)
    site = Site(
        title=export.text("title", LONGEST_TITLE) or printable(file_name)[:LONGEST_TITLE],
        story=export.text("story", LONGEST_TEXT),
        areas=tuple(areas),
        ending=0,
        doors=tuple(doorways),
        water=tuple(dict.fromkeys(cell.cell() for cell in export.parts("water", MOST_CELLS))),
        # A round room's columns stand in a ring, and so between the cells.
        columns=tuple(dict.fromkeys((round(one.number("x")), round(one.number("y"))) for one in columns)),
        words=site_words(),
    )
    reached = site.reach(past_the_ending=True)
    for index, area in enumerate(areas):
        if index not in reached:
            raise RefusedError(f"no doors lead from the way in to the room at {area.x},{area.y}")
    marked = {index for index, rect in enumerate(rects, start=1) if rect.data.get("ending")}
    # The ending is the furthest of the rooms that are marked so, or else of them all.
    ending = max(reversed(reached), key=lambda one: (one in marked, not areas[one].outside, areas[one].is_room))
    return evolve(site, ending=ending)


def _area(rect: _Object) -> Area:
    x, y = rect.cell()
    return Area(x, y, rect.whole("w", least=1), rect.whole("h", least=1), round=bool(rect.data.get("rotunda")))


def _with_notes(areas: list[Area], notes: list[_Object]) -> list[Area]:
    """A note belongs to the nearest area, as its mark may have been dragged off the floor."""
    if not areas:
        raise RefusedError("every rect is a door, so there are no rooms")
    for note in notes:
        x, y = floor(note.part("pos").number("x")), floor(note.part("pos").number("y"))
        gaps = [
            max(area.x - x, 0, x + 1 - area.x - area.width) + max(area.y - y, 0, y + 1 - area.y - area.height)
            for area in areas
        ]
        index = gaps.index(min(gaps))
        text, number = note.text("text", LONGEST_TEXT), note.text("ref", LONGEST_NUMBER)
        area = areas[index]
        areas[index] = area._replace(note=joined(" ", area.note, text), number=area.number or number)
    return areas


def _joined_up(inside: list[Area], doors: list[_Object]) -> tuple[list[Area], list[Doorway]]:
    """The way in, the areas given, and the other ways out; and the doors between them all."""
    if (floor_size := sum(area.size for area in inside)) > MOST_CELLS:
        raise RefusedError(f"{floor_size} cells of floor are more than the limit of {MOST_CELLS}")
    area_at = {cell: index for index, area in enumerate(inside, start=1) for cell in area.cells}
    outside: list[Area] = []
    doorways: dict[frozenset[int], Doorway] = {}
    for door in sorted(doors, key=lambda door: door.cell() != (0, 0)):
        sides = list(_sides(door))
        if not any(side in area_at for side in sides):
            raise RefusedError(f"a door has no room on either side at {door.place}")
        ends = []
        for x, y in sides:
            if (x, y) in area_at:
                ends.append(area_at[x, y])
            else:
                ends.append(len(inside) + len(outside) if outside else 0)
                outside.append(Area(x, y, 1, 1, outside=True))
        kind = door.whole("type", least=0) if "type" in door.data else 1
        is_hidden = kind == SECRET_DOOR and 0 not in ends
        doorway = Doorway(
            (ends[0], ends[1]), door.cell(), door.part("dir").cell(), DOOR_KINDS.get(kind, "door"), is_hidden
        )
        # Two areas have one door between them, so an open one is kept before a secret one.
        known = doorways.get(frozenset(ends))
        if ends[0] != ends[1] and (known is None or known.hidden):
            doorways[frozenset(ends)] = doorway
    if not outside:
        raise RefusedError("there is no way in: every door has a room on both sides")
    return [outside[0], *inside, *outside[1:]], list(doorways.values())


def _sides(door: _Object) -> Iterator[Cell]:
    (x, y), heading = door.cell(), door.part("dir").cell()
    if heading not in COMPASS:
        raise RefusedError(f"expected one step along x or y at {door.place}.dir")
    across, down = heading
    yield x - across, y - down
    yield x + across, y + down
