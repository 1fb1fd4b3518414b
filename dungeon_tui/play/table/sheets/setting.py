"""`set`: changing the fields of one sheet or of several, with any dice among the values rolled first."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from attrs import evolve, frozen

from dungeon_tui.play.table.commands import Command, ReplaceState
from dungeon_tui.play.table.scene_steps import Emit, InTurn, TableEvent
from dungeon_tui.play.table.sheets import relics, renaming, targets
from dungeon_tui.play.table.sheets.edits import quoted_value, settings_text
from dungeon_tui.play.table.snapshot import NAME, RELICS, TableSnapshot
from dungeon_tui.play.table.syntax import field_values
from dungeon_tui.play.table.syntax.field_values import Setting
from dungeon_tui.play.table.syntax.rolled_amounts import NumberToRoll, is_dice, read_amount, roll_in_turn
from dungeon_tui.play.table.syntax.words import matches, quoted
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.steps import Step
from dungeon_tui.rules.core.table_rules import PARTY, SheetField, SheetValues, Side, Who, maximum_of
from dungeon_tui.rules.core.views import LogEntry


class _Roll(NamedTuple):
    """Dice after `=` are rolled for each sheet. Those after `+=` or `-=` have no `who`, and are rolled once for all."""

    who: Who | None
    setting: Setting


def settable(snapshot: TableSnapshot, who: Who) -> Mapping[str, SheetField]:
    fields = snapshot.fields_of(who)
    return fields if who == PARTY else {**fields, NAME: SheetField("word", newer=True)}


def set_fields(snapshot: TableSnapshot, words: list[str]) -> Command:
    if not words:
        raise RefusedError("set whose sheet? set WHO field=value")
    named = take_names(snapshot, words)
    if not words:
        fields = settable(snapshot, named[0])
        raise RefusedError(f"set which field: {', '.join(fields)}?" if fields else "the party has no fields to set")
    settings = {}
    for who in named:
        fields = settable(snapshot, who)
        try:
            settings[who] = list(field_values.split_settings(relics.with_names_joined(words, fields), fields))
        except RefusedError as refusal:
            raise RefusedError(f"{snapshot.name(who)}: {refusal}" if len(named) > 1 else str(refusal)) from None
    edit = _Edit(snapshot, settings)
    rolls = edit.rolls()
    for roll in rolls:
        read_amount(roll.setting.text)
    command = edit.command(dict.fromkeys(rolls, 0))  # Whatever else is wrong is refused before any die is rolled.
    if len(named) > 1 or rolls:
        typed = (f"{field}{sign}={quoted_value(text)}" for field, sign, text in settings[named[0]])
        command = evolve(command, reading=" ".join(["set", *(quoted(snapshot.name(who)) for who in named), *typed]))
    return evolve(command, steps=(edit.rolling(),), entries=()) if rolls else command


def take_names(snapshot: TableSnapshot, words: list[str]) -> list[Who]:
    """Those named at the front of `words`. `party` is the party's own sheet, and a name comes before a side."""
    named: list[Who] = []
    while words and (not named or _starts_with_a_name(snapshot, words, named[0])):
        if named or not matches(words[0], snapshot.everyone):
            targets.at_next_name(snapshot, words)
        if not matches(words[0], snapshot.everyone) and (
            side := targets.group_named(snapshot, words[0], targets.SIDES)
        ):
            words.pop(0)
            named += targets.everyone_on(snapshot, targets.SIDES[side])
        else:
            named.append(snapshot.find(words, party=True))
    return list(dict.fromkeys(named))


def _starts_with_a_name(snapshot: TableSnapshot, words: list[str], first: Who) -> bool:
    """A field with no `=` after it is left for the settings, which say what is wrong with it."""
    word = words[0]
    return word in snapshot.everyone or not (field_values.is_setting(word) or word in settable(snapshot, first))


@frozen
class _Edit:
    snapshot: TableSnapshot
    settings: dict[Who, list[Setting]]

    def rolls(self) -> list[_Roll]:
        found = (self._roll_for(who, setting) for who, theirs in self.settings.items() for setting in theirs)
        return list(dict.fromkeys(filter(None, found)))

    def _roll_for(self, who: Who, setting: Setting) -> _Roll | None:
        kind = settable(self.snapshot, who)[setting.field].kind
        takes_a_number = kind == "number" or (kind == "ladder" and setting.sign)
        return _Roll(None if setting.sign else who, setting) if takes_a_number and is_dice(setting.text) else None

    def rolling(self) -> Step:
        """The step that makes every roll, and then the edit."""
        rolls = self.rolls()

        def finish(totals: tuple[int, ...]) -> Step:
            command = self.command({roll: max(total, 0) for roll, total in zip(rolls, totals, strict=True)})
            return InTurn((Emit(TableEvent(command.entries)), *command.steps))

        return roll_in_turn([self._number(roll) for roll in rolls], finish)

    def _number(self, roll: _Roll) -> NumberToRoll:
        about = [roll.who] if roll.who else list(self.settings)
        purpose = f"{roll.setting.field} for {', '.join(map(self.snapshot.name, about))}"
        cue = "secret-roll" if any(who.side is Side.FOE for who in about) else "rolled-amount"
        return NumberToRoll(read_amount(roll.setting.text), purpose, lambda _: LogEntry(cue, f"{roll.setting.text}:"))

    def command(self, totals: dict[_Roll, int]) -> Command:
        snapshot = self.snapshot
        entries: list[LogEntry] = []
        objections: list[str] = []
        for who in self.settings:
            given = self._values(who, totals)
            changes = {field: value for field, value in given.items() if field not in (RELICS, NAME)}
            snapshot, news = _with_changes(snapshot, who, changes)
            entries += news
            if who.side is Side.HERO:
                kind = snapshot.table_rules.kind(snapshot.state, who)
                objections += snapshot.table_rules.limits(snapshot.book, kind, changes)
        command = Command(
            reading=" ".join(["set", quoted(snapshot.name(who)), *settings_text(given)]),
            steps=(ReplaceState(snapshot.state),),
            objection=next(iter(objections), ""),
            entries=tuple(entries),
        )
        if NAME in given and len(self.settings) > 1:
            raise RefusedError("a name is set for one at a time")
        if NAME in given:
            return renaming.renamed(snapshot, who, given[NAME], command)
        return relics.holding(snapshot, given[RELICS], command) if RELICS in given else command

    def _values(self, who: Who, totals: dict[_Roll, int]) -> dict[str, Any]:
        fields = settable(self.snapshot, who)
        settings, name = [], {}
        for setting in self.settings[who]:
            field = fields[setting.field]
            if setting.field == NAME and setting.sign:
                raise RefusedError("name cannot be added to or taken from; use name=")
            if setting.field == NAME:
                name = {NAME: setting.text.strip()}
            elif roll := self._roll_for(who, setting):
                # A roll that is out of the field's range counts as its nearest end.
                total = totals[roll] if setting.sign else min(max(totals[roll], field.least), field.most)
                settings.append(setting._replace(text=str(total)))
            else:
                settings.append(setting)
        return field_values.values_of(settings, fields, self.snapshot.sheet(who)) | name


def _with_changes(snapshot: TableSnapshot, who: Who, changes: SheetValues) -> tuple[TableSnapshot, list[LogEntry]]:
    table_rules, book = snapshot.table_rules, snapshot.book
    before = table_rules.sheet(book, snapshot.state, who)
    # A maximum that is lowered takes the present value down with it.
    lowered = {
        field: most
        for field, value in before.items()
        if (most := changes.get(maximum_of(field))) is not None and most < min(value, before[maximum_of(field)])
    }
    edited = table_rules.edit(book, snapshot.state, who, {**lowered, **changes})
    after = table_rules.sheet(book, edited, who)
    told = (field for field in after if field not in changes and field not in map(maximum_of, after))
    side_effects = [field for field in told if after[field] != before[field]]
    moved = ", ".join(
        f"{field} {field_values.to_text(before[field])} to {field_values.to_text(after[field])}"
        for field in (*changes, *side_effects)
    )
    cue = "secret-edit" if who.side is Side.FOE else "sheet-edit"
    news = LogEntry(cue, f"{'The party' if who == PARTY else snapshot.name(who)}: {moved}.")
    return evolve(snapshot, state=edited), [news] if moved else []
