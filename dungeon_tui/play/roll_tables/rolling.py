"""Rolling on a table, and on those that it calls."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from attrs import define, field

from dungeon_tui.analysis.dice_expression import Expression
from dungeon_tui.play.roll_tables.entry_text import Call, InlineDice, parts_of
from dungeon_tui.play.roll_tables.layout import layout_of
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.roll_tables import RollTable
from dungeon_tui.rules.core.wording import joined

DEEPEST = 8  # tables, the first included
MOST_TABLE_ROLLS = 50

# It is given a table's id and dice to roll for it, and gives their total and their faces as shown.
DiceRoller = Callable[[str, Expression], tuple[int, str]]


@define
class TableRoll:
    """One roll. A call past the limits is left in the text, for the game master to make or leave."""

    tables: Mapping[str, RollTable]
    ruleset_id: str
    roll_dice: DiceRoller
    working: list[str] = field(factory=list)  # every throw, in order
    foes: list[str] = field(factory=list)
    _rolls: int = 0

    def on(self, key: str, depth: int = 1, *, total: int | None = None) -> str:
        """`total` is what the table's own die came to, if that was typed in place of its faces."""
        if depth > DEEPEST or self._rolls == MOST_TABLE_ROLLS or key not in self.tables:
            return f"(roll on {key})"
        self._rolls += 1
        table = self.tables[key]
        layout = layout_of(table)
        if total is not None and total not in layout.die.rolls:
            raise RefusedError(f"{layout.die.name} cannot give {total}")
        roll = layout.die.rolls[0]
        if len(layout.die.rolls) > 1:  # Nobody has a d1 to throw.
            roll, shown = self.roll_dice(key, layout.die.expression) if total is None else (total, "")
            self._note(layout.die.name if depth == 1 else f"{key} {layout.die.name}", roll, shown)
        entry = table.entries[layout.entry_for(roll)]
        self.foes += entry.foes.get(self.ruleset_id, ())
        text = ""
        for part in parts_of(entry.text):
            if isinstance(part, Call):
                text += self.on(part.table, depth + 1)
            elif isinstance(part, InlineDice):
                roll, shown = self.roll_dice(key, part.expression)
                self._note(part.typed, roll, shown)
                text += str(roll)
            else:
                text += part
        return text

    def _note(self, dice: str, roll: int, shown: str) -> None:
        self.working.append(f"{dice} {shown}" if shown == f"[{roll}]" else joined(" ", dice, shown, f"= {roll}"))


def with_foes(text: str, foes: Iterable[str]) -> str:
    """The text, and then each kind of foe as `stage` takes it: `goblin x2, slinger`."""
    kinds = ", ".join(kind if count == 1 else f"{kind} x{count}" for kind, count in Counter(foes).items())
    return f"{text}{'.' if text[-1:].isalnum() else ''} To stage: {kinds}." if kinds else text
