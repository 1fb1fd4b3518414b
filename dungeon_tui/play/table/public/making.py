"""Putting the players' view together."""

from collections.abc import Sequence
from itertools import chain

from dungeon_tui.play.players.view import Line, Place, PlayersView, Turn, Waiting
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.public import sheets
from dungeon_tui.play.table.public.log import log_rules, public_lines
from dungeon_tui.play.table.public.seen_map import seen_map
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.house_rules import house_settings
from dungeon_tui.rules.core.steps import Choice
from dungeon_tui.rules.core.table_rules import Side, Who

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
    return PlayersView(
        table=table.name,
        rules=table.ruleset_info.id,
        rules_title=table.ruleset_info.title,
        house=tuple(house_settings(snapshot.state.house, every=True)),
        heroes=sheets.heroes(snapshot),
        party=sheets.party(snapshot),
        foes=sheets.foes(snapshot),
        room=_room(table),
        map=seen_map(Position(snapshot)) if snapshot.dungeon else None,
        turn=whose_turn(snapshot),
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


def whose_turn(snapshot: TableSnapshot) -> Turn | None:
    def yet_to_act(side: Side, indices: Sequence[int]) -> tuple[str, ...]:
        everyone = (Who(side, index) for index in indices)
        rules, book, state = snapshot.table_rules, snapshot.book, snapshot.state
        return tuple(snapshot.name(who) for who in everyone if rules.may_act(book, state, who))

    if not snapshot.round:
        return None
    if ready := yet_to_act(Side.HERO, snapshot.state.standing):
        return Turn(round=snapshot.round, side="heroes", names=ready)
    return Turn(round=snapshot.round, side="foes", names=yet_to_act(Side.FOE, snapshot.state.living_foes))


def _waiting(table: Table) -> Waiting | None:
    command = table.pending_action.command if table.pending_action else None
    if not command or not (command.action or command.reading.partition(" ")[0] in _OPEN_LINES):
        return None
    return Waiting("offer" if isinstance(table.asking, Choice) else "roll", table.question)
