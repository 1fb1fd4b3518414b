"""The crawl's own actions: taking a door, and stepping in and out of formation."""

from collections.abc import Iterator

from dungeon_tui.rules.core.chart import room_id, signs
from dungeon_tui.rules.core.dungeon import Ground, Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.progress import RoomEntered, Stage, StageChanged
from dungeon_tui.rules.core.steps import Action, B, Now, S, Step
from dungeon_tui.rules.core.views import Caption


@frozen
class RoomDescribed(Event):
    """A fight can fill the screen, so its setting goes in the log."""

    text: str


@frozen
class Door(Action[B, S]):
    plain = True

    room: Room
    entry: Step[B, S]
    note: str
    ground: Ground | None
    fled: bool

    @property
    def key(self) -> str:
        return f"door {self.room.id}"

    def run(self, now: Now[B, S]) -> None:
        now.tell(RoomEntered(self.room.id, self.room.name))
        if self.room.role in (Role.FIGHT, Role.BOSS):
            now.tell(RoomDescribed(self.room.text))
        now.then(self.entry)

    def caption(self, book: B, state: S) -> Caption:
        hint = "You ran from here. They have had time to recover." if self.fled else self.room.hint
        ground, warning = (self.ground.name, self.ground.text) if self.ground else ("", "")
        return Caption(
            label=self.room.door,
            note="fled" if self.fled else ", ".join(filter(None, (signs(self.room), ground))),
            detail=" ".join(filter(None, (hint, self.note, warning))),
            target=room_id(self.room.id),
        )


@frozen
class ChangeStage(Action[B, S]):
    plain = True

    stage: Stage
    label: str
    barred: str = ""
    shortcut: str = ""
    detail: str = ""

    @property
    def key(self) -> str:
        return f"to {self.stage}"

    def objections(self, book: B, state: S) -> Iterator[str]:
        if self.barred:
            yield self.barred

    def run(self, now: Now[B, S]) -> None:
        now.tell(StageChanged(self.stage))

    def caption(self, book: B, state: S) -> Caption:
        return Caption(label=self.label, shortcut=self.shortcut, detail=self.detail)
