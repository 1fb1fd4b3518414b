"""An adventure as it is written, and how it becomes a dungeon. docs/adventures.md explains each key."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Literal

from attrs import evolve, field, frozen

from dungeon_tui.rules.core.atlas import LOTS, RandomBelow
from dungeon_tui.rules.core.dungeon import ENTRANCE, Cell, DoorKind, Dungeon, Passage, Plot, Role, Room
from dungeon_tui.rules.core.story_choices import StoryChoice, StoryOutcome

RoomKind = Literal[
    "empty", "fight", "hazard", "parley", "camp", "pedlar", "shrine", "cache", "story", "boss", "corridor"
]
DEFAULT_LOOK = "crypt"
OUTSIDE = "the way in"  # the id of the room that is put before a first room with something in it; no file can use it


@frozen(kw_only=True)
class Exit:
    to: str
    door: str = ""  # its name; each side may give its own
    needs: str | tuple[str, ...] = ""  # a token, or several that are all needed
    hidden: bool = False
    one_way: bool = False
    kind: DoorKind = "door"  # how the plan draws it
    at: Cell = ()  # its cell on the plan

    @property
    def tokens_needed(self) -> tuple[str, ...]:
        if isinstance(self.needs, str):
            return (self.needs,) if self.needs else ()
        return self.needs


@frozen(kw_only=True)
class WrittenRoom:
    name: str = ""
    text: str = ""
    secret: str = ""  # for the game master alone
    kind: RoomKind | None = None
    danger: int | None = None
    kin: str = ""
    feature: str = ""  # its ground, such as water
    foes: dict[str, tuple[str, ...]] = field(factory=dict)  # by ruleset
    gives: tuple[str, ...] = ()  # tokens
    relic: bool | str = False  # a choice of relics, or one relic's id
    loot: bool = False  # whether a fight or a hazard guards supplies
    lit: bool = False  # an empty room that is lit costs no light or candle
    door: str = ""  # the name of any door into it that has none of its own
    hint: str = ""  # what can be told from outside
    art: str = ""  # the prop in a story's picture
    exits: tuple[Exit, ...] = ()
    choices: tuple[StoryChoice, ...] = ()
    rect: tuple[int, ...] = ()  # its place on the plan: x, y, width and height in cells
    round: bool = False
    number: str = ""  # what the game master's map calls it

    @property
    def role(self) -> Role:
        if self.kind:
            return Role(self.kind)
        if self.choices:
            return Role.STORY
        return Role.FIGHT if self.foes else Role.EMPTY

    @property
    def outcomes(self) -> list[StoryOutcome]:
        return [outcome for choice in self.choices for outcome in choice.outcomes]

    @property
    def can_win(self) -> bool:
        return self.role is Role.BOSS or any(outcome.ending == "victory" for outcome in self.outcomes)

    @property
    def can_end(self) -> bool:
        return self.role is Role.BOSS or any(outcome.ending for outcome in self.outcomes)


@frozen(kw_only=True)
class Adventure:
    title: str
    author: str = ""
    intro: str = ""
    victory: str = ""
    defeat: str = ""
    look: str = DEFAULT_LOOK  # the theme whose pictures it borrows
    start: str = ""  # a room's id; the default is the first room
    vigil: bool = False  # whether the dungeon guards its relics, as a generated one does
    water: tuple[Cell, ...] = ()
    columns: tuple[Cell, ...] = ()  # each stands on the top left corner of its cell
    rooms: dict[str, WrittenRoom] = field(factory=dict)

    @property
    def first_room(self) -> str:
        return self.start or next(iter(self.rooms))


def dungeon_of(adventure: Adventure, ruleset_id: str, below: RandomBelow, *, relics: bool = True) -> Dungeon:
    """The dungeon that one ruleset plays. It holds no secrets. Every door must lead to a room that exists."""
    written = _from_the_entrance(adventure)
    ids = {key: index for index, key in enumerate(written)}
    exits, passages = _doors(written, ids)
    roles = [room.role for room in written.values()]
    depths = _distances([ENTRANCE], exits, [role is not Role.CORRIDOR for role in roles])
    endings = [ids[key] for key, room in written.items() if room.can_win]
    to_go = _distances(endings, _reversed(exits), [role not in (Role.CORRIDOR, Role.EMPTY) for role in roles])
    shelves = {key: shelf for shelf, key in enumerate(key for key, room in written.items() if _has_relics(room))}
    rooms = []
    for key, room in written.items():
        index = ids[key]
        rooms.append(
            Room(
                id=index,
                key=key,
                role=Role.ENTRANCE if index == ENTRANCE else room.role,
                name=room.name or key,
                text=room.text,
                door=room.door,
                hint=room.hint,
                kin=room.kin,
                feature=room.feature,
                danger=room.danger or (3 if room.role is Role.BOSS else 1),
                prize=room.loot,
                foes=room.foes.get(ruleset_id, ()),
                gives=room.gives,
                relic=room.relic if relics else False,
                shelf=shelves.get(key),
                lit=room.lit,
                art=room.art,
                choices=room.choices if relics else tuple(map(_without_relics, room.choices)),
                exits=tuple(exits[index]),
                depth=depths.get(index, 0),
                lane=0,
                to_go=to_go.get(index, 0),
                rect=room.rect,
                round=room.round,
                lot=below(LOTS),
            )
        )
    return Dungeon(
        adventure.look,
        adventure.title,
        tuple(rooms),
        has_relics=relics and adventure.vigil,
        brisk=True,
        passages=passages,
        water=adventure.water,
        columns=adventure.columns,
        plot=Plot(adventure.author, adventure.intro, adventure.victory, adventure.defeat),
    )


def _from_the_entrance(adventure: Adventure) -> dict[str, WrittenRoom]:
    """A crawl starts at a door, so a first room that has anything in it is given one."""
    key = adventure.first_room
    first = adventure.rooms[key]
    if first.role in (Role.EMPTY, Role.CORRIDOR) and not first.gives and not first.relic:
        return {key: first} | adventure.rooms
    return {OUTSIDE: WrittenRoom(name="The Way In", exits=(Exit(to=key),))} | adventure.rooms


def _doors(
    written: Mapping[str, WrittenRoom], ids: Mapping[str, int]
) -> tuple[list[dict[int, None]], tuple[Passage, ...]]:
    """Each room's exits, its own first, and the doors. What two rooms say of the door between them is put together."""
    exits: list[dict[int, None]] = [dict.fromkeys(ids[one.to] for one in room.exits) for room in written.values()]
    passages: dict[frozenset[int], Passage] = {}
    for key, room in written.items():
        for one in room.exits:
            here, beyond = ids[key], ids[one.to]
            known = passages.get(frozenset((here, beyond))) or Passage(id=len(passages), ends=(here, beyond))
            passages[frozenset((here, beyond))] = evolve(
                known,
                ends=(here, beyond) if one.one_way else known.ends,
                name=known.name or one.door,
                name_back=one.door if known.name and here == known.ends[1] and not one.one_way else "",
                needs=known.needs or one.tokens_needed,
                hidden=known.hidden or one.hidden,
                one_way=known.one_way or one.one_way,
                kind=one.kind if known.kind == "door" else known.kind,
                at=known.at or one.at,
            )
    for passage in passages.values():
        here, beyond = passage.ends
        if passage.one_way:
            exits[beyond].pop(here, None)
        else:
            exits[beyond].setdefault(here)
    return exits, tuple(passages.values())


def _reversed(exits: list[dict[int, None]]) -> list[dict[int, None]]:
    entries: list[dict[int, None]] = [{} for _ in exits]
    for here, beyond_each in enumerate(exits):
        for beyond in beyond_each:
            entries[beyond][here] = None
    return entries


def _distances(starts: Iterable[int], exits: list[dict[int, None]], counts: list[bool]) -> dict[int, int]:
    """How many of the rooms that count must be entered to reach each room from the nearest start."""
    distances = dict.fromkeys(starts, 0)
    queue = deque(distances)
    while queue:
        here = queue.popleft()
        for beyond in exits[here]:
            distance = distances[here] + int(counts[beyond])
            if distance < distances.get(beyond, len(exits)):
                distances[beyond] = distance
                queue.append(beyond)
    return distances


def _has_relics(room: WrittenRoom) -> bool:
    """A cache counts, as Detect Magic may find relics there."""
    return bool(room.relic) or room.role is Role.CACHE or any(outcome.relic for outcome in room.outcomes)


def _without_relics(choice: StoryChoice) -> StoryChoice:
    failure = evolve(choice.failure, relic=False) if choice.failure else None
    return evolve(choice, success=evolve(choice.success, relic=False), failure=failure)
