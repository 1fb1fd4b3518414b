"""Moving about the dungeon: taking a door, leaving or escaping a room, and stepping in and out of formation."""

from collections.abc import Iterator

from attrs import field, frozen

from dungeon_tui.rules.core.dungeon import Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.known_map import door_signs, room_id
from dungeon_tui.rules.core.progress import RoomEntered, RoomFled, RoomLeft, Stage, StageChanged
from dungeon_tui.rules.core.protocols import B, Described, S
from dungeon_tui.rules.core.steps import NOT_IN_KEY, Action, Step, StepContext
from dungeon_tui.rules.core.views import Caption


@frozen
class RoomDescribed(Event):
    """A fight can fill the screen, so its setting goes in the log."""

    text: str


@frozen
class NothingToDo(Event):
    """The party moves on unasked, since all that the room offers is barred."""

    rule = "D8"
    option: str
    reason: str


@frozen
class Door(Action[B, S]):
    plain = True

    room: Room
    entry: Step[B, S]
    note: str
    ground: Described | None
    fled: bool
    first: tuple[Step[B, S], ...] = ()  # what happens before the room is filled, as at the first door

    @property
    def key(self) -> str:
        return f"door {self.room.id}"

    def run(self, context: StepContext[B, S]) -> None:
        context.emit(RoomEntered(self.room.id, self.room.name, self.room.relic))
        if self.room.role in (Role.FIGHT, Role.STORY, Role.BOSS):
            context.emit(RoomDescribed(self.room.text))
        context.enqueue(*self.first, self.entry)

    def caption(self, book: B, state: S) -> Caption:
        hint = "You ran from here. They have had time to recover." if self.fled else self.room.hint
        notes, details = [door_signs(self.room)], [hint, self.note]
        if self.ground:
            notes.append(self.ground.name)
            details.append(self.ground.text)
        return Caption(
            label=self.room.door,
            note="fled" if self.fled else ", ".join(filter(None, notes)),
            detail=" ".join(filter(None, details)),
            target=room_id(self.room.id),
            is_door=True,
        )


@frozen
class Leave(Action[B, S]):
    """The party is done with a room, and goes on to its far doors."""

    plain = True

    then: tuple[Step[B, S], ...] = ()  # what these rules do on the way out, such as clearing the foes away
    detail: str = field(default="On to the next doors.", metadata=NOT_IN_KEY)

    def run(self, context: StepContext[B, S]) -> None:
        context.emit(RoomLeft())
        context.enqueue(*self.then)

    def caption(self, book: B, state: S) -> Caption:
        return Caption(label="Move on", detail=self.detail)


@frozen
class Escape(Step[B, S]):
    """The party has got away, and is back at the fork that it came from."""

    then: tuple[Step[B, S], ...] = ()  # what these rules do on the way out

    def run(self, context: StepContext[B, S]) -> None:
        context.emit(RoomFled())
        context.enqueue(*self.then)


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

    def run(self, context: StepContext[B, S]) -> None:
        context.emit(StageChanged(self.stage))

    def caption(self, book: B, state: S) -> Caption:
        return Caption(label=self.label, shortcut=self.shortcut, detail=self.detail)
