"""D11: a seed stocks a site with about a crawl's worth of danger and reward, whatever its size."""

from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from attrs import evolve

from dungeon_tui.rules.core.adventures.model import Adventure, Exit, WrittenRoom
from dungeon_tui.rules.core.atlas import Atlas, RandomBelow
from dungeon_tui.rules.core.dungeon import Story
from dungeon_tui.rules.core.sites.locks import lock_of
from dungeon_tui.rules.core.sites.names import door_names, room_names, shapes_of
from dungeon_tui.rules.core.sites.notes import kin_of, look_of, read_note
from dungeon_tui.rules.core.sites.pacing import walked_unasked
from dungeon_tui.rules.core.sites.placing import Placed, place_shares
from dungeon_tui.rules.core.sites.site import WAY_IN, Site, path_to
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome
from dungeon_tui.rules.core.wording import joined

T = TypeVar("T")


def stocked(site: Site, atlas: Atlas, below: RandomBelow) -> Adventure:
    """`below(n)` must give a number from 0 to n - 1. The same numbers give the same adventure."""
    return _Stocker(site, atlas, below).adventure()


class _Stocker:
    def __init__(self, site: Site, atlas: Atlas, below: RandomBelow) -> None:
        self.site, self.words, self.below = site, site.words, below
        self.readings = [read_note(area.note, site.words) for area in site.areas]
        self.shapes = shapes_of(site)
        self.lock = lock_of(site)
        self.placed = place_shares(site, self.readings, self.lock, below)
        self.kin = kin_of(site) or self._any(list(site.words.kins))
        self.stories = _stories_that_stand_alone(atlas)
        self.unsaid: dict[tuple[str, ...], list[str]] = {}

    def adventure(self) -> Adventure:
        site = self.site
        noted = [index for index, area in enumerate(site.areas) if area.note]
        # Nobody can stop in what lies beyond the boss, so it is only there to be drawn.
        beyond_the_boss = set(range(len(site.areas))) - site.reach().keys()
        corridors = walked_unasked(site, {*self.placed, *noted, site.ending}) | beyond_the_boss
        draughty = self._draughty(corridors)
        ids, numbers = _ids_and_numbers(site)
        names, doors = room_names(site, self.readings, self.shapes), door_names(site)
        rooms = {}
        for index, area in enumerate(site.areas):
            exits = tuple(
                Exit(
                    to=ids[door.beyond(index)],
                    door=doors[door, index],
                    needs=tuple(self.lock.keys.values()) if door in self.lock.doors else "",
                    hidden=door.hidden,
                    kind=door.kind,
                    at=door.at,
                )
                for door in site.doors_of[index]
            )
            room = WrittenRoom(name=names[index], exits=exits, rect=area[:4], round=area.round, number=numbers[index])
            room = self._noted(room, index)
            room = evolve(room, kind="corridor") if index in corridors else self._filled(room, index)
            if index in draughty:
                room = evolve(room, text=f"{room.text} {self._line('draught')}")
            rooms[ids[index]] = room
        return Adventure(
            title=site.title,
            intro=site.story,
            victory=self._line("victory"),
            defeat=self._line("defeat"),
            look=look_of(site),
            vigil=True,
            water=site.water,
            columns=site.columns,
            rooms=rooms,
        )

    def _draughty(self, corridors: set[int]) -> list[int]:
        """A search has a price, so it needs a reason. Some draughts lead to something stocked, and some nowhere."""
        site = self.site
        in_the_open = site.reach(site.hidden_doors)
        everywhere = site.reach()
        true = set()
        for secret in self.placed.keys() - in_the_open.keys():
            stops = [area for area in path_to(secret, everywhere) if area in in_the_open and area not in corridors]
            true.add(stops[-1])
        others = [area for area in in_the_open if area not in {WAY_IN, site.ending, *corridors, *true}]
        return [*true, *(self._any(others) for _ in true if len(others) > 2 * len(true))]

    def _noted(self, room: WrittenRoom, index: int) -> WrittenRoom:
        note, reading = self.site.areas[index].note, self.readings[index]
        keys = (self.lock.keys[index],) if index in self.lock.keys else ()
        is_all_seen = reading.seen in (note, f"{note}.")
        room = evolve(room, text=reading.seen, secret="" if is_all_seen else f"The map's note: {note}", gives=keys)
        if "keyhole" in reading.cues and not self.lock.doors:
            room = evolve(room, text=joined(" ", room.text, self._line("unlocked")))
        return room

    def _filled(self, room: WrittenRoom, index: int) -> WrittenRoom:
        if index == self.site.ending:
            boss = evolve(room, kind="boss", kin=self.kin, feature=self._ground(index))
            return self._described(boss, "boss")
        if index not in self.placed:
            return self._bare(room, index)
        if self.placed[index].share.where == "in a hiding place":
            return self._hiding_place(room, index)
        if self.placed[index].kind == "story":
            return self._with_story(room) if self.stories else self._bare(room, index)
        return self._with_share(room, index, self.placed[index])

    def _with_share(self, room: WrittenRoom, index: int, placed: Placed) -> WrittenRoom:
        share, kind = placed
        room = evolve(room, kind=kind, danger=share.danger, loot=share.loot, relic=share.relic)
        if kind == "fight":
            # Those who hold the place keep its door, and anything may have moved in further on.
            kin = self.kin if share.along == 0 else self._any([self.kin, *self.words.kins])
            return self._described(evolve(room, kin=kin, feature=self._ground(index)), kin)
        if kind == "parley":
            room = evolve(room, kin="folk")
        reading = self.readings[index]
        is_told = reading.suggests == kind != "hazard" or (kind == "cache" and reading.promises_treasure)
        if is_told:
            return evolve(room, hint=self._fresh(self.words.hints[kind]))
        return self._described(room, kind)

    def _described(self, room: WrittenRoom, subject: str) -> WrittenRoom:
        hint = self._fresh(self.words.hints[subject])
        return evolve(room, text=joined(" ", room.text, self._line(subject)), hint=hint)

    def _bare(self, room: WrittenRoom, index: int) -> WrittenRoom:
        """A note may promise what the seed has put elsewhere, and then the room says why the party gets nothing."""
        reading = self.readings[index]
        if room.gives and reading.is_hidden:
            text = f"{self._line('stumbled-on')} {self.site.areas[index].note}"
        elif not room.text:
            text = self._line(self.shapes[index])
        elif room.gives:
            text = room.text
        elif reading.suggests in ("pedlar", "parley"):
            text = f"{room.text} {self._line('no-dealings')}"
        elif reading.promises_treasure:
            text = f"{room.text} {self._line('no-treasure')}"
        else:
            text = room.text
        hint = "" if index == WAY_IN else self._fresh(self.words.hints["flooded" if self._is_wet(index) else "empty"])
        return evolve(room, text=text, hint=hint, lit=True)

    def _hiding_place(self, room: WrittenRoom, index: int) -> WrittenRoom:
        """The note is told once the party has searched. A key is the room's to give, so no choice can miss it."""
        note, topic = self.site.areas[index].note, self.readings[index].topic

        def told(outcome: StoryOutcome) -> StoryOutcome:
            return evolve(outcome, text=outcome.text.replace("$note", note))

        def with_note(choice: StoryChoice) -> StoryChoice:
            return evolve(choice, success=told(choice.success), failure=choice.failure and told(choice.failure))

        room = evolve(room, choices=tuple(map(with_note, self.words.find)), art=topic.art if topic else "chest")
        return self._described(room, "hiding-place")

    def _with_story(self, room: WrittenRoom) -> WrittenRoom:
        story = self.stories.pop(self.below(len(self.stories)))
        return evolve(room, name=story.name, text=story.text, hint=story.hint, art=story.art, choices=story.choices)

    def _is_wet(self, index: int) -> bool:
        return index in self.site.flooded

    def _ground(self, index: int) -> str:
        if self._is_wet(index):
            return "water"
        return "narrow" if self.shapes[index] in ("corridor", "junction") else ""

    def _line(self, subject: str) -> str:
        return self._fresh(self.words.lines[subject])

    def _fresh(self, lines: tuple[str, ...]) -> str:
        """No line is said twice until all have been."""
        left = self.unsaid[lines] = self.unsaid.get(lines) or list(lines)
        return left.pop(self.below(len(left)))

    def _any(self, things: Sequence[T]) -> T:
        return things[self.below(len(things))]


def _stories_that_stand_alone(atlas: Atlas) -> list[Story]:
    """Those that neither need another story, nor promise one."""
    stories = atlas.stories.values()
    asked_for = {token for story in stories for token in story.tokens_needed}
    return [story for story in stories if not story.tokens_needed and not story.tokens_given & asked_for]


def _ids_and_numbers(site: Site) -> tuple[list[str], list[str]]:
    """A room keeps its note's number, and the other rooms take the numbers that are left."""
    taken = {area.number for area in site.areas}
    spare = (str(number) for number in count(1) if str(number) not in taken)
    ids: dict[str, str] = {}
    for index, area in enumerate(site.areas):
        if area.is_room:
            is_usable = area.number.isascii() and area.number.isdigit() and f"room-{area.number}" not in ids
            number = area.number if is_usable else next(spare)
            ids[f"room-{number}"] = area.number or number
        else:
            ids["way-in" if index == WAY_IN else f"{'way-out' if area.outside else 'passage'}-{index}"] = ""
    return list(ids), list(ids.values())
