"""Write the reference of a pack's keys from the classes and limits that check them: python docs/pack_keys.py"""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args, get_origin

from attrs import NOTHING, fields_dict, has

from dungeon_tui.play.roll_tables.reading import LIMITS as TABLE_LIMITS
from dungeon_tui.rules.core import atlas_checks
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.pack_checks import Reference
from dungeon_tui.rules.core.roll_tables import RollTable
from dungeon_tui.rules.registry import RULESETS
from dungeon_tui.storage.files.serialization import fields_by_key
from dungeon_tui.storage.packs import merging
from dungeon_tui.storage.packs.field_types import choices, optional_type
from dungeon_tui.storage.packs.merging import Limits, Merger, limit_or_default
from dungeon_tui.storage.packs.reader import TABLES
from dungeon_tui.storage.shipped.content import SHARED

PAGE = Path(__file__).parent / "pack-keys.md"
INTRO = (
    "A new entry needs the keys in **bold**, unless it is `like` another. A range after dice is what they may total. "
    "[Packs](packs.md) says how to write one, and each ruleset's page lists its `house` switches."
)


def _takes(kind: Any, limits: Limits) -> str:
    if kind == bool | str:
        return "true, false or an id"
    if present := optional_type(kind):
        return f'{_takes(present, limits)}, or `"none"`'
    if known := choices(kind):
        return " ".join(f"`{one}`" for one in known if one)
    if kind in (int, Dice):
        span = limit_or_default(limits, merging.DEFAULT_NUMBER if kind is int else merging.DEFAULT_DICE_TOTAL)
        return f"{'dice, ' if kind is Dice else ''}{span.least} to {span.most}"
    if kind is str:
        names = next((one for one in limits if isinstance(one, Reference)), None)
        return (
            (names.noun if names.among else "word")
            if names
            else f"text of up to {limit_or_default(limits, merging.DEFAULT_TEXT).most}"
        )
    if get_origin(kind) is tuple:
        count = limit_or_default(limits, merging.DEFAULT_LIST)
        length = count.most if count.least == count.most else f"{count.least} to {count.most}"
        label = "list" if count == merging.DEFAULT_LIST else f"list of {length}"
        return f"{label}: {_takes(get_args(kind)[0], limits)}"
    if get_origin(kind) is dict:
        return f"table: {_takes(get_args(kind)[1], limits)}"
    return "true or false" if kind is bool else "table"


def _inner(kind: Any, path: str) -> tuple[Any, str]:
    """The class that a key holds, through any lists and tables, and the path to one."""
    if get_origin(kind) is dict:
        return _inner(get_args(kind)[1], f"{path}.ID")
    if get_origin(kind) is tuple:
        return _inner(get_args(kind)[0], f"{path}[]")
    kind = optional_type(kind) or kind
    return kind if has(kind) and kind is not Dice else None, path


def _paths(kind: type, path: str) -> Iterator[tuple[type, str]]:
    yield kind, path
    for name, key in fields_dict(kind).items():
        inner, below = _inner(key.type, f"{path}.{name}")
        if inner:
            yield from _paths(inner, below)


def _section(name: str, root: type, reader: Merger, *, is_an_entry: bool = False) -> Iterator[str]:
    yield f"## {name}"
    paths: dict[type, list[str]] = {}
    for kind, path in _paths(root, f"{name}.ID" if is_an_entry else name):
        paths.setdefault(kind, []).append(path.removeprefix(f"{name}."))
    for kind, where in paths.items():
        comments = dict(re.findall(r"(?m)^    (\w+): .*  # (.*)$", inspect.getsource(kind)))
        is_new = any("ID" in path or "[]" in path for path in where)
        rows = []
        for key, field in fields_by_key(kind).items():
            if kind is root and not is_an_entry and _inner(field.type, "")[0]:
                continue  # It has a heading of its own.
            label = f"**`{key}`**" if is_new and field.default is NOTHING else f"`{key}`"
            rows.append(
                f"| {label} | {_takes(field.type, reader.limits_of(kind, key))} | {comments.get(field.name, '')} |"
            )
        if rows:
            yield f"### {', '.join(f'`{path}`' for path in where)}"
            yield "\n".join(["| Key | Takes | Note |", "|---|---|---|", *rows])


def page() -> str:
    parts = ["<!-- Made by docs/pack_keys.py. -->", "# A pack's keys", INTRO]
    parts += _section(SHARED, Atlas, Merger(atlas_checks.PACK_CHECKS.limits))
    parts += _section(TABLES, RollTable, Merger(TABLE_LIMITS), is_an_entry=True)
    for ruleset_info in RULESETS:
        parts += _section(ruleset_info.id, ruleset_info.ruleset().book_type, Merger(ruleset_info.pack_checks().limits))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
