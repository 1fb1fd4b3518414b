"""The `check` command: the problems of a pack or an adventure, or else what it does."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import get_args

from attrs import AttrsInstance, fields_dict, has

from dungeon_tui.cli import adventure_summary
from dungeon_tui.play.roll_tables.layout import layout_of
from dungeon_tui.play.roll_tables.reading import own_tables, read_tables, shipped_tables
from dungeon_tui.random_stream import dungeon_for_seed
from dungeon_tui.rules.core.adventures.warnings import warnings
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.difficulty import Difficulty
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.pack_checks import may_hold_foes
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.core.wording import counted, joined
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.adventures import names as adventure_names
from dungeon_tui.storage.adventures.listing import is_export
from dungeon_tui.storage.adventures.loading import load_adventure
from dungeon_tui.storage.adventures.reading import is_adventure
from dungeon_tui.storage.packs.content_set import SHIPPED, ContentSet
from dungeon_tui.storage.packs.loading import load_pack
from dungeon_tui.storage.packs.names import corrected_path, resolve_shipped
from dungeon_tui.storage.packs.reader import TABLES, fault_text
from dungeon_tui.storage.shipped.content import SHARED
from dungeon_tui.storage.user.save_files import is_file

SEEDS = 300  # How many dungeons are searched for what a pack adds.
MOST_NAMED = 12
SAMPLE_SEED = "1"  # It stocks an export for the summary.


def check(path: Path) -> int:
    return _check_adventure(str(path)) if _is_adventure(path) else _check_pack(path)


def _is_adventure(path: Path) -> bool:
    """A pack keeps any name that an adventure has too."""
    try:
        pack = resolve_shipped(corrected_path(path))
    except RefusedError:
        pack = path
    if not os.path.lexists(pack):
        return adventure_names.may_mean_one(str(path))
    with suppress(RefusedError):
        return is_file(pack) and is_adventure(pack)
    return True  # Either check would say why it cannot be read, and this one allows the larger file.


def _check_pack(path: Path) -> int:
    pack = load_pack(path, SHIPPED)
    faults = [*pack.faults, *read_tables(pack.content_set).faults]
    if faults := faults or list(_faults_at_other_difficulties(lambda level: load_pack(path, level).faults)):
        return _list_faults(faults)
    print(*(printable(f"{file}: no problems.") for file in pack.files), sep="\n")
    print(*(list(_summary(pack.content_set, _sample(pack.content_set.atlas))) or ["It changes nothing."]), sep="\n")
    return 0


def _check_adventure(name: str) -> int:
    try:
        loaded = load_adventure(name, SHIPPED)
    except RefusedError as refusal:
        return _list_faults([str(refusal)])
    content_set = loaded.content_set
    faults = [*loaded.faults, *read_tables(content_set).faults]
    if not faults and any(map(content_set.has_for, RULESETS)):
        faults = list(_faults_at_other_difficulties(lambda level: load_adventure(name, level).faults))
    found = warnings(loaded.sound) if loaded.sound else ()
    doubts = [fault_text(loaded.path, one.key, f"warning: {one.text}") for one in found]
    if faults:
        return _list_faults(faults, doubts)
    adventure = content_set.adventure_for(SAMPLE_SEED)
    assert adventure
    verdict = joined(", and ", "no problems", counted(len(doubts), "warning") if doubts else "")
    print(*map(printable, [*doubts, f"{loaded.path}: {verdict}."]), sep="\n")
    print(*adventure_summary.summary(adventure, content_set), *_summary(content_set, {}), sep="\n")
    if is_export(loaded.path):
        print(f"Each seed stocks it anew. This is --seed {SAMPLE_SEED}.")
    return 0


def _list_faults(faults: list[str], doubts: Sequence[str] = ()) -> int:
    total = joined(" and ", counted(len(faults), "problem"), counted(len(doubts), "warning") if doubts else "")
    print(*map(printable, [*faults, *doubts]), f"{total}.", sep="\n", file=sys.stderr)
    return 2


def _faults_at_other_difficulties(faults_over: Callable[[ContentSet], list[str]]) -> Iterator[str]:
    for level in get_args(Difficulty):
        if level != SHIPPED.difficulty:
            for fault in faults_over(ContentSet(level)):
                yield f"{fault} (at --difficulty {level})"


def _sample(atlas: Atlas) -> dict[int, Dungeon]:
    return {seed: dungeon_for_seed(atlas, str(seed)) for seed in range(1, SEEDS + 1)}


def _summary(content_set: ContentSet, dungeons: dict[int, Dungeon]) -> Iterator[str]:
    """What the pack's sections change, and in which of any generated `dungeons` that can be found."""
    atlas = content_set.atlas
    sections = {SHARED: list(_change_lines(SHIPPED.atlas, atlas))}
    if dungeons:
        sections[SHARED] += [*_theme_lines(atlas, dungeons), *_story_lines(atlas, dungeons)]
    for ruleset_info in RULESETS:
        book = content_set.book(ruleset_info)
        lines = list(_change_lines(SHIPPED.book(ruleset_info), book))
        if house := content_set.house(ruleset_info):
            lines.append(f"sets {', '.join(house)}")
        if dungeons:
            lines += _foe_lines(ruleset_info, book, dungeons)
        sections[ruleset_info.id] = lines
    sections[TABLES] = list(_table_lines(content_set))
    for name, lines in sections.items():
        if lines:
            yield from (name, *(f"  {line}" for line in lines))


def _table_lines(content_set: ContentSet) -> Iterator[str]:
    for key, table in own_tables(content_set).items():
        entries = "1 entry" if len(table.entries) == 1 else f"{len(table.entries)} entries"
        yield f"{'changes' if key in shipped_tables() else 'adds'} {key}: {entries}, on {layout_of(table).die.name}"


def _change_lines(before: AttrsInstance, after: AttrsInstance) -> Iterator[str]:
    for name in fields_dict(type(after)):
        old, new = getattr(before, name), getattr(after, name)
        if old == new:
            continue
        if isinstance(new, dict):
            if added := [key for key in new if key not in old]:
                yield f"adds {name}: {_listed(added)}"
            if changed := [key for key in old if old[key] != new[key]]:
                yield f"changes {name}: {_listed(changed)}"
        elif isinstance(new, tuple):
            yield f"adds {name}: {len(new) - len(old)} more" if new[: len(old)] == old else f"replaces {name}"
        elif has(type(new)):
            changed = [key for key in fields_dict(type(new)) if getattr(old, key) != getattr(new, key)]
            yield f"changes {name}: {_listed(changed)}"
        else:
            yield f"changes {name}"


def _theme_lines(atlas: Atlas, dungeons: dict[int, Dungeon]) -> Iterator[str]:
    for name, theme in atlas.themes.items():
        if theme != (shipped := SHIPPED.atlas.themes.get(name)):
            own = {place.name for place in theme.places if not shipped or place not in shipped.places}
            seeds = [
                seed
                for seed, dungeon in dungeons.items()
                if dungeon.name == theme.name and (not own or any(room.name in own for room in dungeon.rooms))
            ]
            yield f"{name}, with {counted(len(own), 'room')} new or changed, {_where_found(seeds)}"


def _story_lines(atlas: Atlas, dungeons: dict[int, Dungeon]) -> Iterator[str]:
    for name, story in atlas.stories.items():
        if story != SHIPPED.atlas.stories.get(name):
            seeds = [seed for seed, dungeon in dungeons.items() if any(room.story == name for room in dungeon.rooms)]
            yield f"{name} {_where_found(seeds)}"


def _foe_lines(ruleset_info: RulesetInfo, book: BookLike, dungeons: dict[int, Dungeon]) -> Iterator[str]:
    """Where each foe that the pack adds can be met. Only a ruleset's own pack checks can tell."""
    seeds: dict[str, list[int]] = {foe: [] for foe in book.foes if foe not in SHIPPED.book(ruleset_info).foes}
    if not seeds or "pack_checks" not in ruleset_info.parts:
        return
    met_in = ruleset_info.pack_checks().met_in
    for seed, dungeon in dungeons.items():
        met = {foe for room in dungeon.rooms if may_hold_foes(room) for foe in met_in(book, room)}
        for foe in met.intersection(seeds):
            seeds[foe].append(seed)
    yield from (f"{foe} {_where_found(found)}" for foe, found in seeds.items())


def _where_found(seeds: list[int]) -> str:
    if not seeds:
        return f"is in none of {SEEDS} dungeons"
    return f"is in {len(seeds)} of {SEEDS} dungeons, such as --seed {seeds[0]}"


def _listed(ids: list[str]) -> str:
    text = ", ".join(ids[:MOST_NAMED])
    if len(ids) > MOST_NAMED:
        text += f" and {len(ids) - MOST_NAMED} more"
    return text
