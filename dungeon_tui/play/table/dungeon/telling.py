"""A room and the map in words. What players may hear and what they may not are always separate entries."""

from collections.abc import Iterator

from dungeon_tui.play.common.narration import entry_text
from dungeon_tui.play.table.dungeon.on_offer import offers
from dungeon_tui.play.table.dungeon.position import Position
from dungeon_tui.play.table.dungeon.views import ExitView, OfferView, RoomView, WholeMap, room_view
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.adventures.model import OUTSIDE
from dungeon_tui.rules.core.dungeon import ENTRANCE
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.core.wording import joined, listed


def heading(name: str) -> LogEntry:
    return LogEntry("room", name, Tone.HEADING)


def read_aloud(text: str) -> str:
    return f'Read aloud: "{text}"'


def reply_line(entry: LogEntry) -> str:
    return read_aloud(entry.text) if entry.cue in ("intro", "room-text") else entry_text(entry)


def secret_entry(secret: str) -> LogEntry:
    return LogEntry("secret-room", f"Secret: {secret}", Tone.MAGIC)


def arrival(view: RoomView, *, again: bool) -> list[LogEntry]:
    """The room's text is read aloud only once, and `look` has it afterwards."""
    entries = [heading(view.name)]
    if again:
        entries.append(LogEntry("room-again", "The party has been here before.", Tone.FAINT))
    elif view.text:
        entries.append(LogEntry("room-text", view.text))
    return [*entries, *_for_the_game_master(view)]


def _for_the_game_master(view: RoomView) -> Iterator[LogEntry]:
    if view.secret:
        yield secret_entry(view.secret)
    if view.ground:
        yield LogEntry("secret-ground", view.ground, Tone.FAINT)
    for way in view.exits:
        yield LogEntry("secret-exit", _exit_line(way), Tone.FAINT)
    if not view.exits:
        yield LogEntry("secret-exit", "There is no way out.", Tone.FAINT)
    if view.foes:
        advice = " Type fight to bring them on." if view.here else ""
        yield LogEntry("secret-foes", f"Waiting: {', '.join(view.foes)}.{advice}", Tone.BAD)
    if view.reinforcements:
        yield LogEntry("secret-foes", view.reinforcements, Tone.BAD)
    if view.foes_if_blows:
        yield LogEntry("secret-foes", f"If it comes to blows: {', '.join(view.foes_if_blows)}.", Tone.FAINT)
    if view.rewards:
        when = "Still to be had" if view.cleared else "It holds"
        yield LogEntry("secret-rewards", f"{when}: {listed(view.rewards)}.", Tone.FAINT)


def catches(way: ExitView) -> list[str]:
    locked = f"locked, needs {listed(way.needs)}" if way.needs else ""
    return [catch for catch in ("hidden" if way.hidden else "", locked, "one way" if way.one_way else "") if catch]


def _room_label(name: str, room_id: str) -> str:
    return name if name.casefold() == room_id.casefold() else f"{name} [{room_id}]"


def _exit_line(way: ExitView) -> str:
    lead = f"Exit {way.number}" if way.number else "Exit"
    through = joined(", ", way.door, "by corridor" if way.by_corridor else "")
    notes = joined("; ", *catches(way), way.beyond)
    return joined(" ", f"{lead}: {joined(', to ', through, _room_label(way.name, way.to))} ({notes}).", way.hint)


def _offer_line(offer: OfferView) -> str:
    lead = f"Choose {offer.number}" if offer.number else "Choice"
    who = f" ({', '.join(offer.heroes)})" if offer.heroes else ""
    title = f"{offer.label}{who}"
    barred = f"Barred: {offer.barred}." if offer.barred else ""
    return joined(" ", f"{lead}: {title}{'' if title.endswith(('.', '!', '?')) else '.'}", offer.detail, barred)


def offer_news(before: TableSnapshot, after: TableSnapshot) -> list[LogEntry]:
    """The offers, after any action that has changed them, and so their numbers."""
    if not after.scene.expeditions or _grounds_for_offers(before) == _grounds_for_offers(after):
        return []
    return [LogEntry("secret-offer", _offer_line(offer), Tone.FAINT) for offer in room_view(Position(after)).offers]


def _grounds_for_offers(snapshot: TableSnapshot) -> object:
    if not snapshot.scene.expeditions:
        return None
    position = Position(snapshot)
    return position.room, [offer.label for offer in offers(position)], snapshot.state.carried.tokens


def look_lines(position: Position, view: RoomView) -> Iterator[str]:
    state = position.snapshot.state
    yield f"{_room_label(view.name, view.id)}: {_standing(view)}"
    if view.text:
        yield read_aloud(view.text)
    yield from (entry.text for entry in _for_the_game_master(view))
    yield from map(_offer_line, view.offers)
    if view.here and not state.heroes:
        yield "Seat the heroes with ready, build or hero, and the room's offers are listed."
    if view.here and state.carried.tokens:
        yield tokens_line(position.snapshot)


def opening_lines(snapshot: TableSnapshot) -> Iterator[str]:
    """Where the party is, for a table that has just been opened. Until it has moved on, that includes the intro."""
    if not snapshot.dungeon:
        return
    position, plot = Position(snapshot), snapshot.dungeon.plot
    yield snapshot.dungeon.byline
    if plot and plot.intro and len(position.progress.route) <= 1 + (snapshot.dungeon.rooms[ENTRANCE].key == OUTSIDE):
        yield read_aloud(plot.intro)
    yield from look_lines(position, room_view(position))


def tokens_line(snapshot: TableSnapshot) -> str:
    return f"The party has {listed([token.name for token in snapshot.state.carried.tokens]) or 'no tokens'}."


def _standing(view: RoomView) -> str:
    seen = "the party is here" if view.here else "seen" if view.seen else "not seen"
    return joined("; ", view.kind, seen, "cleared" if view.cleared else "")


def map_lines(whole: WholeMap) -> Iterator[str]:
    scouted = " It has scouted what lies ahead." if whole.progress.scouted else ""
    yield f"{whole.title}. > is the party, and * a room that it has seen. look ROOM has the rest.{scouted}"
    for room in whole.rooms:
        mark = ">" if room.here else "*" if room.seen else " "
        about = joined(
            "; ",
            room.kind,
            "cleared" if room.cleared else "",
            f"waiting: {', '.join(room.foes)}" if room.foes else "",
            f"holds {listed(room.rewards)}" if room.rewards else "",
        )
        ways = (f"{way.to} ({'; '.join(catches(way))})" if catches(way) else way.to for way in room.exits)
        onward = f" To {', '.join(ways)}." if room.exits else ""
        yield f"{mark} {_room_label(room.name, room.id)}: {about}.{onward}"
