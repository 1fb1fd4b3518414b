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
class Conclusion:
    """An ending that a story's outcome brings."""

    won: bool
    text: str


@frozen
class StoryFight:
    """A story room that has come to blows, with what winning will bring."""

    room: int
    danger: int
    relic: bool | str = False
    conclusion: Conclusion | None = None


@frozen
class Progress:
    stage: Stage = Stage.PARTY
    route: tuple[int, ...] = (ENTRANCE,)  # the rooms that have been cleared, in that order
    room: int = ENTRANCE  # where the party stands
    fled: tuple[int, ...] = ()
    scouted: bool = False
    can_rebuild: bool = False  # whether the party came from the builder, and has done nothing since but line up
    relic_due: bool | str = False  # as `Room.relic`: what leaving this room by its far side earns
    story_fights: tuple[StoryFight, ...] = ()
    conclusion: Conclusion | None = None
    # These two are set only while Fight on runs: the round at which it stops, and what must not change until then.
    repeat_until: int = 0
    watched: tuple[int, ...] = ()
    # Only an adventure sets the rest.
    fork: int | None = None  # the room from which the party took its last door, if it walked back for it
    corridors: tuple[int, ...] = ()  # those that it has walked
    opened: tuple[int, ...] = ()  # the locked passages that it has been through
    found: tuple[int, ...] = ()  # the hidden passages that it knows of
    searched: tuple[int, ...] = ()  # rooms and corridors

    @property
    def has_set_out(self) -> bool:
        return self.has_taken_a_door or bool(self.searched)

    @property
    def has_taken_a_door(self) -> bool:
        return self.room != ENTRANCE or bool(self.fled)

    @property
    def last_fork(self) -> int:
        """Where running away leads."""
        return self.route[-1] if self.fork is None else self.fork

    def number_of(self, room: int) -> int:
        """Its place in the order that rooms were cleared. One that is not yet cleared would be next."""
        return self.route.index(room) if room in self.route else len(self.route)

    def ends_with_fight_in(self, room: int) -> bool:
        return any(fight.room == room and fight.conclusion for fight in self.story_fights)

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
    relic: bool | str = False

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, stage=Stage.ROOM, room=self.room, relic_due=self.relic)


class RoomLeft(Milestone):
    """The party is done with the room, and stands at its far doors."""

    def move(self, progress: Progress) -> Progress:
        stage = Stage.RELIC if progress.relic_due else Stage.FORK
        conclusions = (fight.conclusion for fight in progress.story_fights if fight.room == progress.room)
        route = *progress.route, progress.room
        return evolve(progress, stage=stage, route=route, fork=None, conclusion=next(conclusions, None))


class RoomFled(Milestone):
    """The party is back at the fork that it came from."""

    rule = "D2"

    def move(self, progress: Progress) -> Progress:
        fled = tuple(sorted({*progress.fled, progress.room}))
        return evolve(progress, stage=Stage.FORK, room=progress.last_fork, fled=fled, relic_due=False)


class Scouted(Milestone):
    """The party learns what every room ahead is."""

    rule = "D1"

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, scouted=True)


@frozen
class RelicFound(Milestone):
    """The room turns out to hold relics, and the party chooses one as it leaves."""

    rule = "D4"
    relic: bool | str = True

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, relic_due=self.relic)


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
        return evolve(progress, stage=Stage.FORK, relic_due=False)


@frozen
class CameToBlows(Milestone):
    """A story has ended in a fight."""

    rule = "D5"
    danger: int
    conclusion: Conclusion | None = None

    def move(self, progress: Progress) -> Progress:
        fight = StoryFight(progress.room, self.danger, progress.relic_due, self.conclusion)
        return evolve(progress, story_fights=(*progress.story_fights, fight))


@frozen
class Concluded(Milestone):
    """A story has ended the crawl."""

    rule = "D5"
    conclusion: Conclusion

    def move(self, progress: Progress) -> Progress:
        return evolve(progress, conclusion=self.conclusion)


@frozen
class Walked(Milestone):
    """The party goes by ways that it knows to a door of an adventure."""

    rule = "D9"
    fork: int
    fork_name: str  # empty if the party is there already
    corridors: tuple[int, ...]
    opened: tuple[int, ...]
    token: str  # what opened a locked door, if one was opened

    @property
    def cue(self) -> str:
        if self.token:
            return "unlocked"
        return "walked-back" if self.fork_name else "walked"

    def move(self, progress: Progress) -> Progress:
        corridors = tuple(sorted({*progress.corridors, *self.corridors}))
        return evolve(progress, fork=self.fork, corridors=corridors, opened=(*progress.opened, *self.opened))


@frozen
class Searched(Milestone):
    rule = "D10"
    room: str
    area: tuple[int, ...]  # the room, and its corridors
    found: tuple[int, ...]
    doors: str

    @property
    def cue(self) -> str:
        return "search-found" if self.found else "search-failed"

    def move(self, progress: Progress) -> Progress:
        searched = tuple(sorted({*progress.searched, *self.area}))
        return evolve(progress, searched=searched, found=(*progress.found, *self.found))
