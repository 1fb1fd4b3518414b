"""What a site is read, named and stocked by. content/dungeon/sites.toml holds it, and explains each key."""

import re
from collections.abc import Iterable
from typing import Literal

from attrs import frozen

from dungeon_tui.rules.core.adventures.model import RoomKind
from dungeon_tui.rules.core.story_choices import StoryChoice


@frozen(kw_only=True)
class Topic:
    words: tuple[str, ...]
    names: tuple[str, ...]
    suggests: RoomKind | None = None
    art: str = "chest"


@frozen(kw_only=True)
class Share:
    """One room's part of a crawl's worth of danger and reward."""

    kinds: tuple[RoomKind, ...]
    where: Literal["on the way", "aside", "in secret", "in the open", "in a hiding place"]
    along: int | None = None
    danger: int = 1
    loot: bool = False
    relic: bool = False


@frozen(kw_only=True)
class SiteWords:
    shares: tuple[Share, ...]
    looks: dict[str, tuple[str, ...]]
    kins: dict[str, tuple[str, ...]]
    cues: dict[str, tuple[str, ...]]
    topics: tuple[Topic, ...]
    rooms: dict[str, tuple[str, ...]]
    doors: dict[str, tuple[str, ...]]
    door_nouns: dict[str, str]
    lines: dict[str, tuple[str, ...]]
    hints: dict[str, tuple[str, ...]]
    find: tuple[StoryChoice, ...]


def mentions(text: str, words: Iterable[str]) -> bool:
    """Whether the text has one of the words or phrases, whole or with a plural's ending."""
    padded = " " + re.sub(r"\W+", " ", text) + " "
    return any(f" {word}{ending} " in padded for word in words if word in padded for ending in ("", "s", "es"))
