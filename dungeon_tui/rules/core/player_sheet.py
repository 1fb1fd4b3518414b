"""A hero's sheet as its player wants it, with the sums done. It leaves out whatever passes, such as the dark."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import field, frozen


@frozen
class Score:
    """A number to show large."""

    label: str
    value: str
    note: str = ""
    brief: str = ""  # what to say where there is room for one figure, if that is more than its value


@frozen
class Track:
    """Something that gets spent. If its steps have names, they are its `rungs`, best first."""

    label: str
    left: int
    most: int
    note: str = ""
    unrolled: bool = field(default=False, kw_only=True)  # It has nothing left only because its dice are yet to come.
    rungs: tuple[str, ...] = ()


@frozen
class Entry:
    """A weapon, a spell or the like."""

    name: str
    figures: tuple[str, ...] = ()  # one for each of its listing's columns
    text: str = ""
    brief: str = ""  # the one figure that matters most, such as `6 mana`


@frozen
class Listing:
    title: str
    columns: tuple[str, ...]
    entries: tuple[Entry, ...]
    note: str = ""
    holds: Literal["", "gear", "spells"] = ""


@frozen
class PlayerSheet:
    kind: str = ""
    scores: tuple[Score, ...] = ()
    tracks: tuple[Track, ...] = ()
    listings: tuple[Listing, ...] = ()


@frozen
class SheetExtras:
    """What a ruleset needs for a sheet, besides its book and state."""

    words: Mapping[str, str]  # the `sheet` table of its `handout.toml`, as the house rules have it
    made_up_spells: tuple[tuple[str, Mapping[str, Any]], ...] = ()  # the name and settings of each
