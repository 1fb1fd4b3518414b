"""The players' view as JSON, and in line mode."""

import json
import time
from collections.abc import Iterable, Iterator
from typing import NoReturn

from dungeon_tui.plain.text import gauge_text
from dungeon_tui.play.common.narration import faces_text
from dungeon_tui.play.players.as_json import as_json
from dungeon_tui.play.players.view import Entry, Hero, Line, PlayersView, SeenMap
from dungeon_tui.play.players.wording import entry_in_brief, turn_text
from dungeon_tui.play.watching.follower import POLL_SECONDS, Follower
from dungeon_tui.rules.core.tones import Tone
from dungeon_tui.rules.core.wording import counted, joined

LINES_AT_FIRST = 20
LINES_TAKEN_BACK = 3


def print_json(view: PlayersView) -> None:
    print(json.dumps(as_json(view)))


def follow_in_lines(follower: Follower) -> NoReturn:
    """It ends only when it is interrupted, or when nobody reads it any more."""
    shown = None
    while True:
        for line in (*news(shown, follower.view), *filter(None, [follower.trouble])):
            print(line, flush=True)
        shown = follower.view
        while not follower.refresh():
            time.sleep(POLL_SECONDS)


def news(before: PlayersView | None, view: PlayersView) -> Iterator[str]:
    """The log's new lines, and then whatever else now reads differently."""
    if before is None:
        yield f"{view.rules_title}, table {view.table}, as the players see it. Ctrl+C stops."
        yield from map(_log_line, view.log[-LINES_AT_FIRST:])
    else:
        if view.table != before.table:
            yield f"This table is now {view.table}."
        yield from _log_news(before, view)
    known = {*(_standing(before) if before else ())}
    yield from (f"  {line}" for line in _standing(view) if line not in known)


def _log_news(before: PlayersView, view: PlayersView) -> Iterator[str]:
    old, new = before.log, view.log
    same = next((at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), None)
    same = min(len(old), len(new)) if same is None else same
    gone = old[same:]
    # The last line of an action that waits grows as its dice come in, and is then said again.
    if len(gone) == 1 and before.waiting and new[same:] and new[same].text.startswith(gone[0].text.removesuffix(".")):
        gone = ()
    if gone:
        # Undo passes over notes, which therefore follow in both logs.
        kept = _shared_end(gone, new[same:])
        gone, new = gone[: len(gone) - kept], new[: len(new) - kept]
        more = f"({counted(len(gone) - LINES_TAKEN_BACK, 'more line')})" if len(gone) > LINES_TAKEN_BACK else ""
        if gone:
            yield joined(" ", "Taken back:", *(line.text for line in gone[:LINES_TAKEN_BACK]), more)
    yield from map(_log_line, new[same:])


def _shared_end(one: tuple[Line, ...], other: tuple[Line, ...]) -> int:
    pairs = list(zip(reversed(one), reversed(other), strict=False))
    return next((count for count, (first, second) in enumerate(pairs) if first != second), len(pairs))


def _log_line(line: Line) -> str:
    if line.tone is Tone.HEADING:
        return f"== {line.text} =="
    return joined(" ", line.text, faces_text(line.dice), line.working)


def _standing(view: PlayersView) -> Iterator[str]:
    party = view.party
    if view.room:
        yield f"Room: {view.room.name}"
    if view.map:
        yield from _map_lines(view.map)
    for hero in view.heroes:
        yield from _hero_lines(hero)
    if party.supplies:
        yield f"Party: {', '.join(map(gauge_text, party.supplies))}"
    if carried := (*party.tokens, *party.belongings):
        yield f"The party carries: {', '.join(carried)}"
    yield from (f"{store.name}: {store.text}" for store in party.stores)
    yield from (f"Relic: {entry_in_brief(relic)}. {relic.text}" for relic in party.relics)
    yield from _listed("In force", party.effects)
    for foe in view.foes:
        about = joined(", ", foe.health, foe.row, *(tag.text for tag in foe.tags), "acted" if foe.acted else "")
        yield f"Foe: {foe.name}: {about}"
    if view.waiting:
        yield f"Waiting for: {view.waiting.text}"
    elif view.turn:
        yield turn_text(view.turn)


def _hero_lines(hero: Hero) -> Iterator[str]:
    about = joined(", ", hero.title, hero.row, "acted" if hero.acted else "")
    gauges = ", ".join(gauge_text(gauge) for line in (*hero.gauges, hero.tags) for gauge in line)
    yield f"{hero.name} ({about}): {gauges}" if about else f"{hero.name}: {gauges}"
    for what in ("stats", "gear", "spells", "abilities", "conditions"):
        yield from _listed(f"{hero.name}'s {what}", getattr(hero, what))
    if hero.belongings:
        yield f"{hero.name} carries: {', '.join(hero.belongings)}"


def _listed(label: str, entries: Iterable[Entry]) -> list[str]:
    listed = ", ".join(map(entry_in_brief, entries))
    return [f"{label}: {listed}"] if listed else []


def _map_lines(seen: SeenMap) -> Iterator[str]:
    ways: dict[int, list[str]] = {room.id: [] for room in seen.rooms}
    for door in seen.doors:
        notes = joined(", ", "unexplored" if door.to is None else "", "locked" if door.locked else "")
        name = door.name or "a door" if door.to is None else seen.rooms[door.to].name
        ways[door.room].append(f"{name} ({notes})" if notes else name)
        if door.to is not None and not door.one_way:
            ways[door.to].append(seen.rooms[door.room].name)
    yield from (f"Map: {room.name} leads to {'; '.join(ways[room.id])}." for room in seen.rooms if ways[room.id])
