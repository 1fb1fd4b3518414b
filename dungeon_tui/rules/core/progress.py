"""How far a crawl has come. It moves only by the events here, which any rule may emit."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import evolve, frozen

from dungeon_tui.rules.core.dungeon import ENTRANCE
from dungeon_tui.rules.core.events import Event


class Stage(StrEnum):
    PARTY = "party"
    FORMATION = "formation"
    FORK = "fork"
    ROOM = "room"


@frozen
class Progress:
    stage: Stage = Stage.PARTY
    route: tuple[int, ...] = (ENTRANCE,)  # the rooms left behind; the party chooses among the last one's doors
    room: int = ENTRANCE  # where the party stands
    fled: tuple[int, ...] = ()
    scouted: bool = False
    can_rebuild: bool = False  # whether the party came from the builder, and has done nothing since but line up

    def after(self, events: Iterable[Event]) -> "Progress":
        progress = self
        for event in events:
            if isinstance(event, Milestone):
                progress = event.move(progress)
        return progress


class Milestone(Event):
    """An event that changes the crawl's progress."""

    def move(self, progress: Progress) -> Progress:
        raise NotImplementedError


@frozen
class StageChanged(Milestone):
    stage: Stage

    def move(self, progress: Progress) -> Progress:
        from_builder = progress.stage is Stage.PARTY
        return evolve(progress, stage=self.stage, can_rebuild=progress.can_rebuild or from_builder)


@frozen
class RoomEntered(Milestone):
    room: int
    name: str

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, stage=Stage.ROOM, room=self.room)


class RoomLeft(Milestone):
    """The party is done with the room, and stands at its far doors."""

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, stage=Stage.FORK, route=(*progress.route, progress.room))


class RoomFled(Milestone):
    """The party is back at the fork that it came from."""

    rule = "D2"

    def move(self, progress: Progress) -> Progress:
        fled = tuple(sorted({*progress.fled, progress.room}))
        return evolve(progress, stage=Stage.FORK, room=progress.route[-1], fled=fled)


class Scouted(Milestone):
    """The party learns what every room ahead is."""

    rule = "D1"

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, scouted=True)
