"""Changing which relics the party holds."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from dungeon_tui.play.common.book_entries import relic_entry
from dungeon_tui.play.table.commands import Command, ReplaceState
from dungeon_tui.play.table.snapshot import NAME, RELICS, TableSnapshot
from dungeon_tui.play.table.syntax import field_values
from dungeon_tui.play.table.syntax.words import matches
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.house_rules import relics_are_on
from dungeon_tui.rules.core.relics import GainRelic
from dungeon_tui.rules.core.table_relics import with_relics
from dungeon_tui.rules.core.table_rules import SheetField
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry


def with_names_joined(words: list[str], fields: Mapping[str, SheetField]) -> list[str]:
    """A name needs no quotes, so `relics+=Old Bell` is one setting, and so is `name=Sir Bram`."""
    joined: list[str] = []
    for word in words:
        field = joined[-1].partition("=")[0].rstrip("+-") if joined else ""
        if matches(field, fields) in ([RELICS], [NAME]) and not field_values.is_setting(word):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def holding(snapshot: TableSnapshot, wanted: Sequence[str], edit: Command) -> Command:
    """An edit that has led to `snapshot`, followed by putting down and taking relics until these are held."""
    state, relics, words = snapshot.state, snapshot.book.relics, snapshot.ruleset.words
    if wanted and not (words and relics_are_on(state.house)):
        raise RefusedError("this table plays without relics; house relics=on allows them")
    taken = [relic for relic in wanted if relic not in state.carried.relics]
    put_down = [relic for relic in state.carried.relics if relic not in wanted]
    about = [f"{relics[relic].name}: {relic_entry(relics[relic]).addition}" for relic in taken]
    entries = [LogEntry("edit", f"The party puts down {relics[relic].name}.") for relic in put_down]
    entries += [LogEntry("edit", f"The party takes {text}", Tone.MAGIC) for text in about]
    gains = [GainRelic(words, relic) for relic in taken if words]
    return evolve(
        edit,
        steps=(ReplaceState(with_relics(state, wanted)), *gains),
        entries=(*edit.entries, *(entries or [LogEntry("edit", "The party's relics are as they were.")])),
        about=" ".join(about),
    )
