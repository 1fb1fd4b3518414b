"""The foes of a room: those that its author or the seed put there, and those that the party leaves behind."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from dungeon_tui.play.players.foe_names import kind_of
from dungeon_tui.play.table.dungeon.position import FIGHTS, Position
from dungeon_tui.play.table.foes import staging
from dungeon_tui.play.table.sheets import joining
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.names import LONGEST_NAME, name_key
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.storage.user.table_scene import StagedFoe


def kinds_in(snapshot: TableSnapshot, room: Room) -> list[str]:
    return list(snapshot.ruleset_info.pack_checks().met_in(snapshot.book, room))


def waiting_in(position: Position, room: Room, in_use: Iterable[str]) -> tuple[StagedFoe, ...]:
    """Those who would be staged if the party went in, under names that are not `in_use`."""
    if position.has_seen(room) or room.role not in FIGHTS:
        return _named_apart(position.visit(room).foes, in_use)
    first, *others = staging.foes_of_kinds(kinds_in(position.snapshot, room), in_use)
    return evolve(first, boss=room.role is Role.BOSS), *others


def _named_apart(foes: Sequence[StagedFoe], in_use: Iterable[str]) -> tuple[StagedFoe, ...]:
    """Someone may have taken a foe's name since the party left it."""
    taken = set(map(name_key, in_use))
    named: list[StagedFoe] = []
    for foe in foes:
        others = [*taken, *(one.name for one in (*foes, *named))]
        (spare,) = joining.numbered_names(others, f"{kind_of(foe.name)[: LONGEST_NAME - 3]} ", 1, first=2)
        named.append(evolve(foe, name=spare) if name_key(foe.name) in taken else foe)
    return tuple(named)


def survivors(snapshot: TableSnapshot) -> tuple[StagedFoe, ...]:
    """D2: the foes who are still in the fight, as they will be once they have recovered."""
    return tuple(_recovered(snapshot, Who(Side.FOE, index)) for index in snapshot.state.living_foes)


def _recovered(snapshot: TableSnapshot, who: Who) -> StagedFoe:
    table_rules, book, state = snapshot.table_rules, snapshot.book, snapshot.state
    foe = StagedFoe(
        name=snapshot.name(who),
        kind=table_rules.kind(state, who),
        boss=snapshot.board.foes[0].cards[who.index].boss,
        settings=staging.as_settings(table_rules.maxima(book, state, who)),
    )
    fresh = table_rules.sheet(book, table_rules.with_foes(state, [snapshot.unstaged(foe)]), Who(Side.FOE))
    sheet = table_rules.sheet(book, state, who)
    changes = {field: value for field, value in sheet.items() if field != table_rules.vital and value != fresh[field]}
    return evolve(foe, changes=staging.as_settings(changes))
