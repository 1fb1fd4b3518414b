"""Which dungeon `--adventure` and `--seed` give a table, and whether it has that one already."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import AttrsInstance

from dungeon_tui.play.crawl.start import read_seed
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.house_rules import house_settings, read_house, relics_are_on
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.registry import RulesetInfo
from dungeon_tui.storage.adventures import names
from dungeon_tui.storage.adventures.loading import with_adventure
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.user.table_dungeons import HeldDungeon


class Wanted(NamedTuple):
    """The flags as they were typed."""

    adventure: str | None
    seed: str | None


def dungeon_to_hold(
    content_set: ContentSet, ruleset_info: RulesetInfo, seed: str | None, house: AttrsInstance
) -> HeldDungeon:
    """It is the one that `play` has for the same adventure and seed."""
    seed = read_seed(seed)
    adventure = content_set.adventure_for(seed)
    return HeldDungeon(
        source=printable(content_set.adventure_name),
        seed=seed,
        dungeon=content_set.dungeon(ruleset_info, seed, relics=relics_are_on(house)),
        secrets={key: room.secret for key, room in adventure.rooms.items() if room.secret} if adventure else {},
    )


def with_wanted(
    snapshot: TableSnapshot, content_set: ContentSet, wanted: Wanted, settings: Sequence[str]
) -> tuple[ContentSet, tuple[HeldDungeon, ...], int | None]:
    """A saved table's content and dungeons, and the index of the wanted one. One that it holds changes neither."""
    held = snapshot.dungeons
    if wanted == (None, None):
        return content_set, held, None
    fitting = [index for index, one in enumerate(held) if wanted.seed is None or one.seed == read_seed(wanted.seed)]
    if wanted.adventure and not names.look_up(wanted.adventure):  # Its file has gone, and the table does not need it.
        fitting = [index for index in fitting if held[index].source == printable(wanted.adventure)]
        if fitting:
            return content_set, held, fitting[-1]
    with_it = content_set if wanted.adventure is None else with_adventure(content_set, wanted.adventure)
    house = read_house(snapshot.ruleset.house_type, [*house_settings(snapshot.state.house), *settings])
    given = dungeon_to_hold(with_it, snapshot.ruleset_info, wanted.seed, house)
    if same := [index for index in fitting if _is_same(held[index], given)]:
        return content_set, held, same[-1]
    return with_it, (*held, given), len(held)


def _is_same(held: HeldDungeon, given: HeldDungeon) -> bool:
    """An adventure's file may have been edited since, or moved, but not both."""
    if not held.source or not given.source:
        return held.source == given.source
    has_same_rooms = {room.key for room in held.dungeon.rooms} == {room.key for room in given.dungeon.rooms}
    return held.dungeon.name == given.dungeon.name and (held.source == given.source or has_same_rooms)
