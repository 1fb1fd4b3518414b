"""The game master's own changes: to a sheet, to who is at the table, and to the house rules."""

from attrs import evolve

from dungeon_tui.play.table import field_values, relics
from dungeon_tui.play.table.commands import Command, ReplaceState
from dungeon_tui.play.table.snapshot import RELICS, TableSnapshot
from dungeon_tui.play.table.words import match, matches, quoted
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import house_settings, read_house, relics_are_on, switches
from dungeon_tui.rules.core.table_rules import PARTY, SheetValues, Side
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry


def edit_entries(text: str, tone: Tone = Tone.PLAIN) -> tuple[LogEntry, ...]:
    return (LogEntry("edit", text, tone),)


def settings_text(given: SheetValues) -> list[str]:
    return [f"{name}={quoted_value(value)}" for name, value in given.items()]


def quoted_value(value: object) -> str:
    text = field_values.to_text(value)
    return quoted(text) if " " in text or ":" in text else text


def set_fields(snapshot: TableSnapshot, words: list[str]) -> Command:
    if not words:
        raise RefusedError("set whose sheet? set WHO field=value")
    table_rules, book, state = snapshot.table_rules, snapshot.book, snapshot.state
    who = snapshot.find(words, party=True)
    fields, before = snapshot.fields_of(who), snapshot.sheet(who)
    if not words:
        raise RefusedError(f"set which field: {', '.join(fields)}?" if fields else "the party has no fields to set")
    given = field_values.read_settings(relics.with_names_joined(words, fields), fields, before)
    changes = {field: value for field, value in given.items() if field != RELICS}
    edited = table_rules.edit(book, state, who, changes)
    after = table_rules.sheet(book, edited, who)
    side_effects = [field for field in after if field not in changes and after[field] != before[field]]
    moved = ", ".join(
        f"{field} {field_values.to_text(before[field])} to {field_values.to_text(after[field])}"
        for field in (*changes, *side_effects)
    )
    objection = ""
    if who.side is Side.HERO:
        objection = next(table_rules.limits(book, table_rules.kind(state, who), changes), "")
    command = Command(
        reading=" ".join(["set", quoted(snapshot.name(who)), *settings_text(given)]),
        steps=(ReplaceState(edited),),
        objection=objection,
        entries=edit_entries(f"{'The party' if who == PARTY else snapshot.name(who)}: {moved}.") if moved else (),
    )
    return relics.holding(evolve(snapshot, state=edited), given[RELICS], command) if RELICS in given else command


def remove(snapshot: TableSnapshot, words: list[str]) -> Command:
    if not words:
        raise RefusedError("remove whom?")
    who = snapshot.find(words)
    if words:
        raise RefusedError("remove takes one name at a time")
    name = snapshot.name(who)
    step = ReplaceState(snapshot.table_rules.remove(snapshot.state, who))
    return Command(reading=f"remove {quoted(name)}", steps=(step,), entries=edit_entries(f"{name} leaves the table."))


def set_house_rules(snapshot: TableSnapshot, words: list[str]) -> Command:
    known = switches(snapshot.ruleset.house_type)
    settings = []
    for word in words:
        switch, equals, value = word.partition("=")
        # `relics` came later than the other switches, so a prefix that fits one of those as well means that one.
        older = [name for name in known if name != RELICS]
        switch = match("house switch", switch, older if matches(switch, older) else known)
        if equals:
            value = match(f"{switch} value", value, map(str, known[switch]))
        settings.append(f"{switch}{equals}{value}")
    changed = read_house(snapshot.ruleset.house_type, [*house_settings(snapshot.state.house), *settings])
    state = snapshot.table_rules.with_house(snapshot.state, changed)
    command = Command(
        reading=" ".join(["house", *settings]),
        steps=(ReplaceState(state),),
        entries=edit_entries(f"House rule: {', '.join(settings)}."),
    )
    if state.carried.relics and not relics_are_on(changed):
        return relics.holding(evolve(snapshot, state=state), (), command)
    return command
