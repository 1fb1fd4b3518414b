"""The `check` command: a pack's problems, or else what it does."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from attrs import fields_dict

from dungeon_tui.random_stream import dungeon_for_seed
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.pack_checks import may_hold_foes
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.packs.content_set import SHIPPED, ContentSet
from dungeon_tui.storage.packs.loading import load_pack
from dungeon_tui.storage.shipped.content import SHARED, Difficulty

SEEDS = 300
MOST_NAMED = 12


def check(path: Path) -> int:
    pack = load_pack(path, SHIPPED)
    faults = pack.faults or [
        f"{fault} (at --difficulty {level})"
        for level in get_args(Difficulty)
        if level != SHIPPED.difficulty
        for fault in load_pack(path, ContentSet(level)).faults
    ]
    if faults:
        print(*map(printable, faults), _counted(len(faults), "problem") + ".", sep="\n", file=sys.stderr)
        return 2
    print(*(printable(f"{file}: no problems.") for file in pack.files), sep="\n")
    print(*(list(_summary(pack.content_set)) or ["It changes nothing."]), sep="\n")
    return 0


def _summary(content_set: ContentSet) -> Iterator[str]:
    dungeons = {seed: dungeon_for_seed(content_set.atlas, str(seed)) for seed in range(1, SEEDS + 1)}
    sections = {SHARED: [*_changes(SHIPPED.atlas, content_set.atlas), *_themes(content_set.atlas, dungeons)]}
    for ruleset_info in RULESETS:
        house = [f"sets {', '.join(content_set.house(ruleset_info))}"] * bool(content_set.house(ruleset_info))
        sections[ruleset_info.id] = [
            *_changes(SHIPPED.book(ruleset_info), content_set.book(ruleset_info)),
            *house,
            *_foes(ruleset_info, content_set.book(ruleset_info), dungeons),
        ]
    for name, lines in sections.items():
        if lines:
            yield from (name, *(f"  {line}" for line in lines))


def _changes(before: Any, after: Any) -> Iterator[str]:
    for name in fields_dict(type(after)):
        old, new = getattr(before, name), getattr(after, name)
        if old == new:
            continue
        if isinstance(new, dict):
            added, changed = [key for key in new if key not in old], [key for key in old if old[key] != new[key]]
            yield from (f"{verb} {name}: {_named(ids)}" for verb, ids in (("adds", added), ("changes", changed)) if ids)
        elif not isinstance(new, tuple):
            changed = [key for key in fields_dict(type(new)) if getattr(old, key) != getattr(new, key)]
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


def _foes(ruleset_info: RulesetInfo, book: BookLike, dungeons: dict[int, Dungeon]) -> Iterator[str]:
    seeds: dict[str, list[int]] = {foe: [] for foe in book.foes if foe not in SHIPPED.book(ruleset_info).foes}
    met_in = ruleset_info.pack_checks().met_in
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
