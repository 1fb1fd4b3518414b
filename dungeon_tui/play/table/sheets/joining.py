"""Adding a hero or foes, under names that later lines can tell apart."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import count, islice, product

from attrs import frozen

from dungeon_tui.play.table import traits
from dungeon_tui.play.table.commands import Command
from dungeon_tui.play.table.scene_steps import InTurn
from dungeon_tui.play.table.sheets.edits import edit_entries, settings_text
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax import field_values
from dungeon_tui.play.table.syntax.rolled_amounts import Amount, NumberToRoll, roll_in_turn
from dungeon_tui.play.table.syntax.vocabulary import RESERVED
from dungeon_tui.play.table.syntax.words import match, matches, normalised, quoted, take_match
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import name_key, name_objections, stored_name_objections
from dungeon_tui.rules.core.steps import Step
from dungeon_tui.rules.core.table_rules import SheetField, SheetValues, Side
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.core.wording import joined

MOST_ON_A_SIDE = 24
UNTYPABLE = r"""["“”]|^[-+][0-9]+$|^[-_ ]+$"""


def joining_entries(side: Side, names: list[str], *, made_up: bool = False) -> tuple[LogEntry, ...]:
    verb = "joins" if len(names) == 1 else "join"
    group, kind = ("party", "class") if side is Side.HERO else ("fight", "known kind")
    text = f"{', '.join(names)} {verb} the {group}."
    if made_up:
        text += f" No {kind} was named: check the numbers."
    return edit_entries(text)


def check_names_can_join(snapshot: TableSnapshot, side: Side, names: list[str]) -> None:
    """Refuse names that cannot join. `!` does not overrule this, as every later line must tell names apart."""
    check_room_for(snapshot, side, len(names))
    check_names(snapshot, names)


def check_room_for(snapshot: TableSnapshot, side: Side, newcomers: int) -> None:
    if len(snapshot.table_rules.names(snapshot.state, side)) + newcomers > MOST_ON_A_SIDE:
        raise RefusedError(f"a table has at most {MOST_ON_A_SIDE} on a side")


def check_names(snapshot: TableSnapshot, names: list[str]) -> None:
    for index, name in enumerate(names):
        objections = [*name_objections(name, snapshot.names_in_use), *stored_name_objections(name, names[:index])]
        if objections:
            raise RefusedError(objections[0])
        if name.casefold() in RESERVED:
            raise RefusedError(f"{name!r} is a word of the table language; choose another name")
        if re.search(UNTYPABLE, name):
            raise RefusedError(f"{name!r} could not be typed again as a name")


@frozen
class Newcomers:
    """Those whom one line adds. A value that is `given` may still be dice."""

    names: list[str]
    kind: str
    given: SheetValues
    fields: Mapping[str, SheetField]
    reading: str

    @property
    def made_up(self) -> bool:
        return not self.kind and not self.given

    def rolling(self, cue: str, then: Callable[[Mapping[str, SheetValues]], Iterable[Step]]) -> Step:
        """Rolls the dice among the given values, afresh for each newcomer. `then` makes steps of everyone's values."""
        dice = [field for field, value in self.given.items() if isinstance(value, Amount)]
        wanted = list(product(self.names, dice))

        def entry(name: str, field: str, total: int) -> LogEntry:
            return LogEntry(cue, f"{name} has {field} {self._in_range(field, total)}.")

        def finish(totals: tuple[int, ...]) -> Step:
            values = {name: dict(self.given) for name in self.names}
            for (name, field), total in zip(wanted, totals, strict=True):
                values[name][field] = self._in_range(field, total)
            return InTurn(tuple(then(values)))

        numbers = [
            NumberToRoll(self.given[field], f"{name}'s {field}", partial(entry, name, field)) for name, field in wanted
        ]
        return roll_in_turn(numbers, finish)

    def _in_range(self, field: str, total: int) -> int:
        """A roll outside the field's range counts as its nearest end, and nobody joins with no HP."""
        limits = self.fields[field]
        return min(max(total, 1 if field.endswith("hp") else limits.least), limits.most)


def join(snapshot: TableSnapshot, side: Side, words: list[str]) -> Command:
    table_rules, book = snapshot.table_rules, snapshot.book
    new = read_newcomers(snapshot, side, side, words)
    check_names_can_join(snapshot, side, new.names)

    def joining(values: Mapping[str, SheetValues]) -> list[Step]:
        return [table_rules.join(book, side, name, new.kind, given) for name, given in values.items()]

    notes = traits.notes_on_arrival(snapshot, ((name, new.kind) for name in new.names)) if side is Side.FOE else ()
    fixed = {field: value for field, value in new.given.items() if not isinstance(value, Amount)}
    return Command(
        reading=new.reading,
        steps=(new.rolling("rolled-number" if side is Side.HERO else "secret-roll", joining),),
        objection=next(table_rules.limits(book, new.kind, fixed), "") if side is Side.HERO else "",
        entries=(*joining_entries(side, new.names, made_up=new.made_up), *notes),
    )


def read_newcomers(snapshot: TableSnapshot, keyword: str, side: Side, words: list[str]) -> Newcomers:
    table_rules, book = snapshot.table_rules, snapshot.book
    fields = table_rules.fields(book, side)
    given = field_values.read_settings(filter(field_values.is_setting, words[1:]), fields, rolled=True)
    if not words or field_values.is_setting(words[0]):
        raise RefusedError(f"a {side} needs a name: {keyword} NAME [{'CLASS' if side is Side.HERO else 'KIND'}]")
    rest = [word for word in words if not field_values.is_setting(word)]
    if len(rest) > 2 and rest[-2].lower() in ("x", "×") and rest[-1].isdigit():
        rest[-2:] = [f"x{rest[-1]}"]
    times = re.fullmatch("[x×]([0-9]{1,3})", rest[-1].lower()) if len(rest) > 1 else None
    if times:
        rest.pop()
    kinds = list(table_rules.kinds(book, side))
    if normalised(" ".join(rest)) in kinds and (side is Side.FOE or not given):
        name = " ".join(rest)
        kind = normalised(name)
        rest = []
    else:
        name = rest.pop(0)
        kind = take_match("class" if side is Side.HERO else "kind of foe", rest, kinds) if rest else ""
    if rest:
        raise RefusedError(
            f"cannot use {rest[0][:40]!r}; fields are written as field=value, and a name with spaces in quotes"
        )
    if times and not kind and not given and matches(name, kinds):
        name = kind = match("kind of foe", name, kinds)
    foes = [*table_rules.names(snapshot.state, Side.FOE), *snapshot.staged_names]
    in_use = snapshot.names_in_use
    if snapshot.dungeon:  # A room's `rat 1` answers to `rat1`, so that name is taken too.
        in_use += [re.sub(" (?=[0-9]+$)", "", foe) for foe in foes]
    if side is Side.FOE and not times and name_key(name) in map(name_key, foes):
        name = numbered_names(in_use, name, 1, first=2)[0]
    names = numbered_names(in_use, name, int(times[1])) if times else [name]
    kind_text = "" if kind == name else kind
    times_text = f"x{len(names)}" if times else ""
    reading = joined(" ", keyword, quoted(name), kind_text, times_text, *settings_text(given))
    return Newcomers(names, kind, given, fields, reading)


def numbered_names(in_use: Iterable[str], name: str, wanted: int, first: int = 1) -> list[str]:
    """That many unused names, such as `Rat1` and `Rat2`."""
    if not wanted:
        raise RefusedError("x0 would add nobody")
    taken = set(map(name_key, in_use))
    stems = name_key(name), name_key(name).rstrip()  # `rat 1` would be mistaken for a `rat1`.
    free = (f"{name}{number}" for number in count(first) if taken.isdisjoint(f"{stem}{number}" for stem in stems))
    return list(islice(free, wanted))
