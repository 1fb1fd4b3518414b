"""The `check` command: a pack's problems, or else what it does."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from dungeon_tui.chance import dungeon_of
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.checks import may_hold_foes
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage.content import SHARED, Difficulty
from dungeon_tui.storage.packs import SHIPPED, Stock
from dungeon_tui.storage.shapes import keys_of
from dungeon_tui.storage.unpacking import unpack

SEEDS = 300
MOST_NAMED = 12


def check(path: Path) -> int:
    pack = unpack(path, SHIPPED)
    faults = pack.faults or [
        f"{fault} (at --difficulty {level})"
        for level in get_args(Difficulty)
        if level != SHIPPED.difficulty
        for fault in unpack(path, Stock(level)).faults
    ]
    if faults:
        print(*map(printable, faults), _counted(len(faults), "problem") + ".", sep="\n", file=sys.stderr)
        return 2
    print(*(printable(f"{file}: no problems.") for file in pack.files), sep="\n")
    print(*(list(_summary(pack.stock)) or ["It changes nothing."]), sep="\n")
    return 0


def _summary(stock: Stock) -> Iterator[str]:
    dungeons = {seed: dungeon_of(stock.atlas, str(seed)) for seed in range(1, SEEDS + 1)}
    sections = {SHARED: [*_changes(SHIPPED.atlas, stock.atlas), *_themes(stock.atlas, dungeons)]}
    for listing in RULESETS:
        house = [f"sets {', '.join(stock.house(listing))}"] * bool(stock.house(listing))
        sections[listing.id] = [
            *_changes(SHIPPED.book(listing), stock.book(listing)),
            *house,
            *_foes(listing, stock.book(listing), dungeons),
        ]
    for name, lines in sections.items():
        if lines:
            yield from (name, *(f"  {line}" for line in lines))


def _changes(before: Any, after: Any) -> Iterator[str]:
    for name in keys_of(type(after)):
        old, new = getattr(before, name), getattr(after, name)
        if old == new:
            continue
        if isinstance(new, dict):
            added, changed = [key for key in new if key not in old], [key for key in old if old[key] != new[key]]
            yield from (f"{verb} {name}: {_named(ids)}" for verb, ids in (("adds", added), ("changes", changed)) if ids)
        elif not isinstance(new, tuple):
            changed = [key for key in keys_of(type(new)) if getattr(old, key) != getattr(new, key)]
            yield f"changes {name}: {_named(changed)}"
        else:
            yield f"adds {name}: {len(new) - len(old)} more" if new[: len(old)] == old else f"replaces {name}"


def _themes(atlas: Atlas, dungeons: dict[int, Dungeon]) -> Iterator[str]:
    for name, theme in atlas.themes.items():
        if theme != (shipped := SHIPPED.atlas.themes.get(name)):
            own = {place.name for place in theme.places if not shipped or place not in shipped.places}
            seeds = [
                seed
                for seed, dungeon in dungeons.items()
                if dungeon.name == theme.name and (not own or any(room.name in own for room in dungeon.rooms))
            ]
            yield f"{name}, with {_counted(len(own), 'room')} new or changed, {_found(seeds)}"


def _foes(listing: Listing, book: Any, dungeons: dict[int, Dungeon]) -> Iterator[str]:
    seeds: dict[str, list[int]] = {foe: [] for foe in book.foes if foe not in SHIPPED.book(listing).foes}
    met_in = listing.checks().met_in
    for seed, dungeon in dungeons.items() if seeds else ():
        for foe in {foe for room in filter(may_hold_foes, dungeon.rooms) for foe in met_in(book, room)} & set(seeds):
            seeds[foe].append(seed)
    yield from (f"{foe} {_found(found)}" for foe, found in seeds.items())


def _found(seeds: list[int]) -> str:
    if not seeds:
        return f"is in none of {SEEDS} dungeons"
    return f"is in {len(seeds)} of {SEEDS} dungeons, such as --seed {seeds[0]}"


def _named(ids: list[str]) -> str:
    return ", ".join(ids[:MOST_NAMED]) + f" and {len(ids) - MOST_NAMED} more" * (len(ids) > MOST_NAMED)


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
