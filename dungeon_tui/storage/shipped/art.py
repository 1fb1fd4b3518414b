"""The shipped pictures. They are many, so a file is read only when something in it is drawn."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from dungeon_tui.storage.files import toml
from dungeon_tui.storage.shipped.parts import ROOT, merged

Drawing = tuple[str, ...]  # top row first, an ink to a character

FOLDER = ROOT / "art"
DOORS = FOLDER / "scenery" / "doors.toml"
PLAINEST = "crypt"  # stands in for a theme that has no look


class Pieces(NamedTuple):
    """The parts of a look that are drawn twice, for small scenes and for large."""

    pillar: Drawing
    door: Drawing
    doorway: Drawing
    fittings: tuple[Drawing, ...]
    flames: tuple[Drawing, ...]
    gate: Drawing
    banner: Drawing
    survivor: Drawing
    grave: Drawing
    stub: Drawing


class Look(NamedTuple):
    """What a theme's rooms are built from. `scenery/shared.toml` explains the drawings."""

    inks: dict[str, int]
    glows: dict[str, int]
    gloom: int
    water: int
    wet: bool
    wall: Drawing
    roof: Drawing
    floor: Drawing
    lamp: Drawing
    litter: tuple[Drawing, ...]
    wyrm: Drawing
    canopy: Drawing
    dais: Drawing
    pedestal: Drawing
    small: Pieces
    large: Pieces


class DoorParts(NamedTuple):
    """What a door's name says of its look. A part is empty if the name does not give it."""

    shape: Drawing
    leaf: Drawing
    paint: str
    mark: Drawing
    mark_at: str


class Art(NamedTuple):
    looks: dict[str, Look]
    sprites: dict[str, Drawing]


def art() -> Art:
    """Everything, by name."""
    looks = {theme: look(theme) for theme in _looks()}
    return Art(looks, {name: tuple(rows) for sheet in _sheets() for name, rows in sheet.items()})


def look_names() -> list[str]:
    return list(_looks())


def sprite_names() -> list[str]:
    return [name for sheet in _sheets() for name in sheet]


@cache
def look(theme: str) -> Look:
    written = merged(_read(FOLDER / "scenery" / "shared.toml"), _read(_looks().get(theme, _looks()[PLAINEST])))
    parts = {"wet": False} | _decoded(written)
    return Look(**parts | {size: Pieces(**parts[size]) for size in ("small", "large")})


def door_parts(name: str, *, large: bool) -> DoorParts:
    """`scenery/doors.toml` explains the parts."""
    spaced_name = f" {' '.join(re.findall('[a-z]+', name.lower()))} "

    def named_in(table: str) -> dict[str, Any]:
        entries = _read(DOORS)[table].values()
        return next((entry for entry in entries if any(f" {word} " in spaced_name for word in entry["words"])), {})

    mark = named_in("marks")
    return DoorParts(
        shape=_sized(named_in("shapes"), large),
        leaf=_sized(named_in("leaves"), large),
        paint=named_in("paints").get("inks", ""),
        mark=_sized(mark, large),
        mark_at=mark.get("at", ""),
    )


def plain_leaves(*, large: bool) -> list[Drawing]:
    doors = _read(DOORS)
    return [_sized(doors["leaves"][name], large) for name in doors["plain"]]


def _sized(entry: dict[str, Any], large: bool) -> Drawing:
    return tuple(entry.get("large" if large else "small", "").split())


def sprite(name: str) -> Drawing | None:
    return next((tuple(sheet[name]) for sheet in _sheets() if name in sheet), None)


def relic_sprite(name: str, emblem: str) -> str:
    """The name of a relic's large picture."""
    pictures = _read(FOLDER / "relics.toml")
    by_emblem = pictures["emblems"].get(emblem, "relic-box")
    noun = name.lower().partition(" of ")[0].rpartition(" ")[2]
    return str(pictures["words"].get(noun, by_emblem))


def inks() -> dict[str, int]:
    """The colours of the sprites."""
    return {letter: _decoded(colour) for letter, colour in _read(FOLDER / "inks.toml")["inks"].items()}


def letter(name: str) -> Drawing:
    return tuple(_read(FOLDER / "letters.toml")["letters"][name])


_read = cache(toml.read)


@cache
def _looks() -> dict[str, Path]:
    return {path.stem: path for path in sorted((FOLDER / "looks").glob("*.toml"))}


def _sheets() -> Iterator[dict[str, list[str]]]:
    """The heroes come first, since a crawl opens on them alone."""
    for path in sorted(FOLDER.glob("*.toml"), key=lambda path: (path.stem != "heroes", path)):
        yield _read(path).get("sprites", {})


def _decoded(value: Any) -> Any:
    """Colours as 0xRRGGBB, and drawings as their rows."""
    match value:
        case dict():
            return {key: _decoded(part) for key, part in value.items()}
        case list():
            return tuple(map(_decoded, value))
        case str():
            return int(value[1:], 16) if value.startswith("#") else tuple(value.split())
    return value
