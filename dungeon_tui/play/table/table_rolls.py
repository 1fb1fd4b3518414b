"""`roll on TABLE` and `odds on TABLE`: finding the table that is meant, and what is said of it."""

import re
from collections.abc import Iterator

from attrs import evolve, frozen

from dungeon_tui.analysis.dice_expression import Expression
from dungeon_tui.analysis.odds import percent
from dungeon_tui.play.roll_tables.layout import layout_of
from dungeon_tui.play.roll_tables.reading import Tables, shipped_tables
from dungeon_tui.play.roll_tables.rolling import DiceRoller, TableRoll, with_foes
from dungeon_tui.play.table.scene_steps import TableEvent
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.rolled_amounts import Throw, roll_with
from dungeon_tui.play.table.syntax.words import match, matches, unquoted
from dungeon_tui.rules.core.dice import Faces
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.steps import Roll, Step, StepContext
from dungeon_tui.rules.core.views import LogEntry

CUE = "secret-table"


def after_on(text: str) -> str | None:
    """What follows the word `on`, if the text starts with it."""
    found = re.match(r"(?i)on(?: |$|(?=:))", text)
    return text[found.end() :] if found else None


def all_tables(snapshot: TableSnapshot) -> Tables:
    return {**shipped_tables(), **snapshot.roll_tables}


def table_names(snapshot: TableSnapshot) -> dict[str, str]:
    """Each name that can be typed, with the id that it stands for: the table's own first, and those of themes last.

    In a crypt, `names` stands for `crypt-names`, unless a pack or the adventure has `names` of its own.
    """
    own, tables = snapshot.roll_tables, all_tables(snapshot)
    prefix = f"{snapshot.theme}-"
    themed = {key.removeprefix(prefix): key for key in tables if key.startswith(prefix)}
    names = {key: key for key in own}
    for key in (*themed, *sorted(tables, key=is_for_a_theme)):
        names.setdefault(key, themed.get(key, key))
    return names


def is_for_a_theme(key: str) -> bool:
    """Whether it is one such as `crypt-names`, for which there is a shipped `names`."""
    return key.partition("-")[2] in shipped_tables()


def find_table(snapshot: TableSnapshot, typed: str) -> str:
    typed = unquoted(typed.strip())
    if not typed:
        raise RefusedError("name a table before the faces; roll on lists them")
    names = table_names(snapshot)
    found = matches(typed, names)
    if len(own := [name for name in found if name in snapshot.roll_tables]) == 1:
        return own[0]
    if not found:
        titles = {table.name: key for key, table in all_tables(snapshot).items() if table.name}
        if matches(typed, titles):
            return titles[match("table", typed, titles)]
    return names[match("table", typed, names)]


def title(snapshot: TableSnapshot, key: str) -> str:
    return all_tables(snapshot)[key].title(key)


def die_name(snapshot: TableSnapshot, key: str) -> str:
    return layout_of(all_tables(snapshot)[key]).die.name


def main_tables(snapshot: TableSnapshot) -> dict[str, str]:
    """`table_names`, less the shipped ones that name a theme."""
    names = table_names(snapshot)
    return {name: key for name, key in names.items() if name in snapshot.roll_tables or not is_for_a_theme(name)}


def listing(snapshot: TableSnapshot) -> Iterator[str]:
    main = main_tables(snapshot)
    others = [name for name in table_names(snapshot) if name not in main]
    width = max(map(len, main))
    yield from (f"{name:<{width}}  {die_name(snapshot, key):<4}  {title(snapshot, key)}" for name, key in main.items())
    if others:
        yield f"By theme: {', '.join(others)}."


def total_and_faces(snapshot: TableSnapshot, key: str, typed: str) -> tuple[int | None, str]:
    """Faces may start with the whole roll of the table's die: `=7`, or for a d66 a bare `35`."""
    is_of_digits = die_name(snapshot, key) in ("d66", "d666")
    found = re.match(r"\s*(=?)\s*([0-9]{1,5})(?![0-9])", typed)
    if found and (found[1] or (is_of_digits and len(found[2]) > 1)):
        return int(found[2]), typed[found.end() :].lstrip(" ,")
    return None, typed


def rolled_entry(snapshot: TableSnapshot, key: str, total: int | None, roll_dice: DiceRoller) -> LogEntry:
    roll = TableRoll(all_tables(snapshot), snapshot.ruleset_info.id, roll_dice)
    result = roll.on(key, total=total)
    text = f"{title(snapshot, key)}: {with_foes(result, roll.foes)}"
    return LogEntry(CUE, text, working=f"({'; '.join(roll.working)})" if roll.working else "")


class _DiceWantedError(Exception):
    def __init__(self, asked: Roll) -> None:
        self.asked = asked


@frozen
class RollByHand(Step):
    """Rolls on a table with real dice. An entry decides which dice come next, so each throw starts the roll afresh."""

    snapshot: TableSnapshot
    key: str
    total: int | None
    faces: Faces  # those thrown so far

    def run(self, context: StepContext) -> None:
        left = self.faces

        def roll_dice(key: str, dice: Expression) -> tuple[int, str]:
            nonlocal left
            total, shown, wanted, left = roll_with(dice, left)
            if wanted:
                raise _DiceWantedError(Roll(wanted, title(self.snapshot, key)))
            return total, shown

        try:
            context.emit(TableEvent((rolled_entry(self.snapshot, self.key, self.total, roll_dice),)))
        except _DiceWantedError as wanted:
            context.enqueue(Throw(wanted.asked, lambda faces: evolve(self, faces=self.faces + faces)))


def odds_lines(snapshot: TableSnapshot, key: str) -> Iterator[str]:
    table = all_tables(snapshot)[key]
    layout = layout_of(table)
    labels, chances = layout.labels(), layout.chances()
    label_width, chance_width = max(map(len, labels)), max(len(str(chance)) for chance in chances)
    yield f"{title(snapshot, key)}, on {layout.die.name}:"
    for label, chance, entry in zip(labels, chances, table.entries, strict=True):
        yield f"{label:>{label_width}} {percent(chance, 1):>6} {chance!s:<{chance_width}}  {entry.text}"
