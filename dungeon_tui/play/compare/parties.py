"""The party that a simulation sets out with, when it is a favourite or comes from a table's party file."""

from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from dungeon_tui.analysis.simulation import SimulationSpec
from dungeon_tui.play.crawl import favourites
from dungeon_tui.play.table.sheets import parties
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import name_key, printable
from dungeon_tui.rules.core.protocols import StateLike
from dungeon_tui.rules.core.steps import StepContext
from dungeon_tui.rules.registry import RULESETS, RulesetInfo, find_ruleset
from dungeon_tui.storage.user import favourites as kept
from dungeon_tui.storage.user import party_format, save_files


def _is_file(typed: str) -> bool:
    return typed.lower().endswith(".toml") or save_files.is_file(Path(typed))


def rulesets_of_party(typed: str, among: Sequence[RulesetInfo] = RULESETS) -> list[RulesetInfo]:
    """A party file has one ruleset, and several may each have a favourite of this name. None at all is refused."""
    if _is_file(typed):
        ruleset = party_format.read(Path(typed)).ruleset
        try:
            found = find_ruleset(ruleset)
        except RefusedError as refusal:
            raise RefusedError(f"{typed}: {refusal}") from None
        if found not in among:
            raise RefusedError(f"{typed}: that party is for {found.id}, and not for {among[0].id}")
        return [found]
    names = {info: [favourite.name for favourite in kept.list_all(info)[0]] for info in among}
    if owners := [info for info in among if name_key(printable(typed)) in map(name_key, names[info])]:
        return owners
    known = ", ".join(dict.fromkeys(name for info in among for name in names[info]))
    raise RefusedError(
        f"{printable(typed)!r} is no party file and no favourite party" + (f"; there is {known}" if known else "")
    )


def with_party(spec: SimulationSpec, typed: str) -> SimulationSpec:
    if _is_file(typed):
        party = party_format.read(Path(typed))
        try:
            return evolve(spec, party=_seated(spec, party))
        except RefusedError as refusal:
            raise RefusedError(f"{typed}: {refusal}") from None
    favourite = favourites.find(spec.ruleset_info, typed, spec.book)
    spec = evolve(spec, company=favourite.written.company)
    return evolve(spec, party=favourites.with_favourite(spec.ruleset_info, favourite, spec.book, _ready(spec)))


def _ready(spec: SimulationSpec) -> StateLike:
    state: StateLike = spec.start(spec.crawl(spec.seed)).state
    return state


def _seated(spec: SimulationSpec, party: party_format.PartyFile) -> StateLike:
    """The heroes are as their sheets stand. Any supplies that the file does not name are the ready party's."""
    ready = _ready(spec)
    table = TableSnapshot(spec.ruleset_info, spec.book, favourites.without_heroes(ready))
    command = parties.seat(table, party, "")
    context = StepContext(spec.book, table.state, throw=RandomStream(spec.seed, "party").roll)
    context.run_steps(*command.steps)
    state: StateLike = context.state
    if not state.standing:
        raise RefusedError("none of its heroes is standing")
    brought = tuple(relic for relic in state.carried.relics if relic not in spec.relics)
    return state.with_carried(evolve(state.carried, brought=brought))
