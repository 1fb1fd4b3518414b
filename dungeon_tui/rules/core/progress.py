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
    RELIC = "relic"  # between a room and its far doors


@frozen
class Progress:
    stage: Stage = Stage.PARTY
    route: tuple[int, ...] = (ENTRANCE,)  # the rooms left behind; the party chooses among the last one's doors
    room: int = ENTRANCE  # where the party stands
    fled: tuple[int, ...] = ()
    scouted: bool = False
    can_rebuild: bool = False  # whether the party came from the builder, and has done nothing since but line up
    relic_due: bool = False  # whether leaving this room by its far side earns a choice of relics
    story_fights: tuple[tuple[int, ...], ...] = ()  # the id and the danger of each story room that came to blows
    # These two are set only while Fight on runs: the round at which it stops, and what must not change until then.
    repeat_until: int = 0
    watched: tuple[int, ...] = ()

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
    relic: bool = False

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, stage=Stage.ROOM, room=self.room, relic_due=self.relic)


class RoomLeft(Milestone):
    """The party is done with the room, and stands at its far doors."""

    def move(self, progress: Progress) -> Progress:
        stage = Stage.RELIC if progress.relic_due else Stage.FORK
        return evolve(progress, stage=stage, route=(*progress.route, progress.room), relic_due=False)


class RoomFled(Milestone):
    """The party is back at the fork that it came from."""

    rule = "D2"

    def move(self, progress: Progress) -> Progress:
        fled = tuple(sorted({*progress.fled, progress.room}))
        return evolve(progress, stage=Stage.FORK, room=progress.route[-1], fled=fled, relic_due=False)


class Scouted(Milestone):
    """The party learns what every room ahead is."""

    rule = "D1"

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, scouted=True)


class RelicFound(Milestone):
    """The room turns out to hold relics, and the party chooses one as it leaves."""

    rule = "D4"

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, relic_due=True)


class RelicForgone(Milestone):
    """The party gets past a room's danger without facing it, and so without its relics, if it has any."""

    rule = "D4"

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, relic_due=False)


@frozen
class RelicChosen(Milestone):
    """With no `relic`, the party has left them all."""

    rule = "D4"
    relic: str = ""
    name: str = ""
    text: str = ""

    @property
    def cue(self) -> str:
        return "relic-taken" if self.relic else "relics-left"

    @property
    def source(self) -> str:
        return self.relic

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, stage=Stage.FORK)


@frozen
class CameToBlows(Milestone):
    """A story has ended in a fight."""

    rule = "D5"
    danger: int

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, story_fights=(*progress.story_fights, (progress.room, self.danger)))
