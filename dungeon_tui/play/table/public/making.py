"""Putting the players' view together."""

from collections.abc import Sequence
from itertools import chain

from dungeon_tui.play.players.view import Foe, Hero, Line, Place, PlayersView, Turn, Waiting
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.public import sheets
from dungeon_tui.play.table.public.log import log_rules, public_lines
from dungeon_tui.play.table.public.seen_map import seen_map
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.house_rules import house_settings
from dungeon_tui.rules.core.steps import Choice

# Besides the moves of heroes and foes, only these lines roll in the open. Others may be rolling a foe's HP.
_OPEN_LINES = "choose", "fight", "go", "heal", "hero", "hurt", "ready", "room"


def players_view(table: Table) -> PlayersView:
    rules = log_rules(table.ruleset_info)
    return view_with_log(table, [public_lines(rules, record.entries) for record in table.beats])


def view_with_log(table: Table, finished: Sequence[tuple[Line, ...]]) -> PlayersView:
    """`finished` has the public lines of each finished action. A follower keeps those from one view to the next."""
    snapshot, pending = table.snapshot, table.pending_action
    actions = [*finished, public_lines(log_rules(table.ruleset_info), pending.entries if pending else ())]
    rolls = (tuple(filter(_is_a_roll, lines)) for lines in reversed(actions))
    heroes, foes = sheets.heroes(snapshot), sheets.foes(snapshot)
    return PlayersView(
        table=table.name,
        rules=table.ruleset_info.id,
        rules_title=table.ruleset_info.title,
        house=tuple(house_settings(snapshot.state.house, every=True)),
        heroes=heroes,
        party=sheets.party(snapshot),
        foes=foes,
        room=_room(table),
        map=seen_map(Position(snapshot)) if snapshot.dungeon else None,
        turn=_turn(snapshot.round, heroes, [foes[index] for index in snapshot.state.living_foes]),
        waiting=_waiting(table),
        last_dice=next(filter(None, rolls), ()),
        log=tuple(chain.from_iterable(actions)),
    )


def _is_a_roll(line: Line) -> bool:
    return bool(line.dice or line.working)


def _room(table: Table) -> Place | None:
    snapshot = table.snapshot
    if snapshot.dungeon:
        room = Position(snapshot).room
        return Place(room.name, room.text)
    return Place(snapshot.room_name or f"Room {table.rooms}") if table.rooms else None


def _turn(number: int, heroes: Sequence[Hero], living_foes: Sequence[Foe]) -> Turn | None:
    if not number:
        return None
    if ready := tuple(hero.name for hero in heroes if not hero.down and not hero.acted):
        return Turn(round=number, side="heroes", names=ready)
    return Turn(round=number, side="foes", names=tuple(foe.name for foe in living_foes if not foe.acted))


def _waiting(table: Table) -> Waiting | None:
    command = table.pending_action.command if table.pending_action else None
    if not command or not (command.action or command.reading.partition(" ")[0] in _OPEN_LINES):
        return None
    return Waiting("offer" if isinstance(table.asking, Choice) else "roll", table.question)
