"""A room and the whole map as the game master sees them. These values hold secrets, so no player may be sent one."""

from attrs import frozen

from dungeon_tui.play.table.dungeon import foes, ways
from dungeon_tui.play.table.dungeon.on_offer import no_stakes, offers
from dungeon_tui.play.table.dungeon.position import BARE, FIGHTS, Position
from dungeon_tui.play.table.dungeon.room_names import exits_have_numbers
from dungeon_tui.play.table.syntax.words import normalised
from dungeon_tui.rules.core.dungeon import Dungeon, Role, Room, as_fight
from dungeon_tui.rules.core.known_map import door_signs
from dungeon_tui.rules.core.progress import Progress
from dungeon_tui.rules.core.stories import outcome_text
from dungeon_tui.rules.core.wording import joined, listed
from dungeon_tui.storage.user.table_scene import Visit


@frozen(kw_only=True)
class ExitView:
    number: int  # what `go` takes, or 0 if it takes none
    to: str  # the id of the room beyond
    name: str
    door: str
    hint: str  # what can be told from this side
    kind: str  # of the room beyond
    seen: bool
    left_there: str  # what the party has left in a room that it has seen
    by_corridor: bool
    hidden: bool  # only until it is found
    needs: tuple[str, ...]  # the tokens that the party lacks
    one_way: bool

    @property
    def beyond(self) -> str:
        return joined(", ", "seen", self.left_there) if self.seen else self.kind


@frozen(kw_only=True)
class OfferView:
    number: int  # what `choose` takes, or 0 in a room that the party is not in
    label: str
    detail: str
    heroes: tuple[str, ...] = ()
    barred: str = ""


@frozen(kw_only=True)
class RoomView:
    id: str
    name: str
    kind: str
    here: bool
    seen: bool
    cleared: bool  # never true of a room that had nothing to clear
    text: str  # to be read aloud
    secret: str
    ground: str
    exits: tuple[ExitView, ...]
    foes: tuple[str, ...]  # the names of those who wait
    reinforcements: str  # which of them are to come late
    foes_if_blows: tuple[str, ...]  # the kinds that a parley or a story may bring on
    rewards: tuple[str, ...]  # what is not on offer here and now
    offers: tuple[OfferView, ...] = ()


@frozen(kw_only=True)
class WholeMap:
    """`dungeon` has every room's shape and doors, and `progress` is what the party knows of them."""

    title: str
    dungeon: Dungeon
    progress: Progress
    rooms: tuple[RoomView, ...]  # without bare corridors, and without offers


def room_view(position: Position, room: Room | None = None) -> RoomView:
    """The room that the party is in, unless another is given."""
    room = room or position.room
    return _view(position, room, _offers(position) if room is position.room else _choices(position, room))


def room_view_without_offers(position: Position) -> RoomView:
    return _view(position, position.room)


def whole_map(position: Position) -> WholeMap:
    rooms = (room for room in position.rooms.values() if ways.is_a_stop(position, room) or room is position.room)
    views = tuple(_view(position, room) for room in rooms)
    return WholeMap(title=position.dungeon.byline, dungeon=position.dungeon, progress=position.progress, rooms=views)


def _kind(position: Position, room: Room) -> str:
    """A door's signs promise loot and relics, which the party may have had by now."""
    if room.map_id in position.made_up:
        return "made up"
    return room.role.value if position.has_seen(room) else door_signs(room)


def _view(position: Position, room: Room, offered: tuple[OfferView, ...] = ()) -> RoomView:
    snapshot, visit, here = position.snapshot, position.visit(room), room is position.room
    waiting = snapshot.scene.staged if here else foes.waiting_in(position, room, ())
    ground = None if visit.cleared else snapshot.ruleset.ground(snapshot.book, room)
    is_numbered = here and exits_have_numbers(position)
    exits = enumerate(ways.exits(position, room), start=1)
    return RoomView(
        id=room.map_id,
        name=room.name,
        kind=_kind(position, room),
        here=here,
        seen=position.has_seen(room),
        cleared=visit.cleared and room.role not in BARE,
        text=room.text,
        secret=position.held.secrets.get(room.map_id, ""),
        ground=ground.text if ground else "",
        exits=tuple(_exit(position, way, number if is_numbered else 0) for number, way in exits),
        foes=tuple(foe.name for foe in waiting),
        reinforcements=_reinforcements(position, room, [foe.name for foe in waiting]),
        foes_if_blows=() if visit.cleared or visit.fought else _foes_if_blows(position, room),
        rewards=() if here and position.has_earned(room) and snapshot.state.standing else _rewards(visit),
        offers=offered,
    )


def _rewards(visit: Visit) -> tuple[str, ...]:
    others = {"loot": visit.has_loot, "a weapon": visit.weapons, "a relic": visit.relic, "the ending": visit.ending}
    return *visit.tokens, *(name for name, is_there in others.items() if is_there)


def _left_in(visit: Visit) -> str:
    return "foes wait" if visit.foes else f"holds {listed(_rewards(visit))}" if _rewards(visit) else ""


def _reinforcements(position: Position, room: Room, waiting: list[str]) -> str:
    """Once the foes who wait are not the room's whole band, it cannot be told which of them were to come late."""
    snapshot = position.snapshot
    if room.role not in FIGHTS or len(waiting) != len(foes.kinds_in(snapshot, room)):
        return ""
    late = snapshot.table_rules.dungeon.reinforcements(snapshot.book, room)
    if not late:
        return ""
    first = " ".join(map(normalised, waiting[: -late.count]))
    return f"Hold back {listed(waiting[-late.count :])} until round {late.round}: fight {first} now, and fight then."


def _exit(position: Position, way: ways.Way, number: int) -> ExitView:
    seen = position.has_seen(way.end)
    return ExitView(
        number=number,
        to=way.end.map_id,
        name=way.end.name,
        door=next(iter(way.door_names), ""),
        hint="" if seen else way.end.hint,
        kind=_kind(position, way.end),
        seen=seen,
        left_there=_left_in(position.visit(way.end)) if seen else "",
        by_corridor=len(way.rooms) > 2,
        hidden=any(ways.is_hidden(position, door) for door, _ in way.doors),
        needs=tuple(ways.lacking(position, way)),
        one_way=any(door.one_way for door, _ in way.doors),
    )


def _foes_if_blows(position: Position, room: Room) -> tuple[str, ...]:
    danger = max((outcome.fight for choice in room.choices for outcome in choice.outcomes), default=0)
    if not danger and room.role is not Role.PARLEY:
        return ()
    return tuple(foes.kinds_in(position.snapshot, as_fight(room, danger) if danger else room))


def _offers(position: Position) -> tuple[OfferView, ...]:
    return tuple(
        OfferView(number=number, label=one.label, detail=one.detail, heroes=tuple(one.heroes), barred=one.barred)
        for number, one in enumerate(offers(position), start=1)
    )


def _choices(position: Position, room: Room) -> tuple[OfferView, ...]:
    """A story's choices as they are written, for a game master who is reading ahead."""
    snapshot, visit, terms = position.snapshot, position.visit(room), position.snapshot.ruleset.story_terms
    if visit.cleared or visit.fought or not terms:
        return ()
    views = []
    for choice in room.choices:
        gain, *loss = (
            outcome_text(terms, snapshot.book, snapshot.state, room, one, no_stakes(visit)) for one in choice.outcomes
        )
        test = f"Tests {choice.test}." if choice.test else ""
        detail = joined(
            " ", test, f"{'If it works' if choice.test else 'Then'}: {gain}.", *(f"If it fails: {one}." for one in loss)
        )
        lacks = choice.needs and not snapshot.state.carried.has_token(choice.needs)
        views.append(
            OfferView(number=0, label=choice.label, detail=detail, barred=f"needs {choice.needs}" if lacks else "")
        )
    return tuple(views)
