"""Writing an adventure as a file for a person to edit."""

import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomlkit
from attrs import fields_dict

from dungeon_tui.rules.core.adventures.model import Adventure, WrittenRoom
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.story_choices import StoryChoice
from dungeon_tui.storage.files.serialization import unstructure
from dungeon_tui.storage.packs.reader import FORMAT

WIDTH = 100

GUIDE = """\
# An adventure for dungeon-tui. Change anything, and then, with this file's name for FILE:
#
#   dungeon-tui check FILE                          lists every problem
#   dungeon-tui play --adventure FILE               plays it; add --rules for another ruleset
#   dungeon-tui simulate --adventure FILE           shows how often a party wins, and where it falls
#   dungeon-tui adventure print FILE --out gm.html  makes the game master's copy
#
# Each [rooms.ID] is a room, and the party starts in the first. A room may have:
#
#   name, text   what the party finds
#   secret       for the game master alone
#   kind         empty, fight, hazard, parley, camp, pedlar, shrine, cache, story, corridor or boss
#   danger, kin  1 to 3, and the sort of creature; each ruleset draws its own foes by these
#   foes         a list for any ruleset, in place of that draw: { crawler = ["goblin", "goblin"] }
#   gives        tokens, got on clearing the room; a token is any words, such as "iron key"
#   relic        true for a choice of relics on clearing it
#   exits        room ids, or { to = "vault", door = "A steel door", needs = "iron key" }; a door may
#                also be hidden = true or one_way = true, and is written on one side only
#   choices      a story: each has a label and a success, and may have needs, or a test (body, wits
#                or charm) with a failure
#
# A success or a failure has text, and any of gives, takes, harm, heal, supplies, relic, scout,
# fight and ending ("victory" or "defeat"). Clearing a boss room is a victory too.
# docs/adventures.md has every key.

"""

# These are written even when they are empty, to be filled in.
_BLANKS = ("author", "intro", "victory", "defeat")
# Each of these is said once, above the first use of its key.
_NOTES = {
    "intro": "These three are shown at the start, and at each kind of ending.",
    "look": "This is the theme whose pictures it borrows.",
    "vigil": "The dungeon guards its relics, which makes it harder.",
    "water": "These cells of the plan are under water. A cell is x and y, with y downward.",
    "columns": "A column stands on the top left corner of each of these cells.",
    "rect": "A room's place on the plan is x, y, width and height. A door's cell is its `at`.",
    "number": "This is what the game master's map calls the room.",
    "door": "A door into this room has this name, unless it has its own.",
    "hint": "This can be told from outside.",
    "feature": "This is the room's ground, which each ruleset reads in its own way.",
    "loot": "The room guards supplies.",
    "lit": "An empty room that is lit costs no light or candle.",
    "art": "This is the prop in the story's picture.",
}

Foes = Mapping[str, list[str]]  # by ruleset


def adventure_text(adventure: Adventure, drawn: Mapping[str, Foes]) -> str:
    """`drawn` has foes to suggest for some of the rooms. They are written as comments."""
    notes = dict(_NOTES)
    heading = {"title": adventure.title} | dict.fromkeys(_BLANKS, "") | unstructure(adventure)
    heading.pop("rooms", None)
    heading.setdefault("look", adventure.look)
    lines = [f"format = {FORMAT}", "", "[adventure]", *_pairs(heading, notes)]
    for key, room in adventure.rooms.items():
        lines += _room_lines(key, room, drawn.get(key, {}), notes)
    return GUIDE + "\n".join(lines) + "\n"


def copied_text(path: Path) -> str:
    """A written adventure is copied whole, which keeps its pack sections and its author's comments."""
    return GUIDE + path.read_text(encoding="utf-8-sig").removeprefix(GUIDE)


def write_new_file(path: Path, text: str) -> None:
    try:
        stream = path.open("x", encoding="utf-8")
    except FileExistsError as error:
        raise RefusedError(f"{path}: it exists already, and is left as it is; choose another name") from error
    except OSError as error:
        raise RefusedError(f"{path}: {error.strerror}") from error
    try:
        with stream:
            stream.write(text)
    except OSError as error:
        path.unlink(missing_ok=True)  # Half a file would stand in the way of the next try.
        raise RefusedError(f"{path}: {error.strerror}") from error


def _room_lines(key: str, room: WrittenRoom, drawn: Foes, notes: dict[str, str]) -> Iterator[str]:
    values = unstructure(room)
    choices = values.pop("choices", ())
    if exits := values.pop("exits", ()):
        values["exits"] = [one["to"] if len(one) == 1 else one for one in exits]
    section = f"rooms.{tomlkit.key(key).as_string()}"
    yield from ("", f"[{section}]", *_pairs(values, notes))
    for ruleset_id, foes in drawn.items():
        yield f"# foes.{ruleset_id} = {_inline(foes)}"
    for choice in choices:
        yield from ("", f"[[{section}.choices]]")
        for name in filter(choice.__contains__, fields_dict(StoryChoice)):
            value = choice[name]
            # An inline table must keep to one line, so a long outcome is written a key at a time.
            if isinstance(value, dict) and len(f"{name} = {_inline(value)}") > WIDTH:
                yield from (_pair(f"{name}.{part}", value[part]) for part in value)
            else:
                yield _pair(name, value)


def _pairs(values: dict[str, Any], notes: dict[str, str]) -> Iterator[str]:
    for key, value in values.items():
        if key in notes:
            yield f"# {notes.pop(key)}"
        yield _pair(key, value)


def _pair(key: str, value: Any) -> str:
    line = f"{key} = {_inline(value)}"
    if len(line) <= WIDTH:
        return line
    if isinstance(value, str):
        rows = textwrap.wrap(value, WIDTH, break_long_words=False, break_on_hyphens=False)
        quoted = tomlkit.string("\n".join([*rows, ""]), multiline=True).as_string()
        return f"{key} = {quoted[:3]}\n{quoted[3:]}"
    if isinstance(value, list):
        return "\n".join([f"{key} = [", *(f"  {row}" for row in _rows(value)), "]"])
    return line


def _rows(items: list[Any]) -> list[str]:
    """Cells share their rows, and anything else has one to itself."""
    rows: list[str] = []
    for item in items:
        written = f"{_inline(item)},"
        if rows and isinstance(item, list) and len(f"  {rows[-1]} {written}") <= WIDTH:
            rows[-1] += f" {written}"
        else:
            rows.append(written)
    return rows


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{tomlkit.key(key).as_string()} = {_inline(part)}" for key, part in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return str(tomlkit.item(value).as_string())
