"""Several names on one line: `Bram Ilse`, `Bram, Ilse and Grok`, or a whole side."""

from collections.abc import Iterable

from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import matches
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.table_rules import Side, Who

SIDES = {"heroes": Side.HERO, "foes": Side.FOE}


def everyone_on(snapshot: TableSnapshot, side: Side) -> list[Who]:
    found = [who for who in snapshot.everyone.values() if who.side is side]
    if not found:
        raise RefusedError(f"there is no {side} at the table")
    return found


def at_next_name(snapshot: TableSnapshot, words: list[str]) -> None:
    """Take commas and `and` out of the way of the name at the front of `words`."""
    if words[0] not in snapshot.everyone:
        words[:1] = [part for part in words[0].split(",") if part] or words[:1]
    if len(words) > 1 and words[0].casefold() == "and" and "and" not in map(str.casefold, snapshot.everyone):
        words.pop(0)
        at_next_name(snapshot, words)


def group_named(snapshot: TableSnapshot, word: str, groups: Iterable[str]) -> str:
    """The group that the word means, if it means one. A whole name comes before it, and so does a shared prefix."""
    found = matches(word, [*snapshot.names_in_use, *groups])
    return found[0] if len(found) == 1 and found[0] not in snapshot.names_in_use else ""
