"""Whether the party's way through a saved table's dungeons fits them."""

from dungeon_tui.play.common.saved_dungeons import check_dungeon, check_progress, check_rooms
from dungeon_tui.rules.core.dungeon import Dungeon
from dungeon_tui.storage.user.table_format import SavedTable
from dungeon_tui.storage.user.table_scene import Expedition


def check_dungeons(saved: SavedTable) -> None:
    for held in saved.dungeons:
        check_dungeon(held.dungeon)
    for expedition in (one for checkpoint in saved.checkpoints for one in checkpoint.scene.expeditions):
        if not 0 <= expedition.dungeon < len(saved.dungeons):
            raise ValueError(f"it holds no dungeon {expedition.dungeon}")
        _check_expedition(saved.dungeons[expedition.dungeon].dungeon, expedition)


def _check_expedition(dungeon: Dungeon, expedition: Expedition) -> None:
    progress = expedition.progress
    check_progress(dungeon, progress)
    check_rooms(dungeon, (room.off for room in expedition.made_up))
    seen = {dungeon.rooms[room].map_id for room in (progress.room, *progress.route, *progress.corridors)}
    for room in expedition.made_up:
        if room.beside not in seen:
            raise ValueError(f"{room.name!r} lies off {room.beside!r}, where the party has not been")
        seen.add(room.name)
    if expedition.room not in seen:
        raise ValueError(f"the party is in {expedition.room!r}, where it has not been")
    if expedition.came_from and expedition.came_from not in {*seen, *(room.map_id for room in dungeon.rooms)}:
        raise ValueError(f"its dungeon has no room {expedition.came_from!r}")
