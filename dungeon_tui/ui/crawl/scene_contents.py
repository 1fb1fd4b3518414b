"""What the picture of the room shows, and the words beside it."""

from attrs import evolve

from dungeon_tui.play.crawl.menu import Menu
from dungeon_tui.play.crawl.session import Session
from dungeon_tui.rules.core.dungeon import ENTRANCE, Role
from dungeon_tui.rules.core.travel import Door
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.ui.art.rooms import DoorSpec
from dungeon_tui.ui.crawl.last_words import how_it_ended
from dungeon_tui.ui.widgets.scene import SceneContents

DOORS_LEAD = {0: "No new door leads", 1: "One door leads", 2: "Two doors lead", 3: "Three doors lead"}


def scene_contents(session: Session, menu: Menu, log_key: str) -> SceneContents:
    """The picture has the doors that are on offer in this room. Those further back are on the map."""
    dungeon, room = session.crawl.dungeon, session.room
    doors: list[DoorSpec] = []
    plates, chosen = [], -1
    for line in menu.lines:
        door = line.selected.action
        if isinstance(door, Door) and not door.rooms_back:
            chosen = len(doors) if line is menu.line else chosen
            doors.append(DoorSpec(line.label, door.room.role is Role.BOSS, bool(door.room.relic)))
            plates.append(line.key + ("×" if line.selected.barred else ""))
    name, text = room.name, room.text
    if dungeon.plot and not session.game.progress.has_taken_a_door:
        name, text = dungeon.byline, joined(" ", dungeon.plot.intro, room.text)
    elif session.at_fork and room.id != ENTRANCE:
        text = how_it_ended(session.journal) or _once_cleared(session, len(doors))
    contents = SceneContents.of_room(
        dungeon.theme, room, [session.board], text=text, light=session.board.light, doors=(), chosen_door=chosen
    )
    return evolve(
        contents, name=name, doors=tuple(doors), plates=tuple(plates), read_on=f"press {log_key} for the rest"
    )


def _once_cleared(session: Session, doors: int) -> str:
    """An adventure's room may ask nothing, so its text stays in view, unless that tells of a danger now past."""
    room = session.room
    if session.crawl.dungeon.plot and room.text and room.role not in (Role.FIGHT, Role.PARLEY, Role.HAZARD):
        return room.text
    if session.roll:
        return "That is behind you now."
    return f"That is behind you now. {DOORS_LEAD.get(doors, f'{doors} doors lead')} on."
