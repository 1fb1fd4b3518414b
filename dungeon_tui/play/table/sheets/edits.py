"""The game master's own changes to who is at the table and to the house rules, and how any edit is told."""

from attrs import evolve

from dungeon_tui.play.table import traits
from dungeon_tui.play.table.commands import Command, ReplaceState
from dungeon_tui.play.table.sheets import belongings, relics
from dungeon_tui.play.table.snapshot import RELICS, TableSnapshot
from dungeon_tui.play.table.syntax import field_values
from dungeon_tui.play.table.syntax.words import match, match_older_first, quoted
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import house_settings, read_house, relics_are_on, switches
from dungeon_tui.rules.core.table_rules import SheetValues, Who
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry


def edit_entries(text: str, tone: Tone = Tone.PLAIN) -> tuple[LogEntry, ...]:
    return (LogEntry("edit", text, tone),)


def settings_text(given: SheetValues) -> list[str]:
    return [f"{name}={quoted_value(value)}" for name, value in given.items()]


def quoted_value(value: object) -> str:
    text = field_values.to_text(value)
    return quoted(text) if " " in text or ":" in text else text


def who_to_remove(snapshot: TableSnapshot, words: list[str]) -> Who:
    if not words:
        raise RefusedError("remove whom?")
    who = snapshot.find(words)
    if words:
        raise RefusedError("remove takes one name at a time")
    return who


def remove(snapshot: TableSnapshot, words: list[str]) -> Command:
    who = who_to_remove(snapshot, words)
    name = snapshot.name(who)
    step = ReplaceState(snapshot.table_rules.remove(snapshot.state, who))
    entries = edit_entries(f"{name} leaves the table.")
    return belongings.left_behind(
        snapshot, who, Command(reading=f"remove {quoted(name)}", steps=(step,), entries=entries)
    )


def house_switches(snapshot: TableSnapshot) -> dict[str, tuple[object, ...]]:
    return {**switches(snapshot.ruleset.house_type), traits.SWITCH: traits.VALUES}


def set_house_rules(snapshot: TableSnapshot, words: list[str]) -> Command:
    known = house_switches(snapshot)
    settings = []
    for word in words:
        switch, equals, value = word.partition("=")
        # These came later than the other switches, so a prefix that fits one of those as well means that one.
        older = (name for name in known if name not in (RELICS, traits.SWITCH))
        switch = match_older_first("house switch", switch, known, older)
        if equals:
            value = match(f"{switch} value", value, map(str, known[switch]))
        settings.append(f"{switch}{equals}{value}")
    own = [setting for setting in settings if not traits.is_setting(setting)]
    changed = read_house(snapshot.ruleset.house_type, [*house_settings(snapshot.state.house), *own])
    state = snapshot.table_rules.with_house(snapshot.state, changed)
    state = traits.switched(snapshot.ruleset_info.table_traits(), snapshot.book, state, settings)
    notes = traits.notes(evolve(snapshot, state=state), traits.living_kinds(snapshot)) if own != settings else ()
    command = Command(
        reading=" ".join(["house", *settings]),
        steps=(ReplaceState(state),),
        entries=(*edit_entries(f"House rule: {', '.join(settings)}."), *notes),
    )
    if state.carried.relics and not relics_are_on(changed):
        return relics.holding(evolve(snapshot, state=state), (), command)
    return command
