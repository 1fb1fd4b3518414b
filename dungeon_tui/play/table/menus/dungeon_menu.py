"""The card menu's entries for moving on, and in a dungeon for its offers and for looking about."""

from collections.abc import Iterator

from dungeon_tui.play.table.dungeon import ways
from dungeon_tui.play.table.dungeon.choosing import line_for
from dungeon_tui.play.table.dungeon.on_offer import RoomOffer, offers
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.dungeon.tokens import known_tokens
from dungeon_tui.play.table.menus.menu_items import CardMenuItem, numbered
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import quoted
from dungeon_tui.rules.core.wording import joined

_NAMED = CardMenuItem("n", "Make up a room…", "room ", prompt="Type its name, then Enter.")


def room_items(snapshot: TableSnapshot) -> Iterator[CardMenuItem]:
    if snapshot.dungeon:
        yield from _dungeon_items(Position(snapshot))
    elif not snapshot.round:
        yield CardMenuItem("m", "Move to the next room", "room")
        scene = snapshot.scene
        back = (CardMenuItem("", name, f"go {quoted(name)}") for name in scene.named_rooms if name != scene.room_name)
        yield CardMenuItem(".", "A room with a name…", more=numbered((_NAMED, *back)))


def _dungeon_items(position: Position) -> Iterator[CardMenuItem]:
    """The offers come before the doors while the room has something left in it."""
    items = [] if position.snapshot.round else [CardMenuItem("m", "Move on…", more=numbered(_door_items(position)))]
    if offered := offers(position):
        visit = position.visit(position.room)
        is_spent = visit.cleared and not visit.has_rewards
        taken = (_offer_item(number, offer) for number, offer in enumerate(offered, start=1))
        items.insert(len(items) if is_spent else 0, CardMenuItem(",", "On offer here…", more=numbered(taken)))
    yield from items
    yield CardMenuItem(".", "The dungeon: look, map, tokens…", more=numbered(_looking_items(position)))


def _door_items(position: Position) -> Iterator[CardMenuItem]:
    exits = ways.exits(position, position.room)
    for way in exits:
        label = f"{way.end.name}{' (seen)' if position.has_seen(way.end) else ''}"
        yield CardMenuItem("", label, f"go {quoted(way.end.map_id)}", barred=ways.obstacle(position, way))
    near = {position.room.map_id, *(way.end.map_id for way in exits)}
    known = (room for room in position.rooms.values() if position.has_seen(room) and ways.is_a_stop(position, room))
    further = [CardMenuItem("", room.name, f"go {quoted(room.map_id)}") for room in known if room.map_id not in near]
    if further:
        yield CardMenuItem("b", "Back to a room further off…", more=numbered(further))
    yield _NAMED


def _offer_item(number: int, offer: RoomOffer) -> CardMenuItem:
    items = [
        CardMenuItem("", joined(", ", taking.who, taking.how), line_for(number, offer, taking), barred=taking.barred)
        for taking in offer.takings
    ]
    if len(items) == 1:
        return CardMenuItem("", offer.label, items[0].line, barred=offer.barred)
    return CardMenuItem("", f"{offer.label}…", more=numbered(items), barred=offer.barred)


def _looking_items(position: Position) -> Iterator[CardMenuItem]:
    snapshot, carried = position.snapshot, position.snapshot.state.carried
    yield CardMenuItem("l", "Look at this room", "look")
    yield CardMenuItem("a", "Look at another…", "look ", prompt="Type its name, then Enter. Tab completes.")
    yield CardMenuItem("m", "The map", "map")
    tokens = [CardMenuItem("", f"Take away {token.name}", f"token -{token.name}") for token in carried.tokens]
    lacked = (name for name in known_tokens(position.dungeon) if not carried.has_token(name))
    tokens += (CardMenuItem("", f"Give {name}", f"token +{name}") for name in lacked)
    if tokens:
        yield CardMenuItem("t", "Tokens…", more=numbered(tokens))
    for number, held in enumerate(snapshot.dungeons, start=1):
        if held is not position.held and not snapshot.round:
            yield CardMenuItem("", f"Go to {held.dungeon.name}", f"dungeon {number}")
