"""Moving about the dungeon: taking a door, leaving or escaping a room, and stepping in and out of formation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.base_book import Relic
from dungeon_tui.rules.core.carried import Carried
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room
from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.exploring import Way, tokens_lacking, tokens_to_enter
from dungeon_tui.rules.core.known_map import door_signs, story_signs, story_tests
from dungeon_tui.rules.core.names import numbered_apart
from dungeon_tui.rules.core.progress import Progress, RoomEntered, RoomFled, RoomLeft, Stage, StageChanged, Walked
from dungeon_tui.rules.core.protocols import B, Described, S
from dungeon_tui.rules.core.steps import NOT_IN_KEY, Action, Step, StepContext
from dungeon_tui.rules.core.views import Caption
from dungeon_tui.rules.core.wording import counted, joined, listed, some_of

# The first three fill the screen with other things, and the last two may be over before it is drawn.
_DESCRIBED_IN_THE_LOG = Role.FIGHT, Role.STORY, Role.BOSS, Role.HAZARD, Role.CAMP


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


class Approach(NamedTuple):
    """How the party comes to a door of an adventure."""

    label: str
    walk: Walked
    rooms_back: int
    needs: str  # the tokens that it lacks, if the door is locked


def approaches(dungeon: Dungeon, progress: Progress, carried: Carried, ways: Sequence[Way]) -> Iterator[Approach]:
    """One for each way. Doors of one name are numbered, or the menu would put them on one line."""
    labels = numbered_apart(_door_name(dungeon.rooms[way.room], way) for way in ways)
    for label, way in zip(labels, ways, strict=True):
        token = listed(way.locks[-1].needs) if way.locks else ""
        fork_name = dungeon.rooms[way.fork].name if way.rooms_back else ""
        walk = Walked(way.fork, fork_name, way.corridors, tuple(door.id for door in way.locks), token)
        lacking = tokens_lacking(way.passage, progress, carried) if way.passage else []
        needs = some_of(lacking, 1) if len(lacking) > 2 else listed(lacking)
        if way.locked and not lacking:
            needs = " or ".join(tokens_to_enter(dungeon.rooms[way.room]))
        yield Approach(label, walk, way.rooms_back, needs)


def _door_name(room: Room, way: Way) -> str:
    return (way.passage.name_from(way.before) if way.passage else "") or room.door or room.name


def _glimpse(relic: Relic) -> str:
    """A price is mentioned first as well, since a small menu may cut off the end."""
    return f"{relic.name}{', at a price' if relic.price else ''}: {relic.text_with_price}"


@frozen
class Door(Action[B, S]):
    room: Room
    entry: Step[B, S] | None  # None where going in costs nothing
    note: str
    ground: Described | None
    fled: bool
    first: tuple[Step[B, S], ...] = ()  # what happens before the room is filled, as at the first door
    approach: Approach | None = None
    plain: bool = True  # type: ignore[misc]
    relic: str = ""  # the id of the one that shows from it

    @property
    def key(self) -> str:
        return f"door {self.room.id}"

    @property
    def rooms_back(self) -> int:
        return self.approach.rooms_back if self.approach else 0

    def objections(self, book: B, state: S) -> Iterator[str]:
        if self.approach and self.approach.needs:
            yield f"needs {self.approach.needs}"

    def run(self, context: StepContext[B, S]) -> None:
        if self.approach:
            context.emit(self.approach.walk)
        context.emit(RoomEntered(self.room.id, self.room.name, self.room.relic))
        # An author's text may be too long for the picture, so the log has every one.
        if self.room.text and (self.approach or self.room.role in _DESCRIBED_IN_THE_LOG):
            context.emit(RoomDescribed(self.room.text))
        context.enqueue(*self.first)
        if self.entry:
            context.enqueue(self.entry)

    def caption(self, book: B, state: S) -> Caption:
        hint = "You ran from here. They have had time to recover." if self.fled else self.room.hint
        relic = book.relics[self.relic] if self.relic else None
        notes, details = [door_signs(evolve(self.room, relic=False) if relic else self.room)], [self.note]
        if self.room.story:
            notes, details = [story_signs(self.room, state.carried)], [story_tests(self.room, state.carried), self.note]
        for token in dict.fromkeys(choice.needs for choice in self.room.choices):
            if token and state.carried.has_token(token):
                notes.append(f"for {token}")
        if self.ground:
            notes.append(self.ground.name)
            details.append(self.ground.text)
        if self.fled:
            notes.insert(0, "fled")
        if self.approach and self.rooms_back:
            notes.append(f"{self.rooms_back} back")
            hint = joined(" ", f"In {self.approach.walk.fork_name}, {counted(self.rooms_back, 'room')} back.", hint)
        return Caption(
            label=self.approach.label if self.approach else self.room.door,
            note=joined(", ", *notes),
            prize=relic.name if relic else "",
            flavour=hint,
            detail=joined(" ", *details),
            prize_detail=_glimpse(relic) if relic else "",
            target=self.room.map_id,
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
