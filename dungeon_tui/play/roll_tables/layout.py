"""The die that a table takes, and which of its rolls give each entry."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby, islice, product

from attrs import frozen

from dungeon_tui.analysis.dice_expression import Constant, Expression, Operation
from dungeon_tui.analysis.dice_pool import DicePool
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import with_minus
from dungeon_tui.rules.core.pack_checks import Bounds, Problem
from dungeon_tui.rules.core.roll_tables import RollTable
from dungeon_tui.storage.packs.values import dice_within

HIGHEST_ROLL = 1_000
_COMMON_SIDES = (4, 6, 8, 10, 12, 20)


@frozen
class TableDie:
    name: str
    expression: Expression
    rolls: Sequence[int]  # all that it can give, in order
    is_even: bool = True  # whether they are equally likely


@frozen
class Layout:
    die: TableDie
    rolls: list[Sequence[int]]  # for each entry

    def entry_for(self, roll: int) -> int:
        return next(index for index, rolls in enumerate(self.rolls) if roll in rolls)

    def labels(self) -> list[str]:
        return [_span(rolls) for rolls in self.rolls]

    def chances(self) -> list[Fraction]:
        odds = self.die.expression.odds()
        return [Fraction(sum(map(odds.quantity, rolls)), odds.denominator()) for rolls in self.rolls]


def layout_of(table: RollTable) -> Layout:
    problems: list[Problem] = []
    layout = _laid_out(table, problems)
    if problems or not layout:
        raise RefusedError(f"that table cannot be rolled on: {problems[0].text}")
    return layout


def layout_problems(table: RollTable) -> list[Problem]:
    """Their keys start inside the table."""
    problems: list[Problem] = []
    _laid_out(table, problems)
    return problems


def _laid_out(table: RollTable, problems: list[Problem]) -> Layout | None:
    die = None
    try:
        die = _named_die(table.die) if table.die else None
    except RefusedError as refusal:
        problems.append(Problem(("die",), str(refusal)))
    if not any(entry.range for entry in table.entries):
        return None if problems else _by_weight(table, die, problems)
    spans = list(_spans(table, problems))
    return None if problems else _by_range(spans, die or _implied_die(spans), problems)


def _by_weight(table: RollTable, die: TableDie | None, problems: list[Problem]) -> Layout | None:
    total = sum(entry.weight for entry in table.entries)
    if not 0 < total <= HIGHEST_ROLL:
        problems.append(Problem(("entries",), f"their weights come to {total:,}, and the limit is {HIGHEST_ROLL:,}"))
        return None
    die = die or _plain_die(total)
    if not die.is_even and total != len(table.entries):
        problems.append(Problem(("die",), f"the rolls of {die.name} are not equally likely; give ranges, not weights"))
    elif total != len(die.rolls):
        problems.append(Problem(("die",), f"{die.name} has {len(die.rolls)} results, and the entries take {total}"))
    rolls = iter(die.rolls)
    return Layout(die, [list(islice(rolls, entry.weight)) for entry in table.entries])


def _spans(table: RollTable, problems: list[Problem]) -> Iterator[tuple[int, int]]:
    for place, entry in enumerate(table.entries, start=1):
        try:
            if entry.weight != 1 or not entry.range:
                raise RefusedError("in a table with ranges, every entry has a range and no weight")
            yield _read_range(entry.range)
        except RefusedError as refusal:
            problems.append(Problem(("entries", place, "range"), str(refusal)))


def _read_range(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,4})(?: ?(?:-|to|\.\.) ?([0-9]{1,4}))?", with_minus(text))
    if not found:
        raise RefusedError(f'expected a roll or a range, such as "7" or "2-5", not {text!r}')
    low, high = (100 if digits == "00" else int(digits) for digits in (found[1], found[2] or found[1]))
    if not low <= high <= HIGHEST_ROLL:
        raise RefusedError(f"a range runs from low to high, up to {HIGHEST_ROLL:,}")
    return low, high


def _by_range(spans: list[tuple[int, int]], die: TableDie, problems: list[Problem]) -> Layout:
    owners: dict[int, int] = {}
    layout = Layout(die, [[roll for roll in die.rolls if low <= roll <= high] for low, high in spans])
    for place, (span, rolls) in enumerate(zip(spans, layout.rolls, strict=True), start=1):
        key = ("entries", place, "range")
        if impossible := [end for end in span if end not in die.rolls]:
            problems.append(Problem(key, f"{die.name} cannot give {impossible[0]}"))
        if taken := [roll for roll in rolls if roll in owners]:
            problems.append(Problem(key, f"overlaps entry {owners[taken[0]]} at {taken[0]}"))
        owners.update(dict.fromkeys(rolls, place))
    if gaps := [_span(list(run)) for has_entry, run in groupby(die.rolls, owners.__contains__) if not has_entry]:
        problems.append(Problem(("entries",), f"no entry has {', '.join(gaps)}, which {die.name} can give"))
    return layout


def _implied_die(spans: list[tuple[int, int]]) -> TableDie:
    low, high = min(low for low, _ in spans), max(high for _, high in spans)
    if (low, high) in ((11, 66), (111, 666)):
        return _named_die(f"d{high}")
    if low in (2, 3, 4) and high / low in _COMMON_SIDES:
        return _named_die(f"{low}d{high // low}")
    return _plain_die(max(high, 1))


def _plain_die(sides: int) -> TableDie:
    name = f"a die of {sides} sides" if sides in (66, 666) else f"d{sides}"
    return TableDie(name, DicePool(count=1, sides=sides), range(1, sides + 1))


def _named_die(text: str) -> TableDie:
    dice = dice_within(text.replace("%", "100"), Bounds(0, HIGHEST_ROLL))
    if dice in (Dice(1, 66), Dice(1, 666)):
        rolls = [int("".join(digits)) for digits in product("123456", repeat=len(str(dice.sides)))]
        return TableDie(str(dice), DicePool(count=1, sides=dice.sides, kind="digits"), rolls)
    if not dice.count or dice.sides in (66, 666):
        raise RefusedError(f"a table cannot take {dice}")
    pool = DicePool(count=dice.count, sides=dice.sides)
    expression = Operation(pool, "+" if dice.bonus > 0 else "-", Constant(abs(dice.bonus))) if dice.bonus else pool
    totals = range(dice.count + dice.bonus, dice.count * dice.sides + dice.bonus + 1)
    return TableDie(str(dice), expression, totals, is_even=dice.count == 1)


def _span(rolls: Sequence[int]) -> str:
    return str(rolls[0]) if len(rolls) == 1 else f"{rolls[0]}-{rolls[-1]}"
